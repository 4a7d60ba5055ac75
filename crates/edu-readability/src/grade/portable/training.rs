use edu_text_core::model::{Card, WordTable};
use edu_text_core::support::regression::{Example, fit_logistic};
use edu_text_core::support::ridge::Ridge;
use edu_text_core::support::statistics::dot;
use edu_text_core::{Document, English, Language, Passage};

use super::{FEATURES, SECTION, features, onto_scale};
use crate::curve::{Curve, Deviation};
use crate::grade::Calibration;
use crate::grade::scorer::unfloored;
use crate::linear::Linear;
use crate::stored::{number_bytes, write_model};
use crate::training::rows::{Row, add_centred, variances};
use crate::training::statistics::{mean, root_mean_square, spread};
use crate::training::{HeldOut, ONE_LEVEL, check_count, check_level, deviation};
use crate::{Error, GradeModel, LabelledText, Scale, TextPair};

type Features = [f64; FEATURES];

const PENALTY: f64 = 0.02;
/// How much the pairs count, against 1 for the English texts: the language's own, and all others.
const OWN_PAIRS: f64 = 10.0;
const OTHER_PAIRS: f64 = 4.0;
const PAIR_ROUNDS: usize = 6;
/// Each ranked text is compared with this many others.
const PARTNERS: usize = 5;
const RANKED_GAP: f64 = 2.0;
/// The deviation of the English labels, by grade. The interval allows for it twice, since nothing
/// shows how well English grades fit the schools of another language.
const LABEL_ERROR: [[f64; 2]; 2] = [[1.0, 0.6], [6.0, 1.7]];

/// One text in English and in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// The text in English.
    pub english: String,
    /// The same in the other language.
    pub text: String,
}

/// Trains a [`GradeModel`] for a language that has no texts labelled with school grades. If you
/// have such texts, use a [`GradeTrainer`](crate::GradeTrainer).
///
/// English texts give the scale. Easier and harder texts in any languages shape the weights, with
/// the language's own counting most. Translations then put its scores on the English scale.
///
/// ```
/// # #[cfg(feature = "dutch")] {
/// use edu_readability::LabelledText;
/// use edu_readability::languages::{LanguagePack, TransferTrainer, Translation};
///
/// let texts = [
///     ("I see a cat. It is big.", "Ik zie een kat. Hij is groot.", 1.0),
///     ("Cats hunt small animals at night.", "Katten jagen in de nacht op kleine dieren.", 3.0),
///     ("Domestication altered their physiology.", "De domesticatie veranderde hun fysiologie.", 9.0),
/// ];
/// let graded = texts.repeat(4).into_iter().map(|(text, _, grade)| LabelledText::new(text, grade));
/// let translations = texts.map(|it| Translation { english: it.0.into(), text: it.1.into() });
/// let trainer = TransferTrainer::new(&Vec::from_iter(graded))?;
/// let model = trainer.train(LanguagePack::dutch(), &translations, &Default::default())?;
/// assert_eq!(model.language(), "nl");
/// # }
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TransferTrainer {
    /// The features, grade and words of each English text.
    english: Vec<(Features, f64, usize)>,
    corpora: Vec<Pairs>,
}

#[derive(Clone, Debug)]
struct Pairs {
    language: &'static str,
    /// The harder text's features less the easier one's, and the least gap between their grades.
    differences: Vec<(Features, f64)>,
}

/// The features and words of a text, if it is in the language.
fn measure(text: &str, language: &dyn Language) -> Result<Option<(Features, usize)>, Error> {
    let document = Document::with_language(text, language)?;
    let passage = Passage::from(&document);
    Ok(passage.check_language().is_ok().then(|| (features(passage), passage.prose_word_count())))
}

fn difference(harder: Features, easier: Features) -> Features {
    std::array::from_fn(|at| harder[at] - easier[at])
}

impl TransferTrainer {
    /// Starts from English texts that are labelled with school grades.
    ///
    /// # Errors
    ///
    /// If there are fewer than 10, one is too long, or a level is not finite.
    pub fn new(english: &[LabelledText]) -> Result<Self, Error> {
        let mut measured = Vec::new();
        for LabelledText { text, level, .. } in english {
            let (level, found) = (check_level(*level)?, measure(text, English::embedded())?);
            measured.extend(found.map(|(features, words)| (features, level, words)));
        }
        check_count(measured.len())?;
        Ok(Self { english: measured, corpora: Vec::new() })
    }

    /// Adds a corpus of pairs, whose gaps are in grades. Its size plays no part in its weight.
    ///
    /// # Errors
    ///
    /// If a text is too long, or a gap is not finite.
    pub fn add_pairs(&mut self, language: &dyn Language, pairs: &[TextPair]) -> Result<(), Error> {
        let mut differences = Vec::new();
        for TextPair { easier, harder, gap } in pairs {
            let (gap, both) =
                (check_level(*gap)?, measure(harder, language)?.zip(measure(easier, language)?));
            differences.extend(both.map(|(harder, easier)| (difference(harder.0, easier.0), gap)));
        }
        self.corpora.push(Pairs { language: language.code(), differences });
        Ok(())
    }

    /// Adds a corpus whose levels give only the order of its texts.
    ///
    /// # Errors
    ///
    /// If a text is too long, or a level is not finite.
    pub fn add_ranked_texts(
        &mut self,
        language: &dyn Language,
        texts: &[LabelledText],
    ) -> Result<(), Error> {
        let mut measured = Vec::new();
        for LabelledText { text, level, .. } in texts {
            let level = check_level(*level)?;
            measured.extend(measure(text, language)?.map(|(features, _)| (features, level)));
        }
        let mut differences = Vec::new();
        for partner in 1..=PARTNERS {
            let others =
                measured.iter().cycle().skip(measured.len() * partner / (2 * PARTNERS + 1));
            for (a, b) in measured.iter().zip(others).filter(|(a, b)| a.1 != b.1) {
                let (harder, easier) = if a.1 > b.1 { (a.0, b.0) } else { (b.0, a.0) };
                differences.push((difference(harder, easier), RANKED_GAP));
            }
        }
        self.corpora.push(Pairs { language: language.code(), differences });
        Ok(())
    }

    /// Trains the model of one language. The translations should run from easy to hard.
    ///
    /// # Errors
    ///
    /// If the English texts all have one grade, or fewer than three translations can be read.
    pub fn train(
        &self,
        language: &dyn Language,
        translations: &[Translation],
        card: &Card,
    ) -> Result<GradeModel, Error> {
        let rows: Vec<Row> = (self.english.iter())
            .map(|(features, grade, _)| (&features[..], unfloored(*grade, Scale::GRADES)))
            .collect();
        let weights = self.weights(&rows, language.code()).ok_or(ONE_LEVEL)?;
        let weighted = Vec::from_iter(rows.iter().map(|&row| (row, 1.0)));
        let english = Calibration::WholeScale.fit(weights, &weighted);
        let (head, misfit) = align(&english, language, translations)?;

        let guess = |&(features, level, words): &(Features, f64, usize)| HeldOut {
            words,
            guess: onto_scale(english.score(features)),
            level: level.max(1.0),
        };
        let guesses = Vec::from_iter(self.english.iter().map(guess));
        let unknown =
            LABEL_ERROR.map(|[grade, it]| [grade, (2.0 * it * it + misfit * misfit).sqrt()]);
        let measured = deviation(&guesses, guesses.len(), Scale::GRADES);
        let mut sections =
            Deviation { of_labels: Curve::new(unknown.into()), ..measured }.sections();
        sections.push(("pairs", number_bytes([self.odds_per_step(&head)])));
        sections.push((SECTION, head.bytes()));

        let mut card = card.clone();
        card.scores.insert("RMSE between a text and its translation".into(), misfit);
        let no_words = WordTable::new([("", [0]); 0]);
        let file =
            write_model(GradeModel::FORMAT, &card, language, Scale::GRADES, &no_words, sections);
        GradeModel::from_file(file).or(Err(ONE_LEVEL))
    }

    /// Ridge regression on the English texts, with a squared hinge loss on the pairs. No weight is
    /// negative, so the grade rises with every feature.
    fn weights(&self, rows: &[Row<'_>], language: &str) -> Option<Vec<f64>> {
        let mut texts = Ridge::new(FEATURES);
        add_centred(&mut texts, rows, 1.0);
        let (variances, mut weights) = (variances(rows, |_| 1e-4), vec![0.0; FEATURES]);
        let own = self.corpora.iter().filter(|it| it.language == language).count();
        for _ in 0..PAIR_ROUNDS {
            let mut ridge = texts.clone();
            for Pairs { language: code, differences } in &self.corpora {
                let share = match *code == language {
                    true => OWN_PAIRS / own as f64,
                    false => OTHER_PAIRS / (self.corpora.len() - own) as f64,
                };
                for (difference, gap) in
                    differences.iter().filter(|it| dot(&weights, &it.0) <= it.1)
                {
                    ridge.add(difference, *gap, share / differences.len() as f64);
                }
            }
            weights = ridge.solve_with_nonnegative(FEATURES, |at| PENALTY * variances[at])?;
        }
        Some(weights)
    }

    fn odds_per_step(&self, head: &Linear) -> f64 {
        let pairs = self.corpora.iter().flat_map(|corpus| &corpus.differences);
        let example = |(difference, _): &(Features, f64)| Example {
            features: vec![dot(&head.weights, difference)],
            target: 1.0,
            weight: 1.0,
        };
        fit_logistic(pairs.map(example), |_| 1.0).map_or(0.5, |slope| slope[0])
    }
}

/// Shifts and stretches the English head, so that the translations get the mean and spread of their
/// originals. With it comes the root mean squared difference that is left, in grades.
fn align(
    english: &Linear,
    language: &dyn Language,
    translations: &[Translation],
) -> Result<(Linear, f64), Error> {
    let (mut originals, mut translated) = (Vec::new(), Vec::new());
    for Translation { english: original, text } in translations {
        if let Some((a, b)) = measure(original, English::embedded())?.zip(measure(text, language)?)
        {
            originals.push(a.0);
            translated.push(b.0);
        }
    }
    if originals.len() < 3 {
        return Err(Error::TooLittleData("training needs at least 3 translations"));
    }
    let scores =
        |head: &Linear, texts: &[Features]| Vec::from_iter(texts.iter().map(|&it| head.score(it)));
    let (wanted, found) = (scores(english, &originals), scores(english, &translated));
    let stretch = spread(&wanted) / spread(&found);
    // Reasons are measured from an average text of the language, and not from an English one.
    let shift = |at: usize| {
        mean(&Vec::from_iter(translated.iter().zip(&originals).map(|(b, a)| b[at] - a[at])))
    };
    let mut head = Linear {
        typical: 0.0,
        weights: english.weights.iter().map(|weight| stretch * weight).collect(),
        means: english.means.iter().enumerate().map(|(at, mean)| mean + shift(at)).collect(),
    };
    head.typical = mean(&wanted) - mean(&scores(&head, &translated));
    let errors = scores(&head, &translated)
        .into_iter()
        .zip(wanted)
        .map(|(a, b)| onto_scale(a) - onto_scale(b));
    Ok((head, root_mean_square(errors)))
}
