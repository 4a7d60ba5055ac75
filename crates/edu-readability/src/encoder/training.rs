use edu_lm::Embeddings;
use edu_text_core::English;
use edu_text_core::model::ModelFile;
use edu_text_core::support::ridge::Ridge;

use super::{EncoderModel, PROBE, encode, inputs};
use crate::curve::Deviation;
use crate::linear::{Linear, onto_scale};
use crate::stored::number_bytes;
use crate::training::rows::{PENALTIES, Row, add_centred, means, variances};
use crate::training::statistics::{mean, root_mean_square};
use crate::training::word_counts::Library;
use crate::training::{HELD_OUT_ERROR, HeldOut, ONE_LEVEL, deviation};
use crate::{Error, GradeModel, LabelledText, Passage, ReadabilityModel};

/// The vector's features are penalised this many times as much as the others.
const VECTOR_PENALTIES: [f64; 3] = [1.0, 5.0, 25.0];

impl<'e> EncoderModel<'e> {
    /// Trains a correction to `base` from the vectors that `encoder` gives for whole texts. Train
    /// `base` first, on texts labelled on the same scale. `progress` is called after each text.
    ///
    /// # Errors
    ///
    /// If the texts are too few or all of one level, or the encoder fails.
    pub fn train(
        base: GradeModel,
        encoder: &'e dyn Embeddings,
        texts: &[LabelledText],
        mut progress: impl FnMut(),
    ) -> Result<Self, Error> {
        let (library, scale) = (Library::new(texts, English::embedded())?, base.scale());
        let mut measured = Vec::new();
        for text in &library.texts {
            let passage = (&text.document).into();
            measured.push(inputs(&base, base.estimate(passage)?.grade, passage, encoder)?);
            progress();
        }
        let kept = |held_out: Option<usize>| -> Vec<Row> {
            let all =
                measured.iter().zip(&library.texts).filter(|(_, text)| Some(text.fold) != held_out);
            all.map(|(inputs, text)| (&inputs[..], text.level)).collect()
        };
        let own = 1 + base.feature_count();
        let folds: Vec<Regression> =
            (0..library.folds).map(|fold| Regression::new(&kept(Some(fold)), own)).collect();

        let trial = |penalties: [f64; 2]| {
            let heads: Vec<Linear> =
                folds.iter().map(|fold| fold.solve(penalties)).collect::<Option<_>>()?;
            let guesses = measured.iter().zip(&library.texts).map(|(inputs, text)| HeldOut {
                words: Passage::from(&text.document).prose_word_count(),
                guess: onto_scale(heads[text.fold].score(inputs.iter().copied()), scale),
                level: text.level,
            });
            let guesses: Vec<HeldOut> = guesses.collect();
            Some((
                root_mean_square(guesses.iter().map(|each| each.guess - each.level)),
                penalties,
                guesses,
            ))
        };
        let choices = PENALTIES
            .iter()
            .flat_map(|&penalty| VECTOR_PENALTIES.map(|times| [penalty, times * penalty]));
        let best = choices.filter_map(trial).min_by(|a, b| a.0.total_cmp(&b.0));
        let (error, penalties, guesses) = best.ok_or(ONE_LEVEL)?;
        let head = Regression::new(&kept(None), own).solve(penalties).ok_or(ONE_LEVEL)?;

        // Only whole texts were encoded, so the base model says how the error grows on short ones.
        let words =
            mean(&guesses.iter().map(|each| each.words as f64).collect::<Vec<_>>()) as usize;
        let base_deviation = Deviation { of_labels: None, ..Deviation::read(base.file())? };
        let narrowing = deviation(&guesses, library.sources, scale).at(words, head.typical)
            / base_deviation.at(words, head.typical);
        let deviation =
            Deviation { by_length: base_deviation.by_length.times(narrowing), ..base_deviation }
                .sections();

        let mut card = base.file().card().unwrap_or_default();
        card.scores.insert(HELD_OUT_ERROR.into(), error);
        let sections = [
            ("base", base.file().as_bytes()),
            ("head", &head.bytes()),
            ("probe", &number_bytes(encode(encoder, PROBE)?)),
            (deviation[0].0, &deviation[0].1),
            (deviation[1].0, &deviation[1].1),
        ];
        Self::from_file(ModelFile::write(Self::FORMAT, &card, &sections), encoder)
            .map_err(Error::from)
    }
}

struct Regression {
    ridge: Ridge,
    means: Vec<f64>,
    variances: Vec<f64>,
    mean_level: f64,
    /// How many of the features come before the vector.
    own_features: usize,
}

impl Regression {
    fn new(rows: &[Row<'_>], own_features: usize) -> Self {
        let variances = variances(rows, |i| if i < own_features { 1e-4 } else { 1e-7 });
        let mut ridge = Ridge::new(variances.len());
        add_centred(&mut ridge, rows, 1.0);
        Self {
            ridge,
            means: means(rows),
            variances,
            own_features,
            mean_level: mean(&rows.iter().map(|row| row.1).collect::<Vec<_>>()),
        }
    }

    fn solve(&self, [own, vector]: [f64; 2]) -> Option<Linear> {
        let weights = self
            .ridge
            .solve(|i| self.variances[i] * if i < self.own_features { own } else { vector })?;
        Some(Linear { typical: self.mean_level, weights, means: self.means.clone() })
    }
}
