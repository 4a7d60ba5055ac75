//! Fits the answer model to graded answers.

use edu_text_core::OutOfRange;
use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::ridge::Ridge;
use edu_text_core::support::statistics::{covariance, mean, pearson};

use crate::answer::model::Measured;
use crate::answer::pair::FEATURES;
use crate::weights::{Example, fit_logistic, section};
use crate::{AnswerModel, Error, Question};

const LEAST_ANSWERS: usize = 20;
/// How much of each question's mean is taken from its answers. Questions differ in how strictly
/// they are marked, which no feature can tell.
const CENTRING: f64 = 0.8;
/// The ridge penalty on standardised features, for each answer.
const PENALTY: f64 = 0.1;
/// Each round chooses every answer's reference by the weights of the last.
const ROUNDS: usize = 3;
const FOLDS: usize = 5;

/// The measures, and then the default score.
type Row = [f64; FEATURES + 1];

#[derive(Clone, Debug)]
struct Answer {
    /// Against each reference.
    measured: Vec<Measured>,
    grade: f64,
}

/// Pearson's correlation of grades with scores, on answers that were held out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeldOut {
    /// For a model of the other answers, unless they are too few.
    pub own: Option<f64>,
    /// For the embedded models.
    pub embedded: f64,
}

/// Learns from answers that people graded, on any one scale.
///
/// ```
/// use edu_protocol::{AnswerTrainer, Question};
/// use edu_text_core::model::Card;
///
/// let question = Question::new("What do plants need?", &["Light and water."])?;
/// let mut trainer = AnswerTrainer::default();
/// trainer.add(&question, [("water and light", 5.0), ("water", 3.0), ("music", 0.0)].repeat(7))?;
/// let question = question.with_model(&trainer.train(&Card::named("Year 3"))?);
/// assert!(question.compare("light and water")?.score > 0.8);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerTrainer {
    questions: Vec<Vec<Answer>>,
    is_quick: bool,
}

impl AnswerTrainer {
    /// A trainer that never runs the encoder, for a model that does not either.
    pub fn quick() -> Self {
        Self { is_quick: true, ..Self::default() }
    }

    /// Adds all the responses to one question, each with its grade.
    ///
    /// # Errors
    ///
    /// If a grade is not finite, or a response is too long.
    pub fn add<'r>(
        &mut self,
        question: &Question,
        graded: impl IntoIterator<Item = (&'r str, f64)>,
    ) -> Result<(), Error> {
        let mut answers = Vec::new();
        for (response, grade) in graded {
            OutOfRange::unless(grade.is_finite(), "a grade", "a number")?;
            let judged = question.judge(question.fits(response)?, self.is_quick)?;
            let measured: Vec<_> = judged.iter().map(Measured::new).collect();
            answers.extend((!measured.is_empty()).then_some(Answer { measured, grade }));
        }
        self.questions.push(answers);
        Ok(())
    }

    /// Fits a model, whose scores put the lowest grade at 0 and the highest at 1.
    ///
    /// # Errors
    ///
    /// Unless there are at least 20 answers, with different grades.
    pub fn train(&self, card: &Card) -> Result<AnswerModel, Error> {
        let answers = || self.questions.iter().flatten();
        let grades = || answers().map(|answer| answer.grade);
        let low = grades().fold(f64::INFINITY, f64::min);
        let span = grades().fold(f64::NEG_INFINITY, f64::max) - low;
        let too_few =
            || Error::TooLittleData("there must be at least 20 answers, with different grades");
        if answers().count() < LEAST_ANSWERS || !span.is_normal() {
            return Err(too_few());
        }
        let grades: Vec<_> = grades().map(|grade| (grade - low) / span).collect();

        let mut weights: Row = std::array::from_fn(|feature| f64::from(feature == 0));
        let chosen = |weights: &Row| -> Vec<Row> {
            let order = |a: &Row, b: &Row| product(a, weights).total_cmp(&product(b, weights));
            let best =
                |answer: &Answer| answer.measured.iter().map(|it| self.row(it)).max_by(order);
            answers().filter_map(best).collect()
        };
        for _ in 0..ROUNDS {
            weights = self.direction(&chosen(&weights), &grades).ok_or_else(too_few)?;
        }
        let example = |(row, &target): (&Row, &f64)| Example {
            features: vec![product(row, &weights)],
            target,
            weight: 1.0,
        };
        let examples: Vec<_> = chosen(&weights).iter().zip(&grades).map(example).collect();
        let link = fit_logistic(&examples, 0.01).ok_or_else(too_few)?;
        let (name, count) =
            if self.is_quick { ("weights", FEATURES) } else { ("with-meaning", FEATURES + 1) };
        let stored = section(weights[..count].iter().map(|it| it * link[0]).chain([link[1]]));
        let file = ModelFile::write(AnswerModel::FORMAT, card, &[(name, &stored)]);
        AnswerModel::from_file(file).map_err(|_| too_few())
    }

    /// Tests on each of five parts in turn. Those are whole questions, if there are five or more.
    pub fn held_out(&self) -> HeldOut {
        let is_by_question = self.questions.len() >= FOLDS;
        let (mut own, mut embedded, mut grades) = (Some(Vec::new()), Vec::new(), Vec::new());
        for fold in 0..FOLDS {
            let (mut rest, mut tested) = (Self { questions: Vec::new(), ..*self }, Vec::new());
            for (question, answers) in self.questions.iter().enumerate() {
                let is_out =
                    |at: usize| (question + if is_by_question { 0 } else { at }) % FOLDS == fold;
                let (out, kept): (Vec<_>, Vec<_>) =
                    answers.iter().enumerate().partition(|it| is_out(it.0));
                rest.questions.push(kept.into_iter().map(|(_, answer)| answer.clone()).collect());
                tested.extend(out.into_iter().map(|(_, answer)| answer));
            }
            let scores = |model: Option<&AnswerModel>| -> Vec<f64> {
                let score =
                    |it: &Measured| model.map_or(it.chances, |model| model.chances(it)).score();
                let best = |answer: &&Answer| answer.measured.iter().map(score).fold(0.0, f32::max);
                tested.iter().map(best).map(f64::from).collect()
            };
            let fitted = rest.train(&Card::default()).ok().map(|model| scores(Some(&model)));
            own = own.zip(fitted).map(|(own, fitted)| [own, fitted].concat());
            embedded.extend(scores(self.is_quick.then(AnswerModel::english)));
            grades.extend(tested.iter().map(|answer| answer.grade));
        }
        HeldOut {
            own: own.map(|own| pearson(&own, &grades)),
            embedded: pearson(&embedded, &grades),
        }
    }

    fn row(&self, measured: &Measured) -> Row {
        let mut row = measured.features().map(f64::from);
        row[FEATURES] *= f64::from(!self.is_quick);
        row
    }

    /// The weights that best order the answers to each question.
    fn direction(&self, rows: &[Row], grades: &[f64]) -> Option<Row> {
        let column = |feature: usize| rows.iter().map(|row| row[feature]).collect::<Vec<_>>();
        let columns: Vec<_> = (0..=FEATURES).map(column).collect();
        let centred: Vec<_> = columns.iter().map(|column| self.centred(column)).collect();
        let mut ridge = Ridge::new(columns.len());
        for (at, grade) in self.centred(grades).into_iter().enumerate() {
            let row: Row = std::array::from_fn(|feature| centred[feature][at]);
            ridge.add(&row, grade, 1.0);
        }
        let variance = |feature: usize| covariance(&columns[feature], &columns[feature]).max(1e-3);
        // The default score is known to be good, and is held back less than one measure is.
        let penalty = |feature: usize| if feature < FEATURES { PENALTY } else { PENALTY / 10.0 };
        ridge.solve(|at| penalty(at) * rows.len() as f64 * variance(at))?.try_into().ok()
    }

    fn centred(&self, values: &[f64]) -> Vec<f64> {
        let (overall, mut rest) = (mean(values.iter().copied()), values);
        let mut centred = Vec::with_capacity(values.len());
        for answers in &self.questions {
            let own = rest.split_off(..answers.len()).unwrap_or_default();
            let centre = overall + CENTRING * (mean(own.iter().copied()) - overall);
            centred.extend(own.iter().map(|value| value - centre));
        }
        centred
    }
}

fn product(row: &Row, weights: &Row) -> f64 {
    row.iter().zip(weights).map(|(x, weight)| x * weight).sum()
}
