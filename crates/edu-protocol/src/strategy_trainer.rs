//! Fits the default method's weights to coded responses.

use edu_text_core::OutOfRange;
use edu_text_core::model::{Card, ModelFile};

use crate::align::Alignment;
use crate::screen::Response;
use crate::weights::{Example, fit_logistic, section};
use crate::{Error, Strategy, StrategyModel, Text};

const PENALTY: f64 = 0.3;

/// Learns a [`StrategyModel`] from a few hundred coded responses. For fewer, fit only the cut
/// points, with [`Calibration`](crate::Calibration).
///
/// ```
/// use edu_protocol::{StrategyTrainer, Text};
/// use edu_text_core::model::Card;
///
/// let text = Text::new("Owls hunt mice. They fly at night. Soft feathers muffle their wings.")?;
/// let mut trainer = StrategyTrainer::default();
/// trainer.add(&text, 2, "soft wings help to hunt mice at night", [1, 1, 2, 0])?;
/// trainer.add(&text, 2, "feathers are like quiet slippers", [1, 0, 0, 2])?;
/// let model = trainer.train(&Card::named("Owls"))?;
/// assert!(text.assess_with(2, "it can hunt the mice", &model)?.distal_bridge.score > 0.5);
/// # Ok::<(), edu_protocol::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StrategyTrainer([Vec<Example>; 4]);

impl StrategyTrainer {
    /// Adds a response to sentence `target`, with its code from 0 to 2 for each of [`Strategy::ALL`].
    /// Add some sentences on other subjects too, with codes of 0.
    ///
    /// # Errors
    ///
    /// If a code is over 2, `target` is past the last sentence, or the response is too long.
    pub fn add(
        &mut self,
        text: &Text,
        target: usize,
        response: &str,
        codes: [u8; 4],
    ) -> Result<(), Error> {
        OutOfRange::unless(codes.iter().all(|&code| code <= 2), "a code", "0, 1 or 2")?;
        text.0.sentence(target)?;
        let response = Response::read(&text.0, target, response)?;
        let measures = Alignment::new(&text.0, target, &response)?.measures();
        let mut add = |strategy: usize, features: &[f32]| {
            let features = features.iter().copied().map(f64::from).collect();
            self.0[strategy].push(Example {
                features,
                target: f64::from(codes[strategy]) / 2.0,
                weight: 1.0,
            });
        };
        measures.paraphrase.iter().for_each(|features| add(0, features));
        for (strategy, features) in (1..).zip(&measures.bridges) {
            features.iter().for_each(|features| add(strategy, features));
        }
        // The code is taken to be for the sentence with the most new words.
        let fullest = measures.comments.iter().max_by_key(|comment| comment.evidence.len());
        fullest.iter().for_each(|comment| add(3, &comment.measures));
        Ok(())
    }

    /// Fits the weights.
    ///
    /// # Errors
    ///
    /// Unless each strategy has responses that show it.
    pub fn train(&self, card: &Card) -> Result<StrategyModel, Error> {
        let too_few = || Error::TooLittleData("each strategy needs responses that show it");
        let fit = |examples: &Vec<Example>| fit_logistic(examples, PENALTY).map(section);
        let fitted: Vec<_> = self.0.iter().map(fit).collect::<Option<_>>().ok_or_else(too_few)?;
        let sections =
            Strategy::ALL.map(|strategy| (strategy.name(), &fitted[strategy as usize][..]));
        StrategyModel::from_file(ModelFile::write(StrategyModel::FORMAT, card, &sections))
            .map_err(|_| too_few())
    }
}
