//! Words that the reader is unlikely to know.

use edu_text_core::{Passage, Word, WordFlags, WordKind};
use rustc_hash::FxHashSet;

use super::words::{List, Words};
use super::{Finding, Kind, Target};
use crate::AcquisitionModel;
use crate::model_language::is_english;
use crate::stray::is_term;

/// How many deviations after the reader's grade a word is learned, for it to be hard: in any
/// sentence (three in ten such readers know it), and in one above the target (half do).
const ALWAYS_HARD: f64 = 0.52;
const HARD_WITH_OTHERS: f64 = 0.0;

/// The grades of doubt that a word is given where its age is estimated from adults' writing, which
/// says least of what young children know.
fn estimate_margin(grade: f64) -> f64 {
    (2.75 - grade / 4.0).clamp(1.0, 2.0)
}

/// What stands before or after a word that the writer explains.
static NAMING: List = List::new("called termed named");
static EXPLAINING: List = List::new("means meaning");

/// Finds the hard words of one paragraph.
pub(super) struct HardWords<'m> {
    target: Target,
    model: &'m AcquisitionModel,
    /// The words that the paragraph shows to be names, as *Pip* may be.
    names: FxHashSet<u64>,
    /// The words that have been reported or explained.
    met: FxHashSet<u64>,
}

impl<'m> HardWords<'m> {
    pub fn new(target: Target, model: &'m AcquisitionModel, paragraph: Passage<'_>) -> Self {
        let names = paragraph.words().iter().filter(|word| word.is_name_in_its_sentence());
        let names = names.map(|word| word.entry().fingerprint()).collect();
        Self { target, model, names, met: FxHashSet::default() }
    }

    /// The places of a sentence's hard words. A sentence above the target has less room for them.
    pub fn of(&self, words: Words<'_>, is_above_target: bool) -> Vec<usize> {
        let is_cefr = matches!(self.target, Target::Cefr(_));
        let hard = self.places(words, is_above_target && !is_cefr);
        // So many words are one level up that they are reported only for want of harder ones.
        if hard.is_empty() && is_above_target && is_cefr { self.places(words, true) } else { hard }
    }

    fn places(&self, words: Words<'_>, is_strict: bool) -> Vec<usize> {
        let document = words.sentence.document();
        let is_estimated = !is_english(words.sentence);
        let margin = |grade: f64| if is_estimated { estimate_margin(grade) } else { 0.0 };
        let is_late = |word: &Word| match self.target {
            Target::Grade(grade) => {
                let learned = self.model.of(word, document);
                let deviations = if is_strict { HARD_WITH_OTHERS } else { ALWAYS_HARD };
                learned.mean - grade > deviations * learned.deviation + margin(grade)
            }
            Target::Cefr(level) => {
                let own = word.entry().cefr().map_or(7, |own| own as u8);
                own > level as u8 + u8::from(!is_strict || is_estimated)
            }
        };
        let is_hard = |word: &Word| {
            let flags = word.entry().flags();
            is_late(word)
                && word.kind() == WordKind::Letters
                && word.characters() > 2
                && !word.is_name_in_its_sentence()
                && !(word.is_capitalised() && self.names.contains(&word.entry().fingerprint()))
                && !flags.contains(WordFlags::FUNCTION)
                && (flags.contains(WordFlags::DICTIONARY)
                    || !flags.contains(WordFlags::NAME) && is_term(word, document))
        };
        (0..words.all.len()).filter(|&at| is_hard(&words.all[at])).collect()
    }

    /// A finding for the first use of each in the paragraph, unless the writer explains it there.
    pub fn findings(&mut self, words: Words<'_>, hard: &[usize]) -> impl Iterator<Item = Finding> {
        let (target, met) = (self.target, &mut self.met);
        let is_new = move |&&at: &&usize| met.insert(words.all[at].entry().fingerprint());
        hard.iter().filter(is_new).filter(move |&&at| !is_explained(words, at)).map(move |&at| {
            let quoted = words.quoted_word(at);
            let message = match (target, words.all[at].entry().cefr()) {
                (Target::Grade(_), _) => format!("Most readers in {target} do not know {quoted}."),
                (_, Some(own)) => format!("{quoted} is a {own} word, above {target}."),
                (_, None) => format!("{quoted} is a rare word, above {target}."),
            };
            Finding::new(Kind::HardWord, words.all[at].range(), message)
        })
    }
}

/// As in "is called erosion", "known as erosion", "erosion means" and "erosion (wearing away)".
fn is_explained(words: Words<'_>, at: usize) -> bool {
    let (before, after) = (|back| at.wrapping_sub(back), words.gap(at + 1).trim());
    words.is(before(1), &NAMING)
        || words.is(before(2), &NAMING)
        || words.is_word(before(2), "known") && words.is_word(before(1), "as")
        || words.is(at + 1, &EXPLAINING)
        || after == "(" && words.all.get(at + 1).is_some_and(|it| it.kind() == WordKind::Letters)
        || after == "," && words.is_word(at + 1, "which") && words.is(at + 2, &EXPLAINING)
}
