//! Trains a judge on the chances that its rivals have.

use std::ops::Range;

use edu_text_core::model::{Card, Format, ModelFile};
use edu_text_core::support::statistics::logistic;
use ndarray::{Array2, ArrayView2};

use super::{AdapterOptions, AdapterTrainer, Target};
use crate::encoder::adapter::judge::{Case, SECTION};
use crate::{Adapter, Encoder, Error};

/// Keeps the gradient of a case of many labels near the length that it is clipped to.
const LABEL_WEIGHT: f32 = 0.02;

/// What one output of a [`Judge`](crate::Judge) should be for one rival.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    /// The rival's place in its case.
    pub rival: usize,
    /// The output.
    pub output: usize,
    /// From 0 to 1.
    pub wanted: f32,
    /// How many labels it counts as.
    pub weight: f32,
}

/// Is told the share of training that is done and a step's loss, and can make the file as it stands.
pub type Watcher<'p> = &'p mut dyn FnMut(f32, f32, &dyn Fn() -> Result<ModelFile, Error>);

/// Trains a [`Judge`](crate::Judge), under logistic loss.
#[derive(Debug)]
pub struct JudgeTrainer(AdapterTrainer);

impl JudgeTrainer {
    /// A trainer that runs at most `depth` of the embedded encoder's layers.
    ///
    /// # Errors
    ///
    /// If an option is outside its range.
    pub fn new(depth: usize, options: AdapterOptions) -> Result<Self, Error> {
        let encoder = Encoder::english().clone();
        let depth = depth.min(encoder.depth());
        let options = AdapterOptions { pooling: None, ..options };
        AdapterTrainer::new(&encoder.with_depth(depth)?, options).map(Self)
    }

    /// Adds a case and its labels.
    ///
    /// # Errors
    ///
    /// If a label is of no output.
    pub fn add(
        &mut self,
        Case { input, rivals, .. }: Case,
        labels: &[Chance],
    ) -> Result<(), Error> {
        let placed = |label: &Chance| Some((rivals.get(label.rival)?.clone(), *label));
        let labels = labels.iter().filter_map(placed).filter(|(rows, _)| !rows.is_empty());
        self.0.add(input, Chances(labels.collect()))
    }

    /// Trains, and gives a file of this format.
    ///
    /// # Errors
    ///
    /// If there are no cases.
    pub fn train(
        &self,
        format: Format,
        card: &Card,
        progress: Watcher<'_>,
    ) -> Result<ModelFile, Error> {
        let wrapped = |adapter: Adapter| {
            ModelFile::write(format, card, &[(SECTION, adapter.file().as_bytes())])
        };
        let adapter = self.0.train_with_progress(&Card::default(), |step| {
            let so_far = || step.adapter(&Card::default()).map(wrapped);
            progress(step.done as f32 / step.total as f32, step.loss, &so_far);
        });
        adapter.map(wrapped)
    }
}

/// Labels, each with the rows whose mean output is its log-odds.
struct Chances(Vec<(Range<usize>, Chance)>);

impl Target for Chances {
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), Error> {
        let (mut loss, mut gradient) = (0.0, Array2::zeros(outputs.dim()));
        for (rows, Chance { output, wanted, weight, .. }) in self.0.iter().cloned() {
            edu_text_core::OutOfRange::check("a label's output", output, 0..=outputs.ncols() - 1)?;
            let (count, weight) = (rows.len() as f32, LABEL_WEIGHT * weight);
            let odds = rows.clone().map(|row| outputs[[row, output]]).sum::<f32>() / count;
            loss += weight * (odds.max(0.0) + (-odds.abs()).exp().ln_1p() - wanted * odds);
            let slope = weight * (logistic(odds.into()) as f32 - wanted) / count;
            rows.for_each(|row| gradient[[row, output]] += slope);
        }
        Ok((loss, gradient))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let chances =
            Chances(vec![(0..2, Chance { rival: 0, output: 0, wanted: 0.3, weight: 50.0 })]);
        let (outputs, nudge) = (array![[0.5, -1.0], [2.0, 0.0]], array![[0.0, 0.0], [0.01, 0.0]]);
        let loss = |outputs: Array2<f32>| chances.loss(outputs.view()).unwrap();
        let slope = (loss(&outputs + &nudge).0 - loss(&outputs - &nudge).0) / 0.02;
        assert!(slope > 0.1 && (loss(outputs).1[[1, 0]] - slope).abs() < 2e-3);
    }
}
