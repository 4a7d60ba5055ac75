//! `--profile`: a text's words by CEFR level.

use std::io::{self, Write};

use edu_text::readability::WordProfile;

use super::explanation::opening;
use crate::task::counted;

/// JSON has them all.
const WORDS_SHOWN: usize = 12;

/// `is_estimated` says that the levels come from frequency alone.
pub fn describe(profile: &WordProfile, is_estimated: bool, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n  Words by CEFR level{}",
        if is_estimated { ", estimated from their frequency" } else { "" }
    )?;
    for level in profile.levels.iter().filter(|level| !level.words.is_empty()) {
        let name = level.level.map_or("beyond".into(), |level| level.to_string());
        let shown = level.words.iter().take(WORDS_SHOWN).map(|word| opening(&word.word, 48));
        let mut words = shown.collect::<Vec<_>>().join(", ");
        if level.words.len() > WORDS_SHOWN {
            words += &format!(", and {} more", level.words.len() - WORDS_SHOWN);
        }
        writeln!(out, "    {name:6} {:5.1}%  {words}", 100.0 * level.share)?;
    }
    if profile.names_and_numbers > 0 {
        let words = counted(profile.names_and_numbers, "word");
        writeln!(out, "    Left out as names or numbers: {words}")?;
    }
    Ok(())
}
