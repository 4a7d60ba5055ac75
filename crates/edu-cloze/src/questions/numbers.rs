//! Other numbers and times, for wrong options and for other ways to write an answer.

use std::ops::RangeInclusive;

use edu_text_core::support::english::cased_as;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::nouns::{MONTHS, WEEKDAYS};
use super::options::WRONG_OPTIONS;

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const LATEST_PAST_YEAR: u64 = 2020;
const TENS: &str = "zero ten twenty thirty forty fifty sixty seventy eighty ninety";
/// Each list of times from which one could be taken for another.
const CYCLES: [&str; 4] = [
    MONTHS,
    WEEKDAYS,
    "mondays tuesdays wednesdays thursdays fridays saturdays sundays",
    "spring summer autumn winter",
];

/// A small number in digits if it is in words, and the reverse.
pub(super) fn other_numeral(number: &str) -> Option<String> {
    let place = |list: &str| list.split(' ').position(|word| word.eq_ignore_ascii_case(number));
    match number.parse::<usize>() {
        Ok(value) => (UNITS.split(' ').nth(value))
            .or(TENS.split(' ').nth(value / 10).filter(|_| value.is_multiple_of(10)))
            .map(String::from),
        Err(_) => place(UNITS).or(place(TENS).map(|tens| 10 * tens)).map(|value| value.to_string()),
    }
}

/// A number, a month, a day or a season among its neighbours, in order and written as it is.
/// Numbers keep within the limits.
pub(super) fn neighbours(
    word: &str,
    limits: RangeInclusive<u64>,
    random: &mut ChaCha8Rng,
) -> Option<Vec<String>> {
    let (least, most) = limits.into_inner();
    let key = word.to_lowercase();
    for cycle in CYCLES.map(|cycle| cycle.split(' ').collect::<Vec<_>>()) {
        if let Some(at) = cycle.iter().position(|it| *it == key) {
            let places = run_around(at as u64 + 1, 1, 1, cycle.len() as u64, random)?;
            return Some(places.map(|place| cased_as(word, cycle[place as usize - 1])).collect());
        }
    }
    let is_spelt = !word.starts_with(|c: char| c.is_ascii_digit());
    let digits = if is_spelt { other_numeral(word)? } else { word.replace(',', "") };
    let (whole, rest) =
        digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
    let value: u64 = whole.parse().ok().filter(|&value| (2..1 << 40).contains(&value))?;
    let is_year = (1000..2100).contains(&value) && !word.contains(',');
    // Nobody would choose the future for what is past.
    let most =
        if is_year { value.max(LATEST_PAST_YEAR - 21 * u64::from(rest == "s")) } else { most };
    let size = 10_u64.pow(value.ilog10());
    let step = match value {
        _ if is_year && rest == "s" => {
            if value.is_multiple_of(100) {
                100
            } else {
                10
            }
        }
        _ if is_year => {
            if value > 1990 {
                2
            } else {
                10
            }
        }
        ..20 => 1,
        // Finer steps leave room for options below the answer.
        _ if value.is_multiple_of(size) && value < 4 * size && !is_spelt => size / 2,
        _ if value.is_multiple_of(size) => size,
        _ => size / 5,
    };
    if rest.starts_with(char::is_alphabetic) && rest != "s" {
        return None;
    }
    let write = |value: u64| match is_spelt {
        true => other_numeral(&value.to_string()),
        false if word.contains(',') => Some(with_commas(value) + rest),
        false => Some(format!("{value}{rest}")),
    };
    run_around(value, step, least, most, random)?.map(write).collect()
}

/// An evenly spaced run, in which `value` is as likely to have any place.
fn run_around(
    value: u64,
    step: u64,
    least: u64,
    most: u64,
    random: &mut ChaCha8Rng,
) -> Option<impl Iterator<Item = u64> + use<>> {
    let others = WRONG_OPTIONS as u64;
    let most_below = (value.saturating_sub(least) / step).min(others);
    let least_below = others.saturating_sub(most.checked_sub(value)? / step);
    let below =
        (least_below <= most_below).then(|| random.random_range(least_below..=most_below))?;
    Some((0..=others).map(move |at| value - below * step + at * step))
}

fn with_commas(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", with_commas(value / 1000), value % 1000),
    }
}
