//! The grade of a language that has no texts labelled with school grades: a linear score of
//! features that mean the same in any language. Each is a mean over sentences, weighted by words.

#[cfg(feature = "train")]
mod training;

use edu_text_core::model::{ModelError, ModelFile};
use edu_text_core::{Word, WordFlags};
#[cfg(feature = "train")]
pub use training::{TransferTrainer, Translation};

use super::scorer::floored;
use super::{Score, scaled_reasons};
use crate::linear::{Linear, soft_ceiling};
use crate::role::{Role, age};
use crate::stored::read_numbers;
use crate::{Factor, Passage, Reason, Scale};

pub(super) const SECTION: &str = "portable";
pub(super) const FEATURES: usize = 13;

/// What each feature is reported under. The first few grow with the sentence's length too.
const FACTORS: [Factor; FEATURES] = [
    // The logarithms of a sentence's words, letters, total rarity and total lateness.
    Factor::SentenceLength,
    Factor::WordLength,
    Factor::Vocabulary,
    Factor::Vocabulary,
    // The logarithm of its commas, semicolons and brackets.
    Factor::Grammar,
    // A word's letters and syllables, and whether it is long.
    Factor::WordLength,
    Factor::WordLength,
    Factor::WordLength,
    // Its rarity, its rarity past that of everyday words, and how late it is learned.
    Factor::Vocabulary,
    Factor::Vocabulary,
    Factor::Vocabulary,
    // Whether it is a name, or a figure.
    Factor::NamesAndFigures,
    Factor::NamesAndFigures,
];
const OF_LENGTH: usize = 4;
const OF_SENTENCE: usize = 5;

/// On the Zipf scale: where rarity starts, where everyday words end, and where word lists end.
const COMMON: f32 = 5.5;
const EVERYDAY: f32 = 4.0;
const RAREST: f32 = 2.5;
/// A word that is learned by this age is never rare to a reader.
const EARLY_AGE: f32 = 6.6;
/// Lateness is counted from this age.
const SCHOOL_AGE: f32 = 5.0;
const LONG_WORD: u16 = 9;
const LONGEST_WORD: u16 = 18;

#[derive(Clone, Debug)]
pub(super) struct Portable(Linear);

impl Portable {
    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        let numbers = Some(read_numbers(file, SECTION)?).filter(|it| it.len() == 1 + 2 * FEATURES);
        let head = numbers.and_then(|numbers| Linear::from_numbers(&numbers));
        head.map(Self).ok_or(ModelError::Malformed(SECTION))
    }

    pub fn score(&self, passage: Passage<'_>) -> Score {
        let raw = self.0.score(features(passage));
        Score { raw, grade: onto_scale(raw), cefr: None }
    }

    pub fn reasons(&self, passage: Passage<'_>) -> Vec<Reason> {
        let (Linear { typical, weights, means }, features) = (&self.0, features(passage));
        let mut by_factor = [0.0; Factor::ALL.len()];
        for (at, effect) in self.0.effects(features).enumerate() {
            let of_length =
                if at < OF_LENGTH { weights[at] * (features[0] - means[0]) } else { 0.0 };
            by_factor[Factor::SentenceLength as usize] += of_length;
            by_factor[FACTORS[at] as usize] += effect - of_length;
        }
        let reasons = (Factor::ALL.into_iter().zip(by_factor))
            .filter(|&(_, grades)| grades != 0.0)
            .map(|(factor, grades)| Reason { factor, grades });
        scaled_reasons(reasons.collect(), *typical, onto_scale)
    }
}

fn onto_scale(raw: f64) -> f64 {
    let scale = Scale::GRADES;
    soft_ceiling(floored(raw, scale), scale.highest(), scale.ceiling())
}

/// Training and prediction both come through here.
pub(super) fn features(passage: Passage<'_>) -> [f64; FEATURES] {
    let (mut sums, mut total, text) = ([0.0; FEATURES], 0, passage.document().text().as_bytes());
    for sentence in passage.prose().flat_map(Passage::sentences) {
        let words = &passage.document().words()[sentence.words()];
        let (mut own, mut letters, mut pauses) = ([0.0; FEATURES - OF_SENTENCE], 0.0, 0.0);
        for word in words {
            own.iter_mut().zip(of_word(word)).for_each(|(sum, value)| *sum += value);
            letters += f32::from(word.characters().min(LONGEST_WORD));
            pauses += f32::from(matches!(text.get(word.range().end), Some(b',' | b';' | b')')));
        }
        let (length, [.., rarity, _, lateness, _, _]) = (words.len() as f32, own);
        let logarithms =
            [length + 3.0, letters + 15.0, rarity + 2.0, lateness + 8.0, pauses + 1.0].map(f32::ln);
        let values = logarithms.map(|value| length * value).into_iter().chain(own);
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += f64::from(value));
        total += words.len();
    }
    sums.map(|sum| sum / total.max(1) as f64)
}

#[inline]
fn of_word(word: &Word) -> [f32; FEATURES - OF_SENTENCE] {
    let (role, entry) = (Role::of(word), word.entry());
    // A foreign word is read past, as a name is.
    let is_foreign =
        entry.flags() & (WordFlags::FOREIGN | WordFlags::DICTIONARY) == WordFlags::FOREIGN;
    if role == Role::Figure {
        // The small numbers of a child's sums are no sign of hard text.
        return [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, (word.characters() > 2).into()];
    } else if role == Role::Name || is_foreign {
        return [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    }
    let age = age(Some(entry));
    let zipf = entry.zipf().max(if age <= EARLY_AGE { EVERYDAY + 0.5 } else { RAREST });
    [
        word.characters().min(LONGEST_WORD).into(),
        word.syllables().min(7).into(),
        (word.characters() >= LONG_WORD).into(),
        (COMMON - zipf).max(0.0),
        (EVERYDAY - zipf).max(0.0),
        (age - SCHOOL_AGE).max(0.0),
        0.0,
        0.0,
    ]
}
