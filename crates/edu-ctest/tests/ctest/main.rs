//! The crate as its users see it.

mod learners;
mod prediction;
mod rules;
mod targets;

use edu_ctest::CTest;

const HARBOUR: &str = include_str!("harbour.txt");
const ALMANAC: &str = include_str!("almanac.txt");

/// Each gap as "har|bour".
fn gaps(test: &CTest) -> String {
    let gaps = test.exercise.blanks().map(|(_, shown, hidden)| format!("{shown}|{hidden}"));
    gaps.collect::<Vec<_>>().join(" ")
}
