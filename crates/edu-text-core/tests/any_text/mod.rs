//! Texts made of everything that analysis treats specially.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "the", "Dr", "I", "U.S", "said", "Then", "can't", "o'clock", "well-fed", "naïve",
    "e\u{301}", "1", "3.5", "$", "%", "猫", "。", "ß", "İ", "½", "²", ".", ".", "!", "?",
    "…", ",", ":", ":)", "://", "\"", "”", "'", "(", ")", "[", "]", "[1]", "-", "--", "—",
    "*", "#", "•", ">", " ", " ", " ", " ", "\n", "\n", "\r\n", "\n\n", "\t",
    "\u{a0}", "\u{ad}", "\u{feff}", "\0", "🙂", "1/2/2003 4:56 PM",
];

pub fn texts() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        9 => prop::sample::select(PIECES).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
