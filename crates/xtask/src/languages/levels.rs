//! Estimates when a word is learned from its frequency and length, as they predict it in English.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use edu_text_core::support::ridge::Ridge;
use edu_text_core::support::statistics::dot;
use edu_text_core::{Cefr, Vocabulary, WordFlags};

use super::lists::Frequencies;
use crate::metrics::mean;

/// A rarer word is not in the other languages' lists.
const RAREST: f32 = 2.7;
/// The lists of everyday words may leave out those that are this common.
const RAREST_UNLISTED: f32 = 4.0;
/// A commoner word is no easier for it.
const COMMONEST: f64 = 5.7;
/// The age and level of an everyday word, and the earliest of any other.
pub const EVERYDAY: (f32, Option<Cefr>) = (4.5, Some(Cefr::A1));
/// The latest age and level of a word of primary school.
pub const PRIMARY: (f32, Option<Cefr>) = (6.5, Some(Cefr::B1));
const EARLIEST_AGE: f64 = 5.0;

/// Groups of words that are forms of each other.
pub struct Families<'w> {
    /// For each word, itself and its forms.
    pub forms: BTreeMap<&'w str, BTreeSet<&'w str>>,
    frequencies: &'w Frequencies,
    mean_length: f64,
}

impl<'w> Families<'w> {
    /// Two words are forms of each other if they share one of their `bases`.
    pub fn new(frequencies: &'w Frequencies, bases: impl Fn(&'w str) -> Vec<String>) -> Self {
        let mut by_base = BTreeMap::<_, Vec<_>>::new();
        for word in frequencies.keys() {
            bases(word)
                .into_iter()
                .for_each(|it| by_base.entry(it).or_default().push(word.as_str()));
        }
        let related = |word| bases(word).iter().flat_map(|base| &by_base[base]).copied().collect();
        let forms = frequencies.keys().map(|word| (word.as_str(), related(word))).collect();
        let common = frequencies.iter().filter(|(_, zipf)| **zipf >= 3.5);
        Self { forms, frequencies, mean_length: mean(common.map(|it| it.0.chars().count() as f64)) }
    }

    fn features(&self, word: &str) -> [f64; 5] {
        let uses = self.forms[word].iter().map(|&form| 10_f64.powf(self.frequencies[form].into()));
        let rarity = COMMONEST - uses.sum::<f64>().log10().min(COMMONEST);
        let length = (word.chars().count() as f64 / self.mean_length).min(1.8);
        [1.0, rarity, rarity * rarity, length, rarity * length]
    }
}

/// The weights of a word's age of acquisition, and of its CEFR level.
pub struct Levels([Vec<f64>; 2]);

impl Levels {
    pub fn fit() -> Result<Self> {
        // The other languages have lists of their rarer everyday words, so English's are left out.
        let words = Vec::from_iter(Vocabulary::english().starting_with("").filter(|(_, entry)| {
            let least = if entry.is(WordFlags::SPACHE) { RAREST_UNLISTED } else { RAREST };
            let is_apart = entry.is(WordFlags::FUNCTION | WordFlags::NAME);
            entry.is(WordFlags::DICTIONARY) && !is_apart && entry.zipf() >= least
        }));
        let frequencies = words.iter().map(|(word, entry)| (word.clone(), entry.zipf())).collect();
        let families = Families::new(&frequencies, |word| {
            let endings = ["", "e", "s", "es", "ed", "ing", "ly"].into_iter();
            endings.filter_map(|ending| word.strip_suffix(ending)).map(String::from).collect()
        });
        let mut ridges = [Ridge::new(5), Ridge::new(5)];
        for (word, entry) in &words {
            let Some(age) = entry.age_of_acquisition() else { continue };
            let targets = [age.into(), entry.cefr().map_or(7, |level| level as u8).into()];
            for (ridge, target) in ridges.iter_mut().zip(targets) {
                ridge.add(&families.features(word), target, 1.0);
            }
        }
        let [age, cefr] =
            ridges.map(|ridge| ridge.solve(|_| 0.01).context("too few English words"));
        Ok(Self([age?, cefr?]))
    }

    /// The age in years at which a word is learned, and its CEFR level.
    pub fn of(&self, word: &str, families: &Families<'_>) -> (f32, Option<Cefr>) {
        let [age, cefr] = self.0.each_ref().map(|weights| dot(weights, &families.features(word)));
        (
            age.clamp(EARLIEST_AGE, 20.0) as f32,
            Cefr::from_number(cefr.round().clamp(1.0, 6.0) as u8),
        )
    }
}
