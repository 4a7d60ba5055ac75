//! Numbers, signs, fractions and units, compared by value.

mod lexeme;
mod names;
mod notation;
mod parser;
mod unit;

use std::ops::Range;

pub(super) use notation::is_other_notation;
use parser::Parser;
use unit::{Dimension, Unit};

/// The most quantities that are read from one text, as each is compared with each.
const MOST_QUANTITIES: usize = 64;
/// How far a value may be from one that is given as "about" so much.
const ROUGH: f64 = 0.05;
/// How far a value may be from one that had to be rounded: a third, or miles as kilometres.
const ROUNDED: f64 = 0.011;
const EXACT: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Quantity {
    pub range: Range<usize>,
    /// Its numerator and denominator.
    written: [f64; 2],
    unit: Option<Unit>,
    /// False for a bound, and for a word such as *one* or *second* that may be no number.
    pub is_firm: bool,
    /// It follows a word such as *over* or *than*.
    pub is_bound: bool,
    is_rough: bool,
}

pub(super) fn quantities(text: &str) -> Vec<Quantity> {
    let lexemes = lexeme::lexemes(text);
    let (mut parser, mut found) = (Parser { lexemes: &lexemes, at: 0 }, Vec::new());
    while parser.at < lexemes.len() && found.len() < MOST_QUANTITIES {
        match parser.quantity() {
            Some(quantity) => found.push(quantity),
            None => parser.at += 1,
        }
    }
    found
}

impl Quantity {
    /// Whether they have one value. A number with no unit may be in the other's.
    pub fn equals(&self, other: &Self) -> bool {
        let values = [self.value(), other.value()];
        let is_recurring = |value: f64| !is_close(value * 1e6, (value * 1e6).round(), EXACT);
        let tolerance = match self.is_rough || other.is_rough {
            true if !self.is_year() => ROUGH,
            _ if values.into_iter().any(is_recurring) => ROUNDED,
            _ => EXACT,
        };
        match (self.unit, other.unit) {
            (Some(own), Some(theirs)) => {
                // Units of one system are whole multiples of each other.
                let ratio = own.size.max(theirs.size) / own.size.min(theirs.size);
                let is_whole = is_close(ratio, ratio.round(), 1e-9);
                let tolerance = tolerance.max(if is_whole { EXACT } else { ROUNDED });
                own.dimension == theirs.dimension
                    && is_close(own.in_base(values[0]), theirs.in_base(values[1]), tolerance)
            }
            _ => {
                let is_count = self.count().zip(other.count());
                is_close(values[0], values[1], tolerance)
                    || is_count.is_some_and(|(own, theirs)| is_close(own, theirs, tolerance))
            }
        }
    }

    /// Whether they have the same figures, as 2/4 and "two quarters" do and 1/2 does not.
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.written == other.written && self.equals(other)
    }

    /// Whether one could be a wrong value for the other: neither is in a unit that rules that out.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        let is_same_kind = |(own, theirs): (Unit, Unit)| own.dimension == theirs.dimension;
        self.unit.zip(other.unit).is_none_or(is_same_kind) || self.written == other.written
    }

    /// Whether they are of one kind, and not plain numbers.
    pub fn shares_dimension(&self, other: &Self) -> bool {
        self.unit.is_some() && other.unit.is_some() && self.is_rival_of(other)
    }

    fn value(&self) -> f64 {
        self.written[0] / self.written[1]
    }

    /// Its value as a plain number, if it is one.
    fn count(&self) -> Option<f64> {
        match self.unit {
            Some(unit) => (unit.dimension == Dimension::Count).then(|| unit.in_base(self.value())),
            None => Some(self.value()),
        }
    }

    fn is_year(&self) -> bool {
        self.unit.is_none() && (1001.0..2100.0).contains(&self.value())
    }
}

fn is_close(first: f64, second: f64, tolerance: f64) -> bool {
    (first - second).abs() <= tolerance * first.abs().max(second.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_equal(pair: &str) -> bool {
        let [first, second] = [0, 1].map(|side| {
            let found = quantities(pair.split(" | ").nth(side).unwrap());
            assert_eq!(found.len(), 1, "{pair}: {found:?}");
            found[0].clone()
        });
        first.equals(&second)
    }

    #[test]
    fn one_value_is_read_from_any_spelling() {
        for pair in [
            "42 | Forty-two.",
            "1,205 | one thousand two hundred and five",
            "106 | a hundred and six",
            "1066 | ten sixty-six",
            "2,500,000 | two and a half million",
            "500000 | half a million",
            "24 | two dozen",
            "3 x 10^8 m/s | 300,000 km per second",
            "−5 | minus five",
            "-5°C | 5 degrees below zero",
            "x = -.5 | negative a half",
            "0.75 | three quarters",
            "¾ | 75%",
            "6/8 | 3 out of 4",
            "1 1/2 | one point five",
            "1/3 | 0.33",
            "twice a day | 2 times a day",
            "3rd | third",
            "1.5 km | 1500m",
            "90 minutes | an hour and a half",
            "1 hour 15 mins | 75 minutes",
            "1 h 30 | 90 minutes",
            "half an hour | thirty minutes",
            "12 cm² | 12 square centimetres",
            "1 litre | 1000 cm3",
            "$0.50 | fifty cents",
            "100 °C | 212 F",
            "5 miles | 8 km",
            "3:30 | half past three",
            "6 | three pairs",
            "about 150 million km | 149,600,000 km",
            "5 kg | 5",
        ] {
            assert!(are_equal(pair), "{pair}");
        }
    }

    #[test]
    fn signs_units_and_digits_tell_values_apart() {
        for pair in [
            "−5 | 5",
            "-3 | three",
            "3/4 | 4/3",
            "0.5 | 0.05",
            "5 cm | 5 m",
            "5 kg | 5 km",
            "12 cm² | 12 cm",
            "100 °C | 100 °F",
            "1066 | 1067",
            "1000001 | a million",
            "around 1850 | 1900",
            "twice a day | once a day",
            "quarter to four | 4:15",
        ] {
            assert!(!are_equal(pair), "{pair}");
        }
    }

    #[test]
    fn dashes_formulas_and_pronouns_are_no_firm_numbers() {
        let firm = |text| {
            let found = quantities(text).into_iter().filter(|quantity| quantity.is_firm);
            found.map(|quantity| quantity.value()).collect::<Vec<_>>()
        };
        assert_eq!(firm("pages 3-5, and 9 - 2"), [3.0, 5.0, 9.0, 2.0]);
        assert_eq!(firm("Once the first one has CO2, one of them has more than 4"), [0.0; 0]);
    }
}
