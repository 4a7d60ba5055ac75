//! Aligns a response with one reference, and measures the fit.

use std::ops::Range;

use super::statement::{Statement, Use};
use crate::words::{Class, dot, ramp, share};

pub(super) const FEATURES: usize = 13;

/// The cosines over which one word comes to stand for another.
const SYNONYM: [f32; 2] = [0.25, 0.8];
/// The similarity of a word and its negated opposite.
const DOUBLE_NEGATIVE: f32 = 0.8;
/// What is left of a match when only one of its words is negated.
const CONTRADICTED: f32 = 0.3;
/// What is left of a similarity to a word that the question gave.
const ECHO: f32 = 0.5;
/// What a negation on one side only, or wholly different numbers, take from similarity.
const MISMATCH: f32 = 0.2;
/// The weight of two sentences of usual length.
const USUAL_WEIGHT: f32 = 16.0;

pub(super) struct Pair<'a> {
    reference: &'a Statement,
    response: &'a Statement,
    /// A row for each term of the reference, with its similarity to each of the response.
    similarity: Vec<f32>,
    /// The best similarity of each term of the reference, and of each of the response.
    found: Vec<f32>,
    used: Vec<f32>,
    /// `found`, with less for a similarity to a word that only echoes the question.
    earned: Vec<f32>,
    /// How far each term of the reference is met only by its denial or its opposite.
    denied: Vec<f32>,
}

impl<'a> Pair<'a> {
    /// The response must have a word.
    pub fn new(reference: &'a Statement, response: &'a Statement) -> Self {
        let (rows, columns) = (reference.terms.len(), response.terms.len());
        let (mut similarity, mut used) = (vec![0.0; rows * columns], vec![0.0_f32; columns]);
        let (mut found, mut denied) = (Vec::with_capacity(rows), Vec::with_capacity(rows));
        let mut earned = Vec::with_capacity(rows);
        for (term, row) in similarity.chunks_exact_mut(columns).enumerate() {
            response.terms.similarity(&reference.terms, term, row);
            let (own, polarity) = (&reference.terms[term], reference.uses[term].polarity);
            let (mut best, mut agreed, mut opposed) = (0.0_f32, 0.0_f32, 0.0_f32);
            for (other, value) in row.iter_mut().enumerate() {
                let mut agrees = polarity & response.uses[other].polarity != 0;
                if own.is_opposite_of(&response.terms[other]) {
                    opposed = opposed.max(f32::from(agrees));
                    (*value, agrees) = (if agrees { 0.0 } else { DOUBLE_NEGATIVE }, true);
                }
                best = best.max(*value);
                agreed = agreed.max(if agrees { *value } else { 0.0 });
                used[other] = used[other].max(*value);
            }
            let echoed = |(&value, word): (&f32, &Use)| {
                if word.is_given && value < 1.0 { ECHO * value } else { value }
            };
            earned.push(row.iter().zip(&response.uses).map(echoed).fold(0.0, f32::max));
            found.push(best);
            denied.push(ramp(best.max(opposed), SYNONYM) - ramp(agreed, SYNONYM));
        }
        Self { reference, response, similarity, found, used, earned, denied }
    }

    /// The mean of the cosine and the aligned share of both. `has_wrong_value` is for a quantity.
    pub fn similarity(&self, has_wrong_value: bool) -> f32 {
        let aligned = |statement: &Statement, best: &[f32]| {
            let terms = statement.terms.iter().zip(best);
            mean(terms.map(|(term, &best)| (ramp(best, [0.3, 1.0]), term.weight)))
        };
        let (reference, response) = (self.reference, self.response);
        let both = harmonic(aligned(reference, &self.found), aligned(response, &self.used));
        let cosine = dot(&reference.direction, &response.direction).max(0.0);
        let labels = [stray_labels(reference, response), stray_labels(response, reference)];
        let negation =
            f32::from(reference.has_negation != response.has_negation).max(self.contradiction());
        let figures = (labels[0] * labels[1]).sqrt().max(f32::from(has_wrong_value));
        let kept = (1.0 - MISMATCH * negation) * (1.0 - MISMATCH * figures);
        // Short statements have a large share in common even when they say different things.
        let terms = reference.terms.iter().chain(response.terms.iter());
        let power = share(USUAL_WEIGHT, terms.map(|term| term.weight).sum()).powf(0.3);
        (f32::midpoint(cosine, both) * kept).min(1.0).powf(power.clamp(0.7, 1.6))
    }

    /// What the answer model weighs. Their order and meaning are part of its format.
    pub fn features(&self) -> [f32; FEATURES] {
        let (reference, response) = (self.reference, self.response);
        let news = |term: usize| reference.uses[term].news;
        let met =
            |term: usize| self.earned[term] * (1.0 - (1.0 - CONTRADICTED) * self.denied[term]);
        let terms = || 0..reference.terms.len();
        // An answer tends to end on its point.
        let late = |term: usize| 0.4 + 1.2 * (term as f32 + 0.5) / terms().len() as f32;
        let coverage = mean(terms().map(|term| (met(term), news(term) * late(term))));
        let recall = mean(terms().map(|term| (ramp(self.earned[term], SYNONYM), news(term))));
        let said = || response.uses.iter().zip(&self.used);
        let precision = mean(said().map(|(word, &used)| (ramp(used, SYNONYM), word.news)));

        let (mut start, mut first, mut weakest) = (0, None, None::<f32>);
        for sentence in reference.uses.chunk_by(|a, b| a.sentence == b.sentence) {
            let covered = mean((start..start + sentence.len()).map(|term| (met(term), news(term))));
            start += sentence.len();
            if sentence.len() > 2 {
                first.get_or_insert(covered);
                weakest = Some(weakest.map_or(covered, |least| least.min(covered)));
            }
        }
        let is_missed = |verdict: usize| {
            let mut opening = response.sequence.iter().take(4);
            !opening.any(|&term| response.terms[term].stem == reference.terms[verdict].stem)
        };
        let echoes = said().zip(response.terms.iter());
        let has_labels = reference.terms.iter().any(|term| term.class == Class::Label);
        [
            coverage,
            harmonic(recall, precision),
            weakest.unwrap_or(coverage),
            first.unwrap_or(coverage),
            dot(&reference.news, &response.news),
            self.ordered_pairs(),
            self.common_sequence(),
            mean(terms().map(|term| (self.denied[term], reference.terms[term].weight))),
            terms().map(|term| self.denied[term] * news(term)).fold(0.0, f32::max),
            f32::from(reference.has_negation && response.has_negation),
            f32::from(reference.verdict().is_some_and(is_missed)),
            mean(echoes.map(|((w, &used), t)| (f32::from(w.is_given && used < 1.0), t.weight))),
            f32::from(has_labels) * stray_labels(response, reference),
        ]
    }

    /// How surely the response says what the reference does but for denying its point, from 0 to 1.
    pub fn contradiction(&self) -> f32 {
        let terms = || self.reference.uses.iter().zip(self.found.iter().zip(&self.denied));
        let most = terms().map(|(used, _)| used.news).fold(0.0, f32::max);
        let denied = terms().map(|(used, (_, denied))| denied * used.news).fold(0.0, f32::max);
        let met = terms().map(|(used, (&found, &denied))| (found.max(denied), used.news));
        ramp(share(denied, most), [0.3, 0.7]) * ramp(mean(met), [0.6, 0.9])
    }

    /// The reference's content words that neither the response nor the question has.
    pub fn missing(&self) -> Vec<Range<usize>> {
        let terms = self.reference.terms.iter().zip(&self.reference.uses).enumerate();
        let missing = terms.filter(|&(at, (term, used))| {
            let met = ramp(self.earned[at], SYNONYM) - self.denied[at];
            term.class.has_meaning() && !used.is_given && met < 0.5
        });
        missing.map(|(_, (_, used))| used.range.clone()).collect()
    }

    /// The reference's content words that the response meets only with a denial or an opposite.
    pub fn denied(&self) -> Vec<Range<usize>> {
        let terms = self.reference.terms.iter().zip(&self.reference.uses).zip(&self.denied);
        let denied = terms.filter(|&((term, _), &denied)| term.class.has_meaning() && denied > 0.5);
        denied.map(|((_, used), _)| used.range.clone()).collect()
    }

    /// Whether the response has no word with meaning but those of the reference and the question.
    pub fn adds_nothing(&self) -> bool {
        let mut said = self.response.terms.iter().zip(&self.response.uses).zip(&self.used);
        said.all(|((term, word), &used)| {
            word.is_given
                || used >= 1.0
                || matches!(term.class, Class::Function | Class::Metacognitive)
        })
    }

    /// The share of the reference's ordered pairs of words that the response has.
    fn ordered_pairs(&self) -> f32 {
        let (wanted, given) = (&self.reference.pairs, &self.response.pairs);
        let shared = wanted.iter().filter(|pair| given.binary_search(pair).is_ok()).count();
        (shared as f32 + 0.5 * self.found_all()) / (wanted.len() as f32 + 0.5)
    }

    /// 1 if every word of the reference is there, so that one word is not worse for having no pair.
    fn found_all(&self) -> f32 {
        f32::from(self.found.iter().all(|&found| found >= 1.0))
    }

    /// The share of the reference that the response has in the same order.
    fn common_sequence(&self) -> f32 {
        let columns = self.response.terms.len();
        let (mut best, mut whole) = (vec![0.0_f32; self.response.sequence.len()], 0.0);
        for &term in &self.reference.sequence {
            let weight = self.reference.terms[term].weight.sqrt();
            let row = &self.similarity[term * columns..][..columns];
            let (mut diagonal, mut left) = (0.0, 0.0_f32);
            for (cell, &other) in best.iter_mut().zip(&self.response.sequence) {
                left = left.max(cell.max(diagonal + weight * ramp(row[other], SYNONYM)));
                diagonal = std::mem::replace(cell, left);
            }
            whole += weight;
        }
        share(best.last().copied().unwrap_or(0.0), whole)
    }
}

/// The share of one statement's numbers and letters that the other lacks.
fn stray_labels(of: &Statement, other: &Statement) -> f32 {
    let labels = of.terms.iter().filter(|term| term.class == Class::Label);
    mean(labels.map(|label| (f32::from(other.terms.find(label.stem).is_none()), 1.0)))
}

/// The mean of values with weights.
fn mean(weighted: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (sum, weights) = weighted.fold((0.0, 0.0), |(sum, all), (x, w)| (sum + x * w, all + w));
    share(sum, weights)
}

fn harmonic(first: f32, second: f32) -> f32 {
    share(2.0 * first * second, first + second)
}
