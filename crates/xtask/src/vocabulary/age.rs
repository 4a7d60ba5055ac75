//! Extends the rated ages of acquisition to every word, by regression on how words are used
//! and what they mean.

use anyhow::{Context, Result};
use edu_lm::Embeddings;
use edu_text_core::support::ridge::Ridge;
use edu_text_core::{English, Language};
use rustc_hash::FxHashMap;

use super::Sources;
use super::usage::Usage;
use crate::metrics::pearson;

const PENALTY: f64 = 3.0;
/// Word vectors are scaled to this length, which sets their share of the penalty.
const VECTOR_LENGTH: f32 = 2.0;
const FOLDS: usize = 5;
const YOUNGEST: f64 = 2.0;
const OLDEST: f64 = 18.0;

pub struct AgeModel<'s> {
    sources: &'s Sources,
    by_stem: FxHashMap<String, Usage>,
    weights: Vec<f64>,
    /// Pearson's r with the ratings, by cross-validation.
    pub correlation: f64,
}

impl<'s> AgeModel<'s> {
    pub fn fit(sources: &'s Sources) -> Result<Self> {
        let mut by_stem = FxHashMap::<String, Usage>::default();
        for (word, usage) in &sources.corpus.words {
            by_stem.entry(English::embedded().stem(word).into_owned()).or_default().add(usage);
        }
        let mut model = Self { sources, by_stem, weights: Vec::new(), correlation: 0.0 };

        let rated = sources.lists.ages.iter();
        let (rows, ages): (Vec<_>, Vec<_>) =
            rated.map(|(word, age)| (model.features(word), *age)).unzip();
        let fit = |left_out: usize| {
            let mut ridge = Ridge::new(rows.first()?.len());
            for (i, (row, &age)) in rows.iter().zip(&ages).enumerate() {
                ridge.add(row, age, f64::from(i % FOLDS != left_out));
            }
            ridge.solve(|i| if i == 0 { 0.0 } else { PENALTY })
        };
        let mut fits =
            (0..=FOLDS).map(fit).collect::<Option<Vec<_>>>().context("too few rated words")?;
        let predicted: Vec<f64> =
            rows.iter().zip(0..).map(|(row, i)| dot(&fits[i % FOLDS], row)).collect();
        model.correlation = pearson(&predicted, &ages);
        model.weights = fits.swap_remove(FOLDS);
        Ok(model)
    }

    /// The mean of a word's rating and its estimate, which is steadier than either. An unrated
    /// word takes the earliest age among it and its lemmas.
    pub fn age(&self, word: &str) -> f64 {
        let lists = &self.sources.lists;
        let own = |word: &str| {
            let estimate = dot(&self.weights, &self.features(word)).clamp(YOUNGEST, OLDEST);
            lists.ages.get(word).map_or(estimate, |rating| rating.midpoint(estimate))
        };
        if lists.ages.contains_key(word) {
            return own(word);
        }
        lists.lemmas_of(word).map(own).fold(own(word), f64::min)
    }

    fn features(&self, word: &str) -> Vec<f64> {
        let Sources { corpus, lists, .. } = self.sources;
        let mut family = corpus.usage(word);
        for form in lists.forms.get(word).into_iter().flatten() {
            family.add(&corpus.usage(form));
        }
        let stem = self.by_stem.get(English::embedded().stem(word).as_ref());
        let zipf = |usage: &Usage| (corpus.balanced_rate(usage) + 30.0).log10() - 4.0;
        let by_genre = |usage: &Usage| corpus.rates(usage).map(|rate| (rate + 200.0).log10() - 4.0);
        let frequency = zipf(&family);
        let uses = f64::from(family.total());
        let usual_length = corpus.all.neighbour_length / f64::from(corpus.all.total());

        let mut row = vec![
            1.0,
            frequency,
            frequency * frequency.max(-1.5),
            self.sources.zipf(word).max(1.5) - 4.0,
            (f64::from(family.documents) + 1.0).ln() - (uses + 1.0).ln(),
            3.0 * (family.neighbour_length - uses * usual_length) / (uses + 10.0),
            (word.len() as f64).ln(),
            f64::from(self.sources.syllables(word).min(5)),
            f64::from(lists.dale_chall.contains(word)),
            f64::from(lists.spache.contains(word)),
        ];
        row.extend(by_genre(&family));
        row.extend(by_genre(stem.unwrap_or(&family)));
        row.extend(
            (1..=6).map(|level| f64::from(lists.level(word).is_some_and(|l| l as u8 == level))),
        );
        let vector = self.sources.vectors.word_vector(word).ok().flatten();
        let length = row.len() + 1 + self.sources.vectors.dimensions();
        if let Some(vector) = vector {
            let scale = VECTOR_LENGTH / vector.dot(&vector).sqrt();
            row.push(1.0);
            row.extend(vector.iter().map(|x| f64::from(x * scale)));
        }
        row.resize(length, 0.0);
        row
    }
}

fn dot(weights: &[f64], row: &[f64]) -> f64 {
    weights.iter().zip(row).map(|(weight, value)| weight * value).sum()
}
