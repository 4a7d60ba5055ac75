use edu_text_core::Cefr;

use super::cell::parse_number;

/// Reads a level of difficulty as people write it in a table or name a folder.
///
/// A range gives its middle, kindergarten is 0, and the CEFR levels A1 to C2 are 1 to 6.
///
/// ```
/// use edu_formats::parse_level;
///
/// assert_eq!(parse_level("Grade 4"), Some(4.0));
/// assert_eq!(parse_level("3rd-4th"), Some(3.5));
/// assert_eq!(parse_level("b2"), Some(4.0));
/// assert_eq!(parse_level("easy"), None);
/// ```
pub fn parse_level(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    if let Some(number) = parse_number(&text) {
        return Some(number);
    }
    let mut rest = text.as_str();
    for word in ["grades", "grade", "levels", "level", "years", "year"] {
        rest = rest.strip_prefix(word).or_else(|| rest.strip_suffix(word)).unwrap_or(rest);
    }
    let rest = rest.trim_matches([' ', '_', '-']);
    match rest.split_once(['-', '–']).or_else(|| rest.split_once(" to ")) {
        Some((low, high)) => {
            let (low, high) = (single(low)?, single(high)?);
            // A wider or falling range is more likely a date that a spreadsheet made.
            (low < high && high - low <= 12.0).then(|| low.midpoint(high))
        }
        None => single(rest),
    }
}

/// Whether a level is written as a CEFR level, or a range of them.
///
/// ```
/// assert!(edu_formats::is_cefr("B1") && !edu_formats::is_cefr("Grade 1"));
/// ```
pub fn is_cefr(text: &str) -> bool {
    let text = text.to_uppercase();
    (1..).map_while(Cefr::from_number).any(|level| text.contains(&level.to_string()))
}

fn single(text: &str) -> Option<f64> {
    let text = text.trim();
    match (text, text.parse::<Cefr>()) {
        ("k" | "kindergarten", _) => Some(0.0),
        (_, Ok(level)) => Some(f64::from(level as u8)),
        _ => parse_number(
            ["st", "nd", "rd", "th", "+"]
                .iter()
                .find_map(|end| text.strip_suffix(end))
                .unwrap_or(text),
        ),
    }
}
