//! Scores each sentence on its own. A passage's score is their mean, weighted by words.

use std::ops::AddAssign;

use edu_text_core::Document;
use edu_text_core::model::{ModelError, ModelFile, WordTable};

use super::cefr::{self, CefrCuts};
use super::cues::{self, CUES, Form, Reading, SEGMENTS, WORD_CUES};
use super::phrases::Phrases;
use super::{Score, scaled_reasons};
use crate::acquisition::USUAL_FAMILIARITY;
use crate::linear::{soft_ceiling, soft_floor};
use crate::stored::read_array;
use crate::{Acquisition, Factor, Passage, Reason, Scale};

/// The sections of the heads: for whole sentences, for fragments, and for the CEFR level.
pub(super) const HEADS: [&str; 3] = ["sentence", "fragment", "cefr"];
pub(super) const SENTENCE: usize = 0;
pub(super) const FRAGMENT: usize = 1;
pub(super) const CEFR: usize = 2;

/// The head and the factor of each of a word's learned scores.
pub(super) const WORD_SCORES: [(usize, Factor); 5] = [
    (SENTENCE, Factor::Vocabulary),
    (SENTENCE, Factor::Grammar),
    (FRAGMENT, Factor::Vocabulary),
    (FRAGMENT, Factor::Grammar),
    (CEFR, Factor::Vocabulary),
];
pub(super) type WordScores = WordTable<{ WORD_SCORES.len() }>;
pub(super) const FACTORS: usize = Factor::ALL.len();

/// An unfinished sentence passes from keywords to a fragment between these lengths.
const KEYWORDS: [f64; 2] = [3.0, 7.0];
/// A sentence may be this many grades harder than its hardest word, for each other word.
const GRADES_PER_WORD: f64 = 1.1;
/// A sentence of names alone is taken to have a word of this age.
const EARLIEST_AGE: f64 = 4.5;
/// As shares of the scale's length: how far its ends are rounded.
const FLOOR_SOFTNESS: f64 = 1.0 / 16.0;
const CEILING_SOFTNESS: f64 = 1.0 / 4.0;

/// A number for each head, and a spare one so that they add as one vector.
type Lanes = [f32; 4];

#[derive(Clone, Debug)]
pub(super) struct Scorer {
    scale: Scale,
    /// The effect of each value of each cue.
    effects: Vec<[Lanes; 256]>,
    /// The score of the average training text, and each factor's part in it.
    typical: [f64; HEADS.len()],
    centres: [Lanes; FACTORS],
    pub words: WordScores,
    /// What one unit of each of a word's scores is worth.
    steps: [f32; WORD_SCORES.len()],
    pub phrases: Phrases,
    cefr: Option<CefrCuts>,
    /// The grade at which a word is known: at age 0, and for each year.
    known_at: [f64; 2],
}

/// Sums over sentences, each weighted by its words.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    words: f64,
    /// What each factor adds to the typical score.
    effects: [f64; FACTORS],
    /// See [`cefr::strain`].
    cefr: f64,
}

impl AddAssign for Sums {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.words += other.words;
        self.effects.iter_mut().zip(other.effects).for_each(|(sum, more)| *sum += more);
        self.cefr += other.cefr;
    }
}

impl Sums {
    pub fn cefr_score(&self) -> f64 {
        cefr::score_of(self.cefr / self.words.max(1.0))
    }

    pub fn mean_effects(&self) -> [f64; FACTORS] {
        self.effects.map(|sum| sum / self.words.max(1.0))
    }
}

impl Scorer {
    /// A head's section holds its typical score, each factor's part in it, and its weights.
    pub fn read(file: &ModelFile, scale: Scale) -> Result<Self, ModelError> {
        let known_at = |age| Acquisition::at_age(age).level(USUAL_FAMILIARITY);
        let mut scorer = Self {
            scale,
            effects: vec![[Lanes::default(); 256]; CUES.len()],
            typical: Default::default(),
            centres: Default::default(),
            words: WordTable::read(file)?,
            steps: read_array(file, "word-steps")?.map(|step| step as f32),
            phrases: Phrases::read(file)?,
            cefr: CefrCuts::read(file)?,
            known_at: [known_at(0.0), known_at(1.0) - known_at(0.0)],
        };
        for (head, name) in HEADS.into_iter().enumerate() {
            let numbers: [f64; 1 + FACTORS + SEGMENTS] = read_array(file, name)?;
            let (centres, mut weights) = numbers[1..].split_at(FACTORS);
            scorer.typical[head] = numbers[0];
            scorer.centres.iter_mut().zip(centres).for_each(|(to, &from)| to[head] = from as f32);
            for (cue, effects) in CUES.iter().zip(&mut scorer.effects) {
                let own;
                (own, weights) = weights.split_at(cue.knots.len() - 1);
                for (value, effect) in (0..=u8::MAX).zip(effects) {
                    effect[head] = cue.covered(value).zip(own).map(|(x, &w)| x * w as f32).sum();
                }
            }
        }
        Ok(scorer)
    }

    pub fn measure(&self, passage: Passage<'_>) -> Sums {
        let mut sums = Sums::default();
        passage.prose_sentences().for_each(|at| sums += self.sentence(passage.document(), at));
        sums
    }

    pub fn sentence(&self, document: &Document<'_>, at: usize) -> Sums {
        let sentence = &document.sentences()[at];
        let effects = &self.effects[..CUES.len()];
        let (mut by_cue, mut scores) = ([Lanes::default(); WORD_CUES], [0_i64; WORD_SCORES.len()]);
        let scores_of = self.words.reader();
        let reading = cues::read(document, sentence, &self.phrases, |values, entry| {
            for cue in 0..WORD_CUES {
                add(&mut by_cue[cue], effects[cue][usize::from(values[cue])], 1.0);
            }
            let own = entry.map(&scores_of).unwrap_or_default();
            scores.iter_mut().zip(own).for_each(|(sum, score)| *sum += i64::from(score as i8));
        });

        let per_word = 1.0 / reading.words as f32;
        let mut by_factor = self.centres.map(|centre| centre.map(|part| -part));
        for (cue, sum) in CUES.iter().zip(by_cue) {
            add(&mut by_factor[cue.factor as usize], sum, per_word);
        }
        for (cue, value) in (WORD_CUES..).zip(reading.cues) {
            add(&mut by_factor[CUES[cue].factor as usize], effects[cue][usize::from(value)], 1.0);
        }
        for (((head, factor), sum), step) in WORD_SCORES.into_iter().zip(scores).zip(self.steps) {
            by_factor[factor as usize][head] += sum as f32 * step * per_word;
        }

        let form = Form::of(sentence, document);
        let head = if form == Form::Whole { SENTENCE } else { FRAGMENT };
        let mut effects = by_factor.map(|lanes| f64::from(lanes[head]));
        effects[Factor::Vocabulary as usize] += self.typical[head] - self.typical[SENTENCE];
        if self.scale == Scale::GRADES {
            self.heed_hardest_word(&mut effects, &reading, form);
        }
        // One sentence of jargon may reach the top of the scale, but cannot lift a text past it.
        let (typical, moved) = (self.typical[SENTENCE], effects.iter().sum::<f64>());
        let ceiling = self.scale.ceiling();
        let knee = (ceiling - CEILING_SOFTNESS * self.scale.length()).max(typical);
        let kept = match typical + moved > knee {
            true => (soft_ceiling(typical + moved, knee, ceiling) - typical) / moved,
            false => 1.0,
        };
        let weight = f64::from(reading.words);
        let cefr: f32 = by_factor.iter().map(|lanes| lanes[CEFR]).sum();
        Sums {
            words: weight,
            effects: effects.map(|effect| weight * kept * effect),
            cefr: weight * cefr::strain(self.typical[CEFR] + f64::from(cefr)),
        }
    }

    /// A mean over a few words says too much: beside prose, any run of nouns looks like a textbook.
    /// So a short sentence is little harder than its hardest word, and keywords are just as hard.
    fn heed_hardest_word(&self, effects: &mut [f64; FACTORS], reading: &Reading, form: Form) {
        let ([few, many], words) = (KEYWORDS, f64::from(reading.length()));
        let known_at = self.known_at[0] + self.known_at[1] * reading.latest_age().max(EARLIEST_AGE);
        let hardest = known_at - self.typical[SENTENCE];
        let share = ((many - words) / (many - few)).min(1.0);
        if form == Form::Unfinished && share > 0.0 {
            effects.iter_mut().for_each(|effect| *effect *= 1.0 - share);
            effects[Factor::Vocabulary as usize] += share * hardest;
        }
        let excess = effects.iter().sum::<f64>() - (hardest + GRADES_PER_WORD * (words - 1.0));
        effects[Factor::Vocabulary as usize] -= excess.max(0.0);
    }

    pub fn score(&self, sums: &Sums) -> Score {
        let raw = self.typical[SENTENCE] + sums.effects.iter().sum::<f64>() / sums.words.max(1.0);
        let grade = self.onto_scale(raw);
        let in_grades = (self.scale == Scale::GRADES).then_some(grade);
        Score { raw, grade, cefr: self.cefr.map(|cuts| cuts.level(sums.cefr_score(), in_grades)) }
    }

    pub fn reasons(&self, sums: &Sums) -> Vec<Reason> {
        let reasons = (Factor::ALL.into_iter().zip(sums.mean_effects()))
            .filter(|&(factor, _)| factor != Factor::NewWords)
            .map(|(factor, grades)| Reason { factor, grades });
        scaled_reasons(reasons.collect(), self.typical[SENTENCE], |raw| self.onto_scale(raw))
    }

    fn onto_scale(&self, raw: f64) -> f64 {
        floored(raw, self.scale).min(self.scale.ceiling())
    }
}

/// The level of a raw score. The easiest texts keep their order, just above the lowest level.
pub(super) fn floored(raw: f64, scale: Scale) -> f64 {
    soft_floor(raw, scale.lowest(), FLOOR_SOFTNESS * scale.length())
}

/// The raw score that [`floored`] takes to `level`, or nearly to it at the foot of the scale.
#[cfg(feature = "train")]
pub(super) fn unfloored(level: f64, scale: Scale) -> f64 {
    let softness = FLOOR_SOFTNESS * scale.length();
    let above = ((level - scale.lowest()) / softness).max(0.2);
    scale.lowest() + softness * (above + (-(-above).exp_m1()).ln())
}

#[inline]
fn add(sums: &mut Lanes, more: Lanes, times: f32) {
    *sums = std::array::from_fn(|lane| sums[lane] + times * more[lane]);
}
