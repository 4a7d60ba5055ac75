//! Prints the nanoseconds that a new process takes to grade its argument.

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let text = std::env::args().nth(1).unwrap_or_default();
    let start = Instant::now();
    black_box(edu_text::readability::assess(&text).ok());
    println!("{}", start.elapsed().as_nanos());
}
