/// A function made of straight lines between knots, and level beyond them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve(Vec<[f64; 2]>);

impl Curve {
    /// `None` unless there is a knot and they do not fall in x.
    pub fn new(knots: Vec<[f64; 2]>) -> Option<Self> {
        (!knots.is_empty() && knots.is_sorted_by(|a, b| a[0] <= b[0])).then_some(Self(knots))
    }

    pub fn from_numbers(numbers: &[f64]) -> Option<Self> {
        Self::new(numbers.as_chunks().0.to_vec())
    }

    #[cfg(feature = "train")]
    pub fn numbers(&self) -> impl Iterator<Item = f64> + '_ {
        self.0.iter().flatten().copied()
    }

    pub fn at(&self, x: f64) -> f64 {
        let above = self.0.partition_point(|knot| knot[0] <= x);
        let [x0, y0] = self.0[above.saturating_sub(1)];
        let [x1, y1] = self.0[above.min(self.0.len() - 1)];
        if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y0 }
    }
}
