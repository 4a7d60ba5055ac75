//! The project's own graded candidates, which teach the ranker what a reader would print.

use anyhow::{Context, Result};
use edu_text_core::support::fingerprint;
use rustc_hash::FxHashMap;

const GRADES: &str = include_str!("grades.txt");
const TEXTS: &str = include_str!("texts.txt");
/// What the best of a section's candidates gets besides its grade.
const BEST: f32 = 0.15;

/// The ratings of one section's candidates.
pub struct Ratings(FxHashMap<u32, f32>);

impl Ratings {
    pub fn of(&self, title: &str) -> Option<f32> {
        self.0.get(&(fingerprint(title) as u32 & 0xff_ffff)).copied()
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
        let (id, entries) = line.split_once('\t')?;
        Some((id, Ratings(entries.split(' ').map(rating).collect::<Option<_>>()?)))
    };
    lines(GRADES).map(|line| section(line).with_context(|| format!("bad grades: {line}"))).collect()
}

/// The id and text of each of our own sections.
pub fn texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(TEXTS).filter_map(|line| line.split_once('\t'))
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
