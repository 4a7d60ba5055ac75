//! Groups words that have like neighbours, by k-means on the unit sphere.

use ndarray::{Array2, ArrayView2, Axis};

const ROUNDS: usize = 10;
/// Only the commonest words shape the clusters. The rest join the nearest.
const SHAPING_WORDS: usize = 15_000;

/// The cluster of each row, below `count`. Rows are in order of frequency and of equal length.
pub(super) fn cluster(vectors: ArrayView2<'_, f32>, count: usize) -> Vec<usize> {
    let shaping = vectors.split_at(Axis(0), vectors.nrows().min(SHAPING_WORDS)).0;
    if shaping.nrows() <= count {
        return (0..vectors.nrows()).collect();
    }
    // The seeds are spread over the ranks, more thickly among common words.
    let spare = (shaping.nrows() - count) as f64;
    let seeds: Vec<usize> =
        (0..count).map(|i| i + (spare * (i as f64 / count as f64).powi(3)) as usize).collect();
    let mut centres = shaping.select(Axis(0), &seeds);
    for _ in 0..ROUNDS {
        let mut sums = &centres * 1e-3;
        for (vector, nearest) in shaping.rows().into_iter().zip(nearest(shaping, &centres)) {
            sums.row_mut(nearest).scaled_add(1.0, &vector);
        }
        for mut sum in sums.rows_mut() {
            sum /= sum.dot(&sum).sqrt().max(1e-9);
        }
        centres = sums;
    }
    nearest(vectors, &centres)
}

fn nearest(vectors: ArrayView2<'_, f32>, centres: &Array2<f32>) -> Vec<usize> {
    let mut found = Vec::with_capacity(vectors.nrows());
    for batch in vectors.axis_chunks_iter(Axis(0), 4096) {
        for similarity in batch.dot(&centres.t()).rows() {
            found.extend(
                similarity.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).map(|(i, _)| i),
            );
        }
    }
    found
}
