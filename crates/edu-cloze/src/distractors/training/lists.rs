//! Cleans and packs the contrast lists.

use std::collections::BTreeMap;
use std::fmt::Write;

use edu_lm::{Embeddings, WordVectors};
use edu_text_core::grammar::Upos;
use edu_text_core::is_fit_for_children;
use edu_text_core::model::{Card, ModelFile, WordTable};

use crate::Error;
use crate::distractors::checks::may_propose;
use crate::distractors::contrasts::{CLASSES, Contrasts, DEFINITION, PATTERNS, REVERSE};
use crate::meaning::{Meaning, synsets};
use crate::words::{are_akin, grade, is_plain_word};

/// An option may be learned this many grades after its headword, or at any grade up to the second.
const MUCH_HARDER: (f32, f32) = (4.0, 6.0);
/// How many words that list a lemma are kept for it.
const MOST_REVERSE: usize = 5;

/// The contrasts of one sense of a word.
#[derive(Clone, Debug)]
pub struct ContrastList<'t> {
    headword: &'t str,
    class: (char, Upos),
    options: Vec<&'t str>,
}

impl<'t> ContrastList<'t> {
    /// Reads a headword, its class (`n`, `v`, `a` or `r`) and its options. It drops those that
    /// are sensitive, unknown, akin to the headword, its synonyms, or much harder.
    pub fn parse(line: &'t str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let (headword, letter) = (words.next()?, words.next()?.parse::<char>().ok()?);
        let class = CLASSES.into_iter().find(|(own, _)| *own == letter)?;
        let (meaning, mut options) = (Meaning::usual(headword, class.1), Vec::new());
        for word in words {
            if may_contrast(headword, word, class.1)
                && !options.contains(&word)
                && !are_akin(headword, word)
                && !Meaning::usual(word, class.1).overlaps(&meaning)
            {
                options.push(word);
            }
        }
        (is_plain_word(headword) && !options.is_empty()).then_some(Self {
            headword,
            class,
            options,
        })
    }
}

impl std::fmt::Display for ContrastList<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.headword, self.class.0, self.options.join(" "))
    }
}

fn may_contrast(headword: &str, word: &str, class: Upos) -> bool {
    is_plain_word(word)
        && may_propose(word)
        && is_fit_for_children(word)
        && synsets(word, class).next().is_some()
        && grade(word) <= (grade(headword) + MUCH_HARDER.0).max(MUCH_HARDER.1)
}

/// The model file of some lists, which it also holds in reverse. Each line of `definitions` and
/// `patterns` opens with a word and its class. Definitions that are unfit for children are dropped.
///
/// # Errors
///
/// If the embedded vectors cannot be asked.
pub fn pack_contrasts(
    lists: &[ContrastList<'_>],
    definitions: &[&str],
    patterns: &[&str],
    card: &Card,
) -> Result<ModelFile, Error> {
    let mut own = BTreeMap::<_, Vec<_>>::new();
    let mut reverse = BTreeMap::<_, Vec<_>>::new();
    for list in lists {
        own.entry((list.headword, list.class.0)).or_default().push(&list.options);
    }
    for list in lists {
        let ContrastList { headword, class: (letter, class), ref options } = *list;
        // A word that is shown alone is read in its commonest sense.
        let is_first = own[&(headword, letter)][0] == options;
        for &word in options.iter().filter(|it| is_first && may_contrast(it, headword, class)) {
            let theirs = own.get(&(word, letter)).into_iter().flatten().copied().flatten();
            if theirs.clone().all(|it| *it != headword) {
                let shared = theirs.filter(|it| options.contains(it)).count();
                let likeness = WordVectors::english().similarity(word, headword)?;
                let score = 0.2 * shared as f32 + likeness;
                reverse.entry((word, letter)).or_default().push((score, headword));
            }
        }
    }
    let mut blocks = BTreeMap::<_, String>::new();
    for ((word, letter), senses) in own {
        for options in senses {
            _ = writeln!(blocks.entry(word).or_default(), "{letter} {}", options.join(" "));
        }
    }
    for ((word, letter), mut heads) in reverse {
        heads.sort_by(|a, b| b.0.total_cmp(&a.0));
        let heads = Vec::from_iter(heads.iter().map(|it| it.1).take(MOST_REVERSE));
        _ = writeln!(blocks.entry(word).or_default(), "{letter}{REVERSE} {}", heads.join(" "));
    }
    let definitions = definitions.iter().filter(|line| is_fit_for_children(line));
    let marked =
        definitions.map(|it| (DEFINITION, it)).chain(patterns.iter().map(|it| (PATTERNS, it)));
    for (mark, line) in marked {
        if let [word, letter, rest] = Vec::from_iter(line.splitn(3, ' '))[..] {
            _ = writeln!(blocks.entry(word).or_default(), "{letter}{mark}{rest}");
        }
    }
    let (mut lines, mut starts) = (String::new(), Vec::new());
    for (word, block) in blocks {
        starts.push((word, (lines.len() as u32).to_le_bytes()));
        lines.extend([&block, "\n"]);
    }
    let table = WordTable::new(starts);
    let [pilots, slots] = table.sections();
    Ok(ModelFile::write(
        Contrasts::FORMAT,
        card,
        &[pilots, slots, (Contrasts::SECTION, lines.as_bytes())],
    ))
}
