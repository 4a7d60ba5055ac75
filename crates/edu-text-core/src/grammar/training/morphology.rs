//! Learns the endings of a [`Rewriter`](crate::grammar::rewriter::Rewriter) from examples.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Inflection, TreebankToken};
use crate::grammar::morphology::{FORM_SECTIONS, LEMMA_SECTIONS};
use crate::grammar::rewriter::WHOLE_WORD;
use crate::grammar::{Morphology, Penn};
use crate::lookup_key;
use crate::model::{Card, ModelFile};

const LONGEST_WORD: usize = 64;
const UNCHANGED: Edit = (0, "");
/// The tags whose examples say something about other words.
const INFLECTED: [Penn; 10] = [
    Penn::Nns,
    Penn::Nnps,
    Penn::Vbd,
    Penn::Vbg,
    Penn::Vbn,
    Penn::Vbz,
    Penn::Jjr,
    Penn::Jjs,
    Penn::Rbr,
    Penn::Rbs,
];

impl Morphology {
    /// Learns from inflection tables, where the first cell given for a word wins, and from a
    /// treebank, whose lemmas outrank the tables'. Every example is reproduced exactly, and other
    /// words follow the examples that share their ending.
    ///
    /// ```
    /// use edu_text_core::grammar::{Inflection, Morphology, Penn};
    /// use edu_text_core::model::Card;
    ///
    /// let table = [("cat", "cats"), ("dog", "dogs"), ("ox", "oxen")].map(|(lemma, word)| {
    ///     Inflection { lemma: lemma.into(), tag: Penn::Nns, word: word.into() }
    /// });
    /// let morphology = Morphology::train(&table, &[], &Card::default());
    /// assert_eq!(morphology.inflect("hen", Penn::Nns).unwrap(), "hens");
    /// assert_eq!(morphology.lemma("oxen", Penn::Nns), "ox");
    /// ```
    pub fn train(inflections: &[Inflection], treebank: &[Vec<TreebankToken>], card: &Card) -> Self {
        let key = |word: &str| lookup_key(word).into_owned();
        let (mut lemmas, mut forms) = (Examples::new(), Examples::new());
        for Inflection { lemma, tag, word } in inflections {
            forms.entry((*tag, key(lemma))).or_insert_with(|| key(word));
            let twin = match tag {
                Penn::Nns => Some(Penn::Nnps),
                Penn::Jjr => Some(Penn::Rbr),
                Penn::Jjs => Some(Penn::Rbs),
                _ => None,
            };
            for tag in twin.into_iter().chain([*tag]) {
                lemmas.entry((tag, key(word))).or_insert_with(|| key(lemma));
            }
        }

        let mut votes = BTreeMap::<_, BTreeMap<String, usize>>::new();
        for token in treebank.iter().flatten().filter(|token| token.lemma != "_") {
            *votes
                .entry((token.penn, key(&token.word)))
                .or_default()
                .entry(key(&token.lemma))
                .or_default() += 1;
        }
        for (word, votes) in votes {
            // A lemma given once may be the correction of a typo.
            if let Some((lemma, count)) = votes.into_iter().max_by_key(|(_, count)| *count)
                && (count > 1 || (lemma == word.1 && !lemmas.contains_key(&word)))
            {
                lemmas.insert(word, lemma);
            }
        }

        let ([lemma_endings, lemma_edits], [form_endings, form_edits]) =
            (learn(&lemmas), learn(&forms));
        let sections = [
            (LEMMA_SECTIONS[0], &lemma_endings[..]),
            (LEMMA_SECTIONS[1], &lemma_edits),
            (FORM_SECTIONS[0], &form_endings),
            (FORM_SECTIONS[1], &form_edits),
        ];
        Self::from_file(ModelFile::write(Self::FORMAT, card, &sections))
            .expect("the sections were just written")
    }
}

/// What each word becomes under each tag.
type Examples = BTreeMap<(Penn, String), String>;

/// How many bytes to cut, and what to add.
type Edit<'e> = (usize, &'e str);

fn learn(examples: &Examples) -> [Vec<u8>; 2] {
    let mut paths: Vec<(Vec<u8>, Edit)> = Vec::new();
    for ((tag, from), to) in examples {
        if from.len().max(to.len()) <= LONGEST_WORD && !from.contains('\0') {
            let shared: usize = from
                .chars()
                .zip(to.chars())
                .take_while(|(a, b)| a == b)
                .map(|(a, _)| a.len_utf8())
                .sum();
            let path = [*tag as u8].into_iter().chain(from.bytes().rev()).chain([WHOLE_WORD]);
            paths.push((path.collect(), (from.len() - shared, &to[shared..])));
        }
    }
    paths.sort();
    let mut rules = Vec::new();
    for of_tag in paths.chunk_by(|a, b| a.0[0] == b.0[0]) {
        if INFLECTED.iter().any(|&tag| tag as u8 == of_tag[0].0[0]) {
            descend(of_tag, 1, UNCHANGED, &mut rules);
        } else {
            of_tag.chunks(1).for_each(|word| descend(word, 1, UNCHANGED, &mut rules));
        }
    }

    let (mut edits, mut offsets) = (Vec::new(), BTreeMap::new());
    let endings = fst::Map::from_iter(rules.into_iter().map(|(ending, (cut, added))| {
        let offset = offsets.entry((cut, added)).or_insert_with(|| {
            let offset = edits.len() as u64;
            edits.extend([cut as u8, added.len() as u8].into_iter().chain(added.bytes()));
            offset
        });
        (ending, *offset)
    }));
    [endings.expect("the endings are in order").into_fst().into_inner(), edits]
}

/// Lists the ending that `paths` share to `depth`, if most of them need another edit than a
/// shorter ending gives. One word makes a rule only for itself.
fn descend<'p>(
    paths: &'p [(Vec<u8>, Edit<'p>)],
    depth: usize,
    inherited: Edit<'p>,
    rules: &mut Vec<(&'p [u8], Edit<'p>)>,
) {
    let (path, edit) = &paths[0];
    if paths.len() == 1 {
        rules.extend((*edit != inherited).then_some((&path[..], *edit)));
        return;
    }
    let mut votes = BTreeMap::<Edit, usize>::new();
    for (_, edit) in paths.iter().filter(|(_, (cut, _))| *cut < depth) {
        *votes.entry(*edit).or_default() += 1;
    }
    let leader = votes.into_iter().min_by_key(|&(edit, count)| (Reverse(count), edit != inherited));
    // The shortest endings are the defaults, and need only a plurality.
    let is_enough = |count: usize| count > 1 && (2 * count > paths.len() || depth <= 3);
    let edit = leader.filter(|&(_, count)| is_enough(count)).map_or(inherited, |(edit, _)| edit);
    if edit != inherited {
        rules.push((&path[..depth], edit));
    }
    for branch in paths.chunk_by(|a, b| a.0[depth] == b.0[depth]) {
        descend(branch, depth + 1, edit, rules);
    }
}
