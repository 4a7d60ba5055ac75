pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

pub(crate) fn covariance(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    let products = xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean));
    products.sum::<f64>() / xs.len().max(1) as f64
}

/// The standard deviation, kept above zero.
pub(crate) fn spread(values: &[f64]) -> f64 {
    covariance(values, values).sqrt().max(1e-9)
}

pub(crate) fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).or(values.last()).copied().unwrap_or(0.0)
}

pub(crate) fn root_mean_square(errors: impl Iterator<Item = f64>) -> f64 {
    mean(&errors.map(|error| error * error).collect::<Vec<_>>()).sqrt()
}
