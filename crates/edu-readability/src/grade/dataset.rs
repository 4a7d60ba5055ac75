//! A trainer's corpora, measured and dealt into folds.

use edu_text_core::Language;

use super::examples::{Example, cut};
use super::{Emphasis, GradeTrainer};
use crate::labelled::{FEWEST_TEXTS, Folds, check_level};
use crate::{LabelledText, TrainError};

/// This many texts of one group and level are joined, to see how long texts fare.
const JOINED_TEXTS: usize = 5;

pub(super) struct MeasuredText {
    /// The whole text comes first.
    pub examples: Vec<Example>,
    pub level: f64,
    /// `None` if it is never held out.
    pub fold: Option<usize>,
}

pub(super) struct Corpus {
    pub texts: Vec<MeasuredText>,
    /// For each [`Form`](super::heads::Form).
    pub weights: [f64; 3],
}

pub(super) struct Pairs {
    /// The harder text's features less the easier one's, and the gap.
    pub differences: Vec<(Vec<f64>, f64)>,
    pub weights: [f64; 3],
}

pub(super) struct Dataset {
    pub corpora: Vec<Corpus>,
    pub pairs: Vec<Pairs>,
    pub folds: usize,
}

impl Dataset {
    pub fn measure(trainer: &GradeTrainer<'_>) -> Result<Self, TrainError> {
        let language = trainer.language;
        let mut folds = Folds::new(trainer.on_scale.iter().flat_map(|(texts, _)| *texts));
        let mut corpora = Vec::new();
        for (texts, emphasis) in &trainer.on_scale {
            let texts = measure_texts(texts, language, Some(&mut folds))?;
            corpora.push(Corpus { texts, weights: weights(emphasis)? });
        }
        let found = corpora.iter().map(|corpus| corpus.texts.len()).sum();
        if found < FEWEST_TEXTS {
            return Err(TrainError::TooFewTexts { needed: FEWEST_TEXTS, found });
        }
        for (texts, emphasis) in &trainer.ranked {
            corpora.push(Corpus {
                texts: measure_texts(texts, language, None)?,
                weights: weights(emphasis)?,
            });
        }

        let mut all_pairs = Vec::new();
        for (pairs, emphasis) in &trainer.pairs {
            let mut differences = Vec::new();
            for pair in *pairs {
                let easier = Example::whole(&pair.easier, language)?;
                if let Some((easier, harder)) = easier.zip(Example::whole(&pair.harder, language)?)
                {
                    let difference =
                        harder.features.iter().zip(easier.features).map(|(h, e)| h - e);
                    differences.push((difference.collect(), check_level(pair.gap)?));
                }
            }
            all_pairs.push(Pairs { differences, weights: weights(emphasis)? });
        }
        Ok(Self { corpora, pairs: all_pairs, folds: folds.count() })
    }

    /// The texts labelled on the model's scale.
    pub fn on_scale(&self) -> impl Iterator<Item = &MeasuredText> + Clone {
        self.corpora.iter().flat_map(|corpus| &corpus.texts).filter(|text| text.fold.is_some())
    }
}

fn measure_texts<'t>(
    texts: &'t [LabelledText],
    language: &dyn Language,
    mut folds: Option<&mut Folds<'t>>,
) -> Result<Vec<MeasuredText>, TrainError> {
    let mut measured = Vec::new();
    for run in texts.chunk_by(|a, b| a.group.is_some() && a.group == b.group && a.level == b.level)
    {
        for batch in run.chunks(JOINED_TEXTS) {
            for (i, text) in batch.iter().enumerate() {
                let level = check_level(text.level)?;
                let mut examples = cut(&text.text, language)?;
                if examples.is_empty() {
                    continue;
                }
                if i + 1 == JOINED_TEXTS && folds.is_some() {
                    let joined: Vec<&str> = batch.iter().map(|text| text.text.as_str()).collect();
                    examples.extend(Example::whole(&joined.join("\n\n"), language).ok().flatten());
                }
                let fold = folds.as_mut().map(|folds| folds.next(text));
                measured.push(MeasuredText { examples, level, fold });
            }
        }
    }
    Ok(measured)
}

fn weights(emphasis: &Emphasis) -> Result<[f64; 3], TrainError> {
    let weights = [emphasis.passage, emphasis.fragment, emphasis.sentence];
    let is_usable = weights.iter().all(|weight| (0.0..=1e6).contains(weight));
    is_usable
        .then_some(weights)
        .ok_or(TrainError::BadOption { option: "emphasis", range: "from 0 to 1e6" })
}
