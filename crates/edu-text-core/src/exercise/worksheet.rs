//! An exercise and its key as plain text.

use super::{Exercise, comparable, letters};
use crate::support::one_line;

/// Every blank that hides its length is this long.
const BLANK: &str = "__________";

/// A line without the `#` marks that make it a heading.
///
/// ```
/// assert_eq!(["## Owls", "#1"].map(edu_text_core::support::without_heading_marks), ["Owls", "#1"]);
/// ```
pub fn without_heading_marks(line: &str) -> &str {
    let bare = line.trim_start_matches('#');
    bare.strip_prefix(' ').filter(|_| bare.len() < line.len()).unwrap_or(line)
}

impl Exercise {
    /// The student's copy: title, instructions, the text with numbered blanks, and any options.
    pub fn worksheet(&self) -> String {
        let mut sheet = self.title().map(|title| format!("{title}\n\n")).unwrap_or_default();
        sheet += &format!("{}\n\n", self.instructions());

        let (mut body, mut end) = (String::new(), 0);
        for ((gap, shown, hidden), number) in self.blanks().zip(1..) {
            // Spaced, so that the missing letters can be counted on paper.
            let blank = match gap.hint.shows_length {
                true => letters(hidden)
                    .map(|(_, letter)| if letter == "-" { "-" } else { "_" })
                    .collect::<Vec<_>>()
                    .join(" "),
                false => BLANK.into(),
            };
            body += &format!("{}({number}) {shown}{blank}", &self.text[end..gap.range.start]);
            body.extend(gap.hint.clue.iter().map(|clue| format!(" [{clue}]")));
            end = gap.range.end;
        }
        body += &self.text[end..];
        sheet.extend(
            body.trim_start_matches('\u{feff}')
                .trim()
                .split_inclusive('\n')
                .map(without_heading_marks),
        );
        sheet.push('\n');

        let mut separator = "\n";
        for (gap, number) in self.gaps.iter().zip(1..).filter(|(gap, _)| !gap.options.is_empty()) {
            let options: Vec<_> = ('a'..)
                .zip(&gap.options)
                .map(|(letter, option)| format!("{letter}) {option}"))
                .collect();
            sheet +=
                &format!("{}{number}. {}\n", std::mem::take(&mut separator), options.join("   "));
        }
        sheet
    }

    /// The teacher's key: each gap's answer, and the others that are accepted.
    pub fn key(&self) -> String {
        let mut key = self.title().map_or("Key\n\n".into(), |title| format!("Key: {title}\n\n"));
        key.extend(self.answers().zip(1..).map(|(answer, number)| format!("{number}. {answer}\n")));
        key
    }

    /// Each line of the key, without its number: "b) lay", or "nests (also: nooks)".
    pub fn answers(&self) -> impl Iterator<Item = String> {
        self.gaps.iter().map(|gap| {
            let answer = &self.text[gap.range.clone()];
            let chosen =
                ('a'..).zip(&gap.options).find(|(_, it)| comparable(it) == comparable(answer));
            let mut line = chosen.map(|(letter, _)| format!("{letter}) ")).unwrap_or_default();
            line += &one_line(answer);
            if !gap.also_accepted.is_empty() {
                line += &format!(" (also: {})", gap.also_accepted.join(", "));
            }
            line
        })
    }
}
