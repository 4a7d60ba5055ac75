//! What an adapter should output for an example, and the loss if it does not.

use edu_text_core::OutOfRange;
use ndarray::{Array2, ArrayView2, aview1};

use crate::Error;
use crate::math::log_softmax;

/// The label of a training example. Implement it for a loss of your own, such as one over spans.
pub trait Target: Send + Sync {
    /// The loss of the [`outputs`](crate::Adapter::outputs), and its gradient, of the same shape.
    ///
    /// # Errors
    ///
    /// If the outputs do not suit the target.
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), Error>;
}

/// The number of the right output, from 0, under softmax cross-entropy. If the head does not pool,
/// the outputs of all the pieces compete, and are counted piece by piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(pub usize);

impl Target for Class {
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), Error> {
        OutOfRange::check("a class", self.0, 0..=outputs.len().saturating_sub(1))?;
        let logs = log_softmax(outputs.iter().copied().collect());
        let gradient = Array2::from_shape_fn(outputs.dim(), |(row, column)| {
            let at = row * outputs.ncols() + column;
            logs[at].exp() - f32::from(at == self.0)
        });
        Ok((logs.get(self.0).map_or(0.0, |log| -log), gradient))
    }
}

/// A value for each output, under mean squared error.
#[derive(Clone, Debug, PartialEq)]
pub struct Values(pub Vec<f32>);

impl Target for Values {
    fn loss(&self, outputs: ArrayView2<'_, f32>) -> Result<(f32, Array2<f32>), Error> {
        let values = aview1(&self.0).into_shape_with_order(outputs.dim());
        let errors =
            &outputs - &values.map_err(|_| OutOfRange::new("the values", "one for each output"))?;
        let count = errors.len() as f32;
        Ok((errors.pow2().sum() / count, errors * (2.0 / count)))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn gradients_are_the_slopes_of_the_losses() {
        let (outputs, nudge) = (array![[0.5, -1.0], [2.0, 0.0]], array![[0.0, 0.0], [0.01, 0.0]]);
        for target in [&Class(2) as &dyn Target, &Class(1), &Values(vec![1.0, 0.0, 0.5, 3.0])] {
            let loss = |outputs: Array2<f32>| target.loss(outputs.view()).unwrap();
            let slope = (loss(&outputs + &nudge).0 - loss(&outputs - &nudge).0) / 0.02;
            assert!((loss(outputs.clone()).1[[1, 0]] - slope).abs() < 2e-3);
        }
        assert!(Class(4).loss(outputs.view()).is_err());
        assert!(Values(vec![1.0]).loss(outputs.view()).is_err());
    }
}
