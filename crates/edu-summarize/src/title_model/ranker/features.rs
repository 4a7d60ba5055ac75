//! What the ranker knows of a candidate. The order is part of its format.

use edu_text_core::grammar::{Penn, Relation, Upos};

use crate::drafts::{Draft, Form};
use crate::lexicon::Class;
use crate::selector::WordSelector;
use crate::tagged_prose::{TaggedProse, is_content};
use crate::title_model::adapter::Reading;

const OF_FIT: usize = 17;
const OF_PLACE: usize = 20;
const OF_WORDING: usize = 34;
const FORMS: [Form; 14] = [
    Form::Noun,
    Form::Described,
    Form::Pair,
    Form::Placed,
    Form::Action,
    Form::Explanation,
    Form::Command,
    Form::Sentence,
    Form::Definition,
    Form::Advice,
    Form::Owned,
    Form::Line,
    Form::Parallel,
    Form::State,
];
const BASIC: usize = OF_FIT + OF_PLACE + OF_WORDING + FORMS.len();
/// Each basic feature counts alone, and again for a sentence, a noun phrase, a story, news and a
/// long section. The encoder's vector for the candidate follows them.
pub(super) const CROSSED: usize = 6 * BASIC + 1;

/// The words of a usual heading, a headline and a topic's name.
const HEADING_WORDS: f32 = 5.5;
const HEADLINE_WORDS: f32 = 9.5;
const TOPIC_WORDS: f32 = 3.0;
/// The head word's share of a candidate's vector.
const HEAD_SHARE: f32 = 0.4;

/// For each word of a section, the chance that a title has it.
struct Chances {
    of_word: Vec<f32>,
    /// Among content words, the greatest, and the sum of squares over stems.
    best: f32,
    energy: f32,
}

impl Chances {
    fn new(prose: &TaggedProse<'_>, of_word: Vec<f32>) -> Self {
        let mut of_stem = vec![0.0; prose.stems.count];
        for word in (0..of_word.len()).filter(|&word| is_content(&prose.words()[word])) {
            of_stem[prose.stems.of_word[word]] = of_word[word];
        }
        let best = of_stem.iter().copied().fold(0.01, f32::max);
        Self { of_word, best, energy: of_stem.iter().map(|it| it * it).sum::<f32>().max(1e-6) }
    }
}

/// What is known of a section, for all its candidates.
pub(super) struct Context<'c> {
    prose: &'c TaggedProse<'c>,
    reading: &'c Reading,
    /// By the adapter's outputs for a heading, its best stretch and a topic, and by the quick selector.
    chances: [Chances; 4],
    /// For each stem, how many sentences have it, and whether the first does.
    spread: Vec<(f32, bool)>,
    widest_spread: f32,
}

impl<'c> Context<'c> {
    pub fn new(prose: &'c TaggedProse<'c>, reading: &'c Reading) -> Self {
        let (mut spread, mut last) =
            (vec![(0.0, false); prose.stems.count], vec![None; prose.stems.count]);
        let mut widest_spread = 1.0_f32;
        for (nth, &sentence) in prose.sentences().iter().enumerate() {
            for word in prose.words_in(sentence) {
                let stem = prose.stems.of_word[word];
                spread[stem].0 += f32::from(last[stem].replace(nth) != Some(nth));
                spread[stem].1 |= nth == 0;
                widest_spread =
                    widest_spread.max(spread[stem].0 * f32::from(is_content(&prose.words()[word])));
            }
        }
        let quick = WordSelector::english().of_prose(prose).words;
        let chances =
            [reading.used.clone(), reading.in_stretch.clone(), reading.topic.clone(), quick];
        Self {
            prose,
            reading,
            chances: chances.map(|it| Chances::new(prose, it)),
            spread,
            widest_spread,
        }
    }

    /// The expected F1 of a draft against a heading of the length that suits the section.
    pub fn expected_f1(&self, draft: &Draft, chances: &[f32]) -> f32 {
        let usual = HEADING_WORDS + self.reading.news * (HEADLINE_WORDS - HEADING_WORDS);
        draft.expected_f1(self.prose, chances, usual)
    }

    pub fn features(&self, draft: &Draft) -> Vec<f32> {
        let Self { prose, reading, .. } = *self;
        let (content, is) =
            (Vec::from_iter(draft.content(prose)), |form| f32::from(draft.form == form));
        let head = draft.head.unwrap_or(draft.words[draft.words.len() - 1]);
        let basic = [
            &self.fit(draft, &content, head)[..],
            &self.place(draft, &content, head),
            &self.wording(draft, &content, head),
            &FORMS.map(is),
        ]
        .concat();
        let explains = (1.0 - reading.news) * (1.0 - reading.story);
        let factors = [
            1.0,
            0.6 * is(Form::Sentence),
            0.6 * is(Form::Noun),
            0.5 * reading.story,
            0.5 * reading.news,
            explains * prose.breadth(),
        ];
        let mut all = Vec::from_iter(
            factors.iter().flat_map(|factor| basic.iter().map(move |it| factor * it)),
        );
        let is_lead = draft.sentence == prose.sentences()[0];
        all.push(2.0 * reading.news * is(Form::Sentence) * f32::from(is_lead));

        let share = (1.0 - HEAD_SHARE) / draft.words.len() as f32;
        let shares = draft.words.iter().map(|&word| (word, share)).chain([(head, HEAD_SHARE)]);
        all.extend(reading.weighted_vector(shares));
        all
    }

    /// How like a heading's its words are.
    fn fit(&self, draft: &Draft, content: &[usize], head: usize) -> [f32; OF_FIT] {
        let (prose, [used, stretch, topic, quick]) = (self.prose, &self.chances);
        let of_content =
            |chances: &'_ Chances| Vec::from_iter(content.iter().map(|&it| chances.of_word[it]));
        let covered = |chances| {
            (of_content(chances).iter().map(|it| it * it).sum::<f32>() / chances.energy).min(1.0)
        };
        let most = |chances| of_content(chances).into_iter().fold(0.0, f32::max) / chances.best;
        let [first, last, whole] = self.reading.edges(&draft.words);
        let sentence = &stretch.of_word[prose.words_in(draft.sentence)];
        [
            self.expected_f1(draft, &used.of_word),
            self.expected_f1(draft, &stretch.of_word),
            draft.expected_f1(prose, &topic.of_word, TOPIC_WORDS),
            draft.expected_f1(prose, &quick.of_word, TOPIC_WORDS),
            covered(used),
            covered(stretch),
            covered(topic),
            covered(quick),
            mean(content, |word| used.of_word[word]) / used.best,
            of_content(used).into_iter().fold(1.0, f32::min),
            most(used),
            most(topic),
            used.of_word[head] / used.best,
            first / 4.0,
            last / 4.0,
            whole.max(-12.0) / 6.0,
            sentence.iter().sum::<f32>() / sentence.len() as f32,
        ]
    }

    /// Where it and its words stand in the section and in their sentence.
    fn place(&self, draft: &Draft, content: &[usize], head: usize) -> [f32; OF_PLACE] {
        let (prose, document) = (self.prose, self.prose.tagged().document());
        let spread = |word: usize| self.spread[prose.stems.of_word[word]];
        let nth = prose.sentences().partition_point(|&it| it < draft.sentence);
        let (own, first) = (prose.words_in(draft.sentence), draft.words[0]);
        let is = |relation| draft.relation == Some(relation);
        let is_named = |word| matches!(prose.text(word), "called" | "known" | "named" | "about");
        let flags = [
            nth == 0,
            nth == 1,
            nth + 1 == prose.sentences().len(),
            nth > 0
                && document.paragraph_of(draft.sentence)
                    != document.paragraph_of(draft.sentence.saturating_sub(1)),
            (first.saturating_sub(2)..first).any(is_named),
            is(Relation::Nsubj),
            is(Relation::Obj),
            is(Relation::Root),
            is(Relation::Obl),
            is(Relation::Nmod) || is(Relation::Conj),
            draft.is_spoken,
            draft.is_narrowed,
            first < own.start,
        ];
        let amounts = [
            nth as f32 / prose.sentences().len() as f32,
            (draft.words.len() as f32 / own.len() as f32).min(1.0),
            mean(content, |word| spread(word).0.min(8.0).ln()),
            content.iter().map(|&word| spread(word).0).fold(0.0, f32::max) / self.widest_spread,
            spread(head).0.min(8.0).ln(),
            content.iter().filter(|&&word| spread(word).0 > 1.0).count().min(3) as f32 / 3.0,
            mean(content, |word| f32::from(spread(word).1)),
        ];
        joined(flags, amounts)
    }

    /// Its length, and the kinds of word in it.
    fn wording(&self, draft: &Draft, content: &[usize], head: usize) -> [f32; OF_WORDING] {
        let (prose, first) = (self.prose, draft.words[0]);
        let any = |test: &dyn Fn(usize) -> bool| draft.words.iter().any(|&word| test(word));
        let has = |tags: &[Penn]| any(&|word| tags.contains(&prose.tags(word).penn()));
        let opens = |word: &str| prose.text(first).eq_ignore_ascii_case(word);
        let is_name = |word: usize| prose.words()[word].is_name();
        let rarity = |word: usize| (5.0 - prose.words()[word].entry().zipf()).max(0.0) / 2.0;
        let flags = [
            content.len() < 2,
            content.len() == 2,
            draft.added > 0,
            draft.is_proposal,
            draft.is_proposal && draft.form == Form::Explanation && draft.added > 0,
            draft.is_proposal && draft.form == Form::Action,
            any(&is_name),
            content.iter().all(|&word| is_name(word)),
            opens("the"),
            opens("a") || opens("an"),
            prose.class(first).intersects(Class::QUANTIFIER),
            prose.tags(first).upos() == Upos::Adp,
            any(&|word| prose.text(word) == "of"),
            any(&|word| prose.tags(word).upos() == Upos::Adp && prose.text(word) != "of"),
            any(&|word| prose.text(word).contains(char::is_numeric)),
            any(&|word| prose.is_possessive(word)) || has(&[Penn::PrpPossessive]),
            any(&|word| prose.tags(word).upos() == Upos::Aux),
            any(&|word| prose.class(word).intersects(Class::NEGATOR)),
            any(&|word| prose.class(word).intersects(Class::TIME | Class::SPAN)),
            has(&[Penn::Cc]),
            has(&[Penn::Prp]),
            has(&[Penn::Md]),
            has(&[Penn::Vbd]),
            has(&[Penn::Wdt, Penn::Wp, Penn::Wrb]),
            has(&[Penn::Jj]),
            has(&[Penn::Jjs, Penn::Rbs]),
            prose.class(head).intersects(Class::EMPTY),
            prose.tags(head).penn() == Penn::Nns,
            !prose.marks_after(draft.words[draft.words.len() - 1]).is_empty(),
        ];
        let length = draft.len() as f32;
        let amounts = [
            length / 6.0,
            (length - 8.0).max(0.0) / 4.0,
            mean(content, rarity),
            content.iter().map(|&word| rarity(word)).fold(0.0, f32::max),
            rarity(head),
        ];
        joined(flags, amounts)
    }
}

fn mean(words: &[usize], value: impl Fn(usize) -> f32) -> f32 {
    words.iter().map(|&word| value(word)).sum::<f32>() / words.len().max(1) as f32
}

fn joined<const A: usize, const B: usize, const N: usize>(
    flags: [bool; A],
    amounts: [f32; B],
) -> [f32; N] {
    const { assert!(A + B == N) };
    std::array::from_fn(|at| flags.get(at).map_or_else(|| amounts[at - A], |&flag| f32::from(flag)))
}
