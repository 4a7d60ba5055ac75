use super::item::Freedom;
use super::features::Row;
#[derive(Clone, Copy)]
pub(super) struct Faults { risk: f32, oddness: f32 }
impl Faults {
    pub(super) fn of_margin(margin: f32) -> Self { Self { risk: (3.0 - margin).exp().min(1.0), oddness: 0.0 } }
    pub(super) fn is_safe(self) -> bool { self.risk < 0.1 }
    pub(super) fn is_tolerable(self, _: Freedom) -> bool { self.risk < 0.1 }
    pub(super) fn risk_alone(self) -> Self { self }
    pub(super) fn cost(self, w: f32) -> f32 { w * self.risk + self.oddness }
}
pub(super) struct Scores;
impl Scores {
    pub(super) fn english() -> Self { Self }
    pub(super) fn rate(&self, rows: &(Row, Vec<Row>), _: bool) -> (f32, Vec<Faults>) { (0.0, rows.1[1..].iter().map(|_| Faults { risk: 0.0, oddness: 0.0 }).collect()) }
}
