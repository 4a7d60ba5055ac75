//! Measures of agreement.

pub use edu_text_core::support::statistics::{mean, pearson};

/// The share of `outcomes` that are true.
pub fn share(outcomes: impl IntoIterator<Item = bool>) -> f64 {
    mean(outcomes.into_iter().map(f64::from))
}

pub fn spearman(xs: &[f64], ys: &[f64]) -> f64 {
    pearson(&ranks(xs), &ranks(ys))
}

/// Tied values share their mean rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
    };
    values.iter().map(|value| rank(value) as f64 / 2.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spearman_gives_ties_their_mean_rank() {
        // The ranks are 1, 2.5, 2.5, 4 and 1, 2, 3, 4.
        let found = spearman(&[1.0, 5.0, 5.0, 90.0], &[1.0, 2.0, 3.0, 4.0]);
        assert!((found - 4.5 / (4.5_f64 * 5.0).sqrt()).abs() < 1e-12);
    }
}
