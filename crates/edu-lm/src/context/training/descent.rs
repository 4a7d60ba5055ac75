//! Maximises the likelihood of the hidden words with Adam.

use edu_lm_runtime::optimiser::Adam;
use ndarray::{Array1, Array2, ArrayView1, Axis, Slice};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Example;
use crate::context::Knowledge;
use crate::context::evidence::{VECTORS, setting_len};
use crate::context::weights::{MIXTURE_LEN, Mixture};
use crate::math::log_softmax;
use crate::ngram::UNKNOWN;

const BATCH: usize = 256;
const PASSES: usize = 3;

/// The projection is learned as a plain similarity to each vector of the setting, which takes few
/// examples, plus a full matrix that is pulled towards zero.
pub(super) fn fit(
    knowledge: &Knowledge,
    examples: &mut [Example],
    random: &mut ChaCha8Rng,
) -> (Mixture, Array2<f32>) {
    let dimensions = knowledge.vectors.table().dimensions();
    let mut mixture: [f32; MIXTURE_LEN] =
        zerocopy::transmute!(Mixture { ngrams: 1.0, ..Mixture::default() });
    let mut similarity = [0.0; VECTORS];
    let mut matrix = Array2::<f32>::zeros((dimensions, setting_len(dimensions)));
    let block = |slot: usize| Slice::from(slot * dimensions..(slot + 1) * dimensions);
    let projection = |matrix: &Array2<f32>, similarity: &[f32]| {
        let mut projection = matrix.clone();
        for (slot, &weight) in similarity.iter().enumerate() {
            projection.slice_axis_mut(Axis(1), block(slot)).diag_mut().mapv_inplace(|x| x + weight);
        }
        projection
    };

    let mut optimisers =
        [Adam::new(MIXTURE_LEN, 0.0), Adam::new(VECTORS, 0.0), Adam::new(matrix.len(), 0.1)];
    let steps = PASSES * examples.len().div_ceil(BATCH);
    for _ in 0..PASSES {
        examples.shuffle(random);
        for batch in examples.chunks(BATCH) {
            let settings: Vec<_> = batch.iter().map(|example| example.setting.view()).collect();
            let settings = ndarray::stack(Axis(0), &settings).expect("settings have one length");
            let mut directions = settings.dot(&projection(&matrix, &similarity).t());
            let mut mixture_gradient = Mixture::default();
            for (example, mut direction) in batch.iter().zip(directions.rows_mut()) {
                let gradient = gradients(
                    knowledge,
                    example,
                    &zerocopy::transmute!(mixture),
                    direction.view(),
                    &mut mixture_gradient,
                );
                direction.assign(&gradient);
            }
            let matrix_gradient = directions.t().dot(&settings);
            let similarity_gradient: [f32; VECTORS] = std::array::from_fn(|slot| {
                matrix_gradient.slice_axis(Axis(1), block(slot)).diag().sum()
            });
            let mixture_gradient: [f32; MIXTURE_LEN] = zerocopy::transmute!(mixture_gradient);

            let schedule = 1.0 - optimisers[0].steps() as f32 / steps as f32;
            optimisers[0].step(0.01 * schedule, &mut mixture, &mixture_gradient);
            optimisers[1].step(0.05 * schedule, &mut similarity, &similarity_gradient);
            let weights = matrix.as_slice_mut().expect("it is in row-major order");
            optimisers[2].step(0.01 * schedule, weights, &Vec::from_iter(matrix_gradient));
        }
    }
    (zerocopy::transmute!(mixture), projection(&matrix, &similarity))
}

/// Gives the gradient of one example's loss by `direction`, and adds that by the mixture to `sum`.
fn gradients(
    knowledge: &Knowledge,
    example: &Example,
    mixture: &Mixture,
    direction: ArrayView1<'_, f32>,
    sum: &mut Mixture,
) -> Array1<f32> {
    let (table, candidates) = (knowledge.vectors.table(), &example.candidates);
    let rarity = |place: usize| knowledge.rarities[candidates[place].id as usize];
    let row = |place: usize| knowledge.rows[candidates[place].id as usize];
    let is_unknown = |place: usize| f32::from(candidates[place].id == UNKNOWN);

    let fit = table.projector(direction);
    let mut scores: Vec<f32> = (candidates.iter().enumerate())
        .map(|(place, candidate)| {
            mixture.word(candidate.ngrams, rarity(place))
                + mixture.unknown * is_unknown(place)
                + fit.row(row(place))
                + candidate.stands_for
        })
        .collect();
    for (place, signs) in &example.seen {
        scores[*place] += mixture.sighting(signs, rarity(*place));
    }
    let mut errors: Vec<f32> = log_softmax(scores).into_iter().map(f32::exp).collect();
    errors[0] -= 1.0;

    let mut gradient = vec![0.0; direction.len()];
    for (place, &error) in errors.iter().enumerate() {
        table.add(row(place), error, &mut gradient);
        sum.ngrams += error * candidates[place].ngrams;
        sum.unknown += error * is_unknown(place);
        for (power, sum) in (0..).zip(&mut sum.rarity) {
            *sum += error * rarity(place).powi(power);
        }
    }
    for (place, signs) in &example.seen {
        for (power, sums) in (0..).zip(&mut sum.signs) {
            let factor = errors[*place] * rarity(*place).powi(power);
            sums.iter_mut().zip(signs).for_each(|(sum, sign)| *sum += factor * sign);
        }
    }
    gradient.into()
}
