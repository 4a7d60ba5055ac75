//! Counts the syllables of a number as it is read aloud, which is how Flesch and McLaughlin ask.

/// The syllables of a key such as `1918`, `$3.50`, `12,400`, `99.5%` or `20th`.
pub(super) fn syllables(key: &str) -> u8 {
    let digits_on = key.trim_start_matches(|c: char| !c.is_ascii_digit());
    let sign = &key[..key.len() - digits_on.len()];
    let number = digits_on.trim_end_matches(|c: char| !c.is_ascii_digit());
    let ending = &digits_on[number.len()..];

    let mut groups = number.split('.');
    let whole = groups.next().unwrap_or_default();
    let mut count = match whole.parse() {
        Ok(year @ 1100..=2099) if key.starts_with(number) && number.len() == 4 => spoken_year(year),
        _ => integer(whole),
    };
    for fraction in groups {
        count += match fraction.parse() {
            // "Three dollars fifty".
            Ok(0) if !sign.is_empty() => 0,
            Ok(cents @ ..100) if !sign.is_empty() => cardinal(cents),
            _ => 1 + digit_by_digit(fraction),
        };
    }
    count += match sign {
        "" => 0,
        "$" | "€" => 2,
        _ => 1,
    };
    count += match ending {
        "%" => 2,
        // "Twentieth" and "second" are longer than "twenty" and "two".
        "th" => {
            usize::from(number.ends_with('0') && !number.ends_with("00") && !number.ends_with("10"))
        }
        "nd" => 1,
        _ => 0,
    };
    u8::try_from(count).unwrap_or(u8::MAX)
}

/// A long run without commas, or one that opens with zero, is a code and is spelled out.
fn integer(text: &str) -> usize {
    let digits = || text.bytes().filter(u8::is_ascii_digit);
    if text == "00" {
        // The minutes of "6:00" are not said.
        return 0;
    }
    let longest = if text.contains(',') { 15 } else { 6 };
    if text.is_empty() || text.starts_with('0') || digits().count() > longest {
        return digit_by_digit(text);
    }
    cardinal(digits().fold(0, |value, digit| value * 10 + u64::from(digit - b'0')))
}

fn digit_by_digit(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).map(|d| 1 + usize::from(d == b'0' || d == b'7')).sum()
}

fn spoken_year(year: u64) -> usize {
    match (year / 100, year % 100) {
        (20, ..10) => cardinal(year),
        (century, 0) => cardinal(century) + 2,
        (century, rest @ ..10) => cardinal(century) + 1 + cardinal(rest),
        (century, rest) => cardinal(century) + cardinal(rest),
    }
}

/// Zero adds nothing, as in "twenty" and "one hundred".
fn cardinal(value: u64) -> usize {
    const BELOW_TWENTY: [usize; 20] = [0, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 3, 1, 2, 2, 2, 2, 3, 2, 2];
    match value {
        ..20 => BELOW_TWENTY[value as usize],
        20..100 => 2 + usize::from(value / 10 == 7) + cardinal(value % 10),
        100..1000 => cardinal(value / 100) + 2 + cardinal(value % 100),
        // "Thousand", "million" and "billion" have two syllables each.
        _ => {
            let mut count = cardinal(value % 1000);
            let mut rest = value / 1000;
            while rest > 0 {
                count += if rest % 1000 == 0 { 0 } else { cardinal(rest % 1000) + 2 };
                rest /= 1000;
            }
            count
        }
    }
}
