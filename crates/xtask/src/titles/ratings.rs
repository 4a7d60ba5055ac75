//! The project's own graded candidates, which teach the ranker and the judge what a reader would print.

use anyhow::{Context, Result};
use edu_text_core::support::fingerprint;
use rustc_hash::FxHashMap;

use crate::texts::lines;

const GRADES: &str = include_str!("grades.txt");
/// What the best of a section's candidates gets besides its grade.
const BEST: f32 = 0.15;

/// The ratings of one section's candidates.
pub struct Ratings {
    of_hash: FxHashMap<u32, f32>,
    /// The heading that its reader would give it.
    #[cfg_attr(not(feature = "transformer"), allow(dead_code))]
    pub heading: Option<&'static str>,
}

impl Ratings {
    pub fn of(&self, title: &str) -> Option<f32> {
        self.of_hash.get(&(fingerprint(title) as u32 & 0xff_ffff)).copied()
    }
}

/// The ratings, by their section's id.
pub fn read() -> Result<FxHashMap<&'static str, Ratings>> {
    let rating = |entry: &str| {
        let (hash, grade) = entry.split_at_checked(6)?;
        let value = match grade.trim_end_matches('*') {
            "P" => 1.0,
            "O" => 0.55,
            "W" => 0.0,
            "B" => -0.3,
            "M" => -0.6,
            _ => return None,
        };
        Some((u32::from_str_radix(hash, 16).ok()?, value + BEST * f32::from(grade.ends_with('*'))))
    };
    let section = |line: &'static str| {
        let mut fields = line.split('\t');
        let (id, entries) = (fields.next()?, fields.next()?);
        let of_hash = entries.split(' ').map(rating).collect::<Option<_>>()?;
        Some((id, Ratings { of_hash, heading: fields.next() }))
    };
    lines(GRADES).map(|line| section(line).with_context(|| format!("bad grades: {line}"))).collect()
}
