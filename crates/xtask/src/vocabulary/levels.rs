//! Extends the judged grades and CEFR levels to every word, by regression on how a word is used,
//! what it means and what it is made of.

use anyhow::{Context, Result};
use edu_lm::Embeddings;
use edu_lm::WordVectors;
use edu_readability::Acquisition;
use edu_text_core::support::ridge::Ridge;
use edu_text_core::support::statistics::dot;
use edu_text_core::{Cefr, English, Language};
use rustc_hash::FxHashMap;

use super::Sources;
use super::lists::Judged;
use super::usage::Usage;
use crate::metrics::spearman;

const PENALTY: f64 = 3.0;
/// Word vectors are scaled to this length, which sets their share of the penalty.
const VECTOR_LENGTH: f32 = 2.0;
const FOLDS: usize = 5;
const MIDDLE_GRADE: f64 = 6.0;
const HARDEST_GRADE: f64 = 18.0;
/// A judged word moves this share of the way to its estimate, but never to another whole grade.
const ESTIMATE_SHARE: f64 = 0.2;
/// Three pupils in four know a word this many grades after the start of its judged grade.
const INTO_THE_GRADE: f64 = 0.5;
/// A form that is this much commoner than its lemma, on the Zipf scale, is a word in its own right:
/// *number* is not learned from *numb*.
const OWN_RIGHT: f64 = 0.3;
/// The shortest word that is looked for inside another.
const SHORTEST_BASE: usize = 4;

pub struct LevelModel<'s> {
    sources: &'s Sources<'s>,
    vectors: &'s WordVectors,
    usage_by_stem: FxHashMap<String, Usage>,
    judged_by_stem: FxHashMap<String, Vec<&'s str>>,
    /// For the grade, and for the CEFR level.
    weights: [Vec<f64>; 2],
    /// Spearman's correlation with the judged grades and CEFR levels, by cross-validation.
    pub correlations: [f64; 2],
}

impl<'s> LevelModel<'s> {
    pub fn fit(sources: &'s Sources<'s>, vectors: &'s WordVectors) -> Result<Self> {
        let mut model = Self {
            sources,
            vectors,
            usage_by_stem: FxHashMap::default(),
            judged_by_stem: FxHashMap::default(),
            weights: Default::default(),
            correlations: [0.0; 2],
        };
        for (word, usage) in &sources.corpus.words {
            model.usage_by_stem.entry(stem(word)).or_default().add(usage);
        }
        let judged = &sources.lists.judged;
        judged.keys().for_each(|it| model.judged_by_stem.entry(stem(it)).or_default().push(it));

        let rows: Vec<_> = judged.keys().map(|word| model.features(word)).collect();
        for head in 0..2 {
            let labels: Vec<f64> = judged.values().map(|it| [it.grade, it.cefr][head]).collect();
            let fit = |left_out: usize| {
                let mut ridge = Ridge::new(rows.first()?.len());
                for (i, (row, &label)) in rows.iter().zip(&labels).enumerate() {
                    ridge.add(row, label, f64::from(i % FOLDS != left_out));
                }
                ridge.solve(|i| if i == 0 { 0.0 } else { PENALTY })
            };
            let fits = (0..=FOLDS).map(fit).collect::<Option<Vec<_>>>();
            let mut fits = fits.context("too few judged words")?;
            let predicted: Vec<f64> =
                rows.iter().zip(0..).map(|(row, i)| dot(&fits[i % FOLDS], row)).collect();
            model.correlations[head] = spearman(&predicted, &labels);
            model.weights[head] = fits.swap_remove(FOLDS);
        }
        Ok(model)
    }

    /// The age in years at which a word is learned, and its CEFR level unless that is beyond C2.
    pub fn facts(&self, word: &str) -> (f64, Option<Cefr>) {
        let Judged { grade, cefr } = self.levels(word);
        let cefr = Cefr::from_number(cefr.round().clamp(1.0, 7.0) as u8);
        (Acquisition::age_for(grade + INTO_THE_GRADE, 0.75), cefr)
    }

    /// An inflected form is as easy as its easiest lemma, and a compound as hard as its hardest
    /// part.
    fn levels(&self, word: &str) -> Judged {
        let Sources { lists, .. } = self.sources;
        if lists.judged.contains_key(word) {
            return self.own_levels(word);
        }
        if word.contains('-') {
            let parts = word.split('-').map(|part| self.levels(part));
            return parts.reduce(|a, b| a.zip(b, f64::max)).unwrap_or_default();
        }
        let zipf = self.sources.zipf(word);
        let is_headword = lists.is_taught(word)
            || lists.lemmas_of(word).all(|lemma| zipf > self.sources.zipf(lemma) + OWN_RIGHT);
        (lists.lemmas_of(word).chain(is_headword.then_some(word)))
            .map(|word| self.own_levels(word))
            .reduce(|a, b| a.zip(b, f64::min))
            .unwrap_or_default()
    }

    fn own_levels(&self, word: &str) -> Judged {
        let (lists, row) = (&self.sources.lists, self.features(word));
        let [estimate, cefr] = self.weights.each_ref().map(|weights| dot(weights, &row));
        // Grade 0 is any time before school, so the estimate and frequency say how long before.
        let before_school =
            (estimate / 2.0 - 1.5).min(3.5 - self.sources.zipf(word)).clamp(-2.5, -0.5);
        let Some(&judged) = lists.judged.get(word) else {
            // A regression draws hard words towards the middle, so their spread is restored.
            let later =
                (estimate - MIDDLE_GRADE).max(0.0) * (1.0 / self.correlations[0].max(0.7) - 1.0);
            let grade =
                if estimate < 0.5 { before_school } else { (estimate + later).min(HARDEST_GRADE) };
            return Judged {
                grade,
                cefr: lists.cefr.get(word).map_or(cefr, |&it| (it as u8).into()),
            };
        };
        let nudge = (ESTIMATE_SHARE * (estimate - judged.grade)).clamp(-0.4, 0.4);
        Judged {
            grade: if judged.grade < 0.5 { before_school } else { judged.grade + nudge },
            ..judged
        }
    }

    fn features(&self, word: &str) -> Vec<f64> {
        let Sources { corpus, lists, .. } = self.sources;
        let mut family = corpus.usage(word);
        for form in lists.forms.get(word).into_iter().flatten() {
            family.add(&corpus.usage(form));
        }
        let zipf = |usage: &Usage| (corpus.balanced_rate(usage) + 30.0).log10() - 4.0;
        let by_genre = |usage: &Usage| corpus.rates(usage).map(|rate| (rate + 200.0).log10() - 4.0);
        let frequency = zipf(&family);
        let uses = f64::from(family.total());
        let usual_length = corpus.all.neighbour_length / f64::from(corpus.all.total());
        let rating = lists.ages.get(word);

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
            f64::from(rating.is_some()),
            rating.map_or(0.0, |age| age - 8.0),
        ];
        row.extend(by_genre(&family));
        row.extend(by_genre(self.usage_by_stem.get(&stem(word)).unwrap_or(&family)));
        row.extend(
            (1..=6).map(|level| f64::from(lists.level(word).is_some_and(|l| l as u8 == level))),
        );
        for kin in self.kin(word) {
            // The rarer the word, the more it is known through its kin.
            let known = kin.map(|it| [1.0, it.grade - 7.0, it.cefr - 5.0]).unwrap_or_default();
            row.extend(known.into_iter().flat_map(|x| [x, x * frequency.max(-2.0)]));
        }
        let vector = self.vectors.word_vector(word).ok().flatten();
        let length = row.len() + 1 + self.vectors.dimensions();
        if let Some(vector) = vector {
            let scale = VECTOR_LENGTH / vector.dot(&vector).sqrt();
            row.push(1.0);
            row.extend(vector.iter().map(|x| f64::from(x * scale)));
        }
        row.resize(length, 0.0);
        row
    }

    /// The judged words that may give this one away: the easiest with its stem, the longest that it
    /// begins with, the longest that it ends with, the harder of two that it is made of, and the
    /// easiest of those that share most of its beginning.
    fn kin(&self, word: &str) -> [Option<Judged>; 5] {
        let judged = |part: &str| self.sources.lists.judged.get(part).copied();
        let base = |part: &str| judged(part).filter(|_| part.len() >= SHORTEST_BASE);
        let cuts = (1..word.len()).filter_map(|at| word.split_at_checked(at));
        let same_stem = self.judged_by_stem.get(&stem(word)).into_iter().flatten();
        let easier = |a: Judged, b: Judged| a.zip(b, f64::min);
        [
            same_stem.filter(|it| **it != word).filter_map(|it| judged(it)).reduce(easier),
            cuts.clone().rev().find_map(|(start, _)| {
                let spellings = [start.into(), format!("{start}e"), format!("{start}y")];
                spellings.iter().filter(|it| *it != word).find_map(|it| base(it))
            }),
            cuts.clone().find_map(|(_, end)| base(end)),
            (cuts.clone().filter_map(|(a, b)| Some(judged(a)?.zip(judged(b)?, f64::max))))
                .reduce(easier),
            cuts.rev().filter(|(a, b)| a.len() > SHORTEST_BASE.max(b.len())).find_map(
                |(start, _)| {
                    let after = self.sources.lists.judged.range(start.to_owned()..);
                    let sharing = after.take_while(|(it, _)| it.starts_with(start));
                    sharing.filter(|(it, _)| *it != word).map(|(_, &it)| it).reduce(easier)
                },
            ),
        ]
    }
}

fn stem(word: &str) -> String {
    English::embedded().stem(word).into_owned()
}
