//! The inputs that the criterion benchmarks in `benches/library` share with the tables of
//! `benches/run`.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "only this package uses it")]

pub mod data;
pub mod documents;
pub mod encoders;
pub mod inputs;
pub mod ngrams;
pub mod textstat;
pub mod units;

use std::path::PathBuf;

/// What a benchmark says when the library turns down its input.
pub const REFUSED: &str = "the input is refused";

/// Whether `EDU_TEXT_FULL_SIZE` is set, as `benches/run` sets it unless it is given `--quick`.
pub fn is_full_size() -> bool {
    std::env::var_os("EDU_TEXT_FULL_SIZE").is_some()
}

/// A large size or, unless the run is at full size, a twentieth of it.
pub fn large(size: usize) -> usize {
    if is_full_size() { size } else { size.div_ceil(20) }
}

/// A path from the folder of the built programs. Cargo runs a benchmark from `deps` below it.
pub fn built(path: &str) -> PathBuf {
    let folder = std::env::current_exe().unwrap_or_default().with_file_name("");
    if folder.ends_with("deps") { folder.with_file_name(path) } else { folder.join(path) }
}

/// A path in the folder where the peers are installed.
pub fn installed(path: &str) -> PathBuf {
    built("../peers").join(path)
}
