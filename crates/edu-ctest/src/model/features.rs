//! Measures gaps. Training and prediction both see them through this.

use std::ops::Range;

use edu_lm::{Checked, Gap, GapModel};
use edu_text_core::support::{letters, without_ligatures};
use edu_text_core::{Document, lookup_key};

use super::completions::{Completions, Rivals};
use super::{Candidate, word_at};
use crate::{Error, MAX_WORD_LETTERS};

/// How many words before a gap are searched for its answer.
const EARLIER_WORDS: usize = 150;
/// How many after it are.
pub(crate) const LATER_WORDS: usize = 50;

/// The Zipf frequency of the commonest word, and that under which a word is hard to recall.
const TOP_ZIPF: f32 = 7.7;
const FAMILIAR_ZIPF: f32 = 5.0;
/// Learners heed the context less than a model does: they see part of it, and are still learning.
const CONTEXT_POWER: f32 = 0.5;

/// How many weights a model has for a gap that stands alone.
pub(super) const FEATURES: usize = 6;

/// The facts of one gap, in the order of [`Reasons::named`](super::Reasons::named).
pub(super) struct Facts(pub(super) [f32; FEATURES]);

impl Facts {
    /// The numbers that the weights multiply. Each rises with difficulty, so no weight is negative.
    pub(super) fn features(&self) -> [f32; FEATURES] {
        let [zipf, missing, share, context, occurrences, traps] = self.0;
        [
            (FAMILIAR_ZIPF - zipf).max(0.0) * missing.ln_1p(),
            missing.ln(),
            1.0 - share,
            1.0 - context,
            if occurrences > 0.0 { (zipf - TOP_ZIPF).min(0.0) } else { 0.0 },
            traps,
        ]
    }
}

/// A word, as far as it can be measured without the context model.
struct Searched {
    key: String,
    zipf: f32,
    /// For each hint: the bytes of the key that are shown, the letters missing and the rivals.
    hints: Vec<(usize, usize, Rivals)>,
    /// The places of the rivals to weigh by context.
    asked: Vec<u32>,
}

impl Searched {
    fn new(
        written: &str,
        hints: Range<usize>,
        list: &Completions,
        shows_length: bool,
    ) -> Option<Self> {
        let written = &*without_ligatures(written);
        let key = lookup_key(written).into_owned();
        let starts: Vec<_> = match written.is_ascii() {
            true => (0..key.len()).collect(),
            false => letters(written).map(|(at, _)| lookup_key(&written[..at]).len()).collect(),
        };
        let shown = starts.get(hints.clone())?;
        let (zipf, by_bytes) = list.search(&key, shown.first().map_or(0, |&at| at), shows_length);
        let hint = |(hint, &shown): (usize, &usize)| {
            Some((shown, starts.len() - hint, *by_bytes.get(shown)?))
        };
        let hints: Vec<_> = hints.zip(shown).map(hint).collect::<Option<_>>()?;
        let mut asked: Vec<_> =
            hints.iter().flat_map(|(.., rivals)| rivals.commonest()).map(|(at, _)| at).collect();
        asked.sort_unstable();
        asked.dedup();
        Some(Self { key, zipf, hints, asked })
    }

    /// The word's share of the completions, given the scores of itself and the `asked` rivals. The
    /// rarer rivals are taken to fit as the commonest do on average.
    fn share_in_context(&self, rivals: &Rivals, scores: &[f32]) -> f32 {
        let own_uses = 10_f32.powf(self.zipf);
        let (mut weighed, mut rest, mut lifts, mut count) = (0.0, rivals.uses, 0.0, 0.0_f32);
        for (place, uses) in rivals.commonest() {
            let score = self.asked.binary_search(&place).ok().and_then(|at| scores.get(at + 1));
            let by_context = score.map(|score| score - scores[0]).filter(|odds| odds.is_finite());
            let lift = by_context.map_or(0.0, |odds| odds - (uses / own_uses).ln());
            let lift = (CONTEXT_POWER * lift).clamp(-20.0, 20.0);
            (weighed, rest) = (weighed + uses * lift.exp(), rest - uses);
            (lifts, count) = (lifts + lift, count + 1.0);
        }
        own_uses / (own_uses + weighed + rest.max(0.0) * (lifts / count.max(1.0)).exp())
    }
}

/// The facts of each hint of each word in turn.
pub(super) fn measure(
    document: &Document<'_>,
    words: &[Candidate],
    list: &Completions,
    context: Option<&dyn GapModel>,
    shows_length: bool,
) -> Result<Vec<Facts>, Error> {
    let search = |(word, number): (&Candidate, usize)| {
        (document.text().get(word.range.clone()))
            .filter(|written| written.len() <= 16 * MAX_WORD_LETTERS)
            .and_then(|written| Searched::new(written, word.hints.clone(), list, shows_length))
            .ok_or(Error::NotAWord(number))
    };
    let searched: Vec<_> = words.iter().zip(1..).map(search).collect::<Result<_, _>>()?;

    let is_weighed = |word: &Searched| {
        !word.asked.is_empty() && word.key.len() <= Gap::MAX_OPTION_BYTES && context.is_some()
    };
    let gaps: Vec<_> = (words.iter().zip(&searched).filter(|(_, word)| is_weighed(word)))
        .map(|(candidate, word)| {
            let rivals = word.asked.iter().map(|&place| list.word(place));
            Gap::new(candidate.range.clone())
                .with_options([word.key.clone()].into_iter().chain(rivals))
        })
        .collect();
    let mut scores = context
        .map_or(Ok(Vec::new()), |model| Checked(model).compare(document, &gaps))?
        .into_iter();

    let mut facts = Vec::new();
    for (candidate, word) in words.iter().zip(&searched) {
        let scores = if is_weighed(word) { scores.next() } else { None }.unwrap_or_default();
        let occurrences = occurrences(document, candidate, &word.key);
        facts.extend(word.hints.iter().map(|(shown, missing, rivals)| {
            Facts([
                word.zipf,
                *missing as f32,
                1.0 / (1.0 + rivals.uses / 10_f32.powf(word.zipf)),
                word.share_in_context(rivals, &scores),
                occurrences as f32,
                spelling_traps(&word.key, *shown) as f32,
            ])
        }));
    }
    Ok(facts)
}

/// How often a word stands nearby, whole or as a part of another such as *region's*.
fn occurrences(document: &Document<'_>, candidate: &Candidate, key: &str) -> usize {
    let (at, words) = (word_at(document, candidate.range.start), document.words());
    let visible = document.words_in(candidate.visible.clone());
    let nearby =
        at.saturating_sub(EARLIER_WORDS).max(visible.start)..visible.end.min(at + 1 + LATER_WORDS);
    let is_shown = |word: &edu_text_core::Word| {
        let sentence = document.sentence_at(word.range().start);
        sentence.is_some_and(|at| document.sentences()[at].kind().is_body())
    };
    let (own, letters) = (edu_text_core::support::fingerprint(key), key.chars().count());
    let holds_key = |word: &edu_text_core::Word| {
        let characters = usize::from(word.characters());
        word.entry().fingerprint() == own
            || (word.range().len() > characters
                && (letters + 1..=MAX_WORD_LETTERS).contains(&characters)
                && lookup_key(&document.text()[word.range()])
                    .split(['\'', '-'])
                    .any(|it| it == key))
    };
    nearby
        .filter(|&other| other != at && holds_key(&words[other]) && is_shown(&words[other]))
        .count()
}

fn spelling_traps(key: &str, shown: usize) -> usize {
    let is_vowel = |letter: char| matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u');
    let is_trap = |before: char, letter: char| {
        letter == before || (is_vowel(before) && is_vowel(letter)) || ('ß'..='ž').contains(&letter)
    };
    let pairs = [' '].into_iter().chain(key.chars()).zip(key.char_indices());
    pairs.filter(|&(before, (at, letter))| at >= shown && is_trap(before, letter)).count()
}
