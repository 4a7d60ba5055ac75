//! Roman numerals, sums, dates and decimal commas.
//!
//! Whether such a notation answers a question depends on what is asked, so it earns nothing. It
//! only keeps an answer with the right value from being called wrong.

use super::lexeme::{Lexeme, lexemes};
use super::parser::Parser;
use super::{EXACT, MOST_QUANTITIES, is_close};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Roman,
    Sum,
    Date,
    Month,
    DecimalComma,
}

/// The numbers of a text in rising order, and the notations that they are in.
#[derive(Default)]
struct Numbers {
    values: Vec<f64>,
    notations: Vec<Notation>,
}

/// Whether a response has a reference's numbers in another notation, which is not the question's.
pub(in crate::answer) fn is_other_notation(
    question: &str,
    reference: &str,
    response: &str,
) -> bool {
    let (wanted, said) = (Numbers::of(reference), Numbers::of(response));
    let is_alike = |a: &Numbers| {
        let mut pairs = a.values.iter().zip(&said.values);
        a.values.len() == said.values.len() && pairs.all(|(&a, &b)| is_close(a, b, EXACT))
    };
    let is_copied = |asked: Numbers| asked.notations == said.notations && is_alike(&asked);
    wanted.notations != said.notations && is_alike(&wanted) && !is_copied(Numbers::of(question))
}

impl Numbers {
    fn of(text: &str) -> Self {
        let (lexemes, mut found) = (lexemes(text), Self::default());
        let mut parser = Parser { lexemes: &lexemes, at: 0 };
        while parser.at < lexemes.len() && found.values.len() < MOST_QUANTITIES {
            if let Some((notation, length, values)) = read(text, &lexemes[parser.at..]) {
                found.notations.push(notation);
                found.values.extend(values);
                parser.at += length;
            } else if let Some(quantity) = parser.quantity() {
                found.values.push(quantity.value());
            } else {
                parser.at += 1;
            }
        }
        found.values.sort_by(f64::total_cmp);
        found
    }
}

/// The notation that some lexemes open with, how many it takes, and its values.
fn read(text: &str, lexemes: &[Lexeme<'_>]) -> Option<(Notation, usize, Vec<f64>)> {
    let word = |at: usize| lexemes.get(at).map_or("", |it| &*it.text);
    let number = |at: usize| lexemes.get(at)?.numeral;
    let written = &text[lexemes.first()?.range.clone()];
    let Some(first) = number(0) else {
        let is_month = |month: &&str| *month == word(0) || month[..3] == *word(0);
        let month =
            MONTHS.iter().position(is_month).filter(|_| written.starts_with(char::is_uppercase));
        let month = month.map(|at| (Notation::Month, 1, vec![at as f64 + 1.0]));
        let is_pronoun = written == "I" && word(1).starts_with(char::is_alphabetic);
        return month
            .or(roman(written).filter(|_| !is_pronoun).map(|it| (Notation::Roman, 1, vec![it])));
    };
    let second = number(2)?;
    let is_joined = lexemes[0].range.end + 1 == lexemes[2].range.start;
    let sum = match (word(1), number(4)) {
        ("/" | "-", Some(third)) if word(3) == word(1) && is_joined => {
            return Some((Notation::Date, 5, vec![first, second, third]));
        }
        (",", _) if is_joined => {
            let value = format!("{}.{}", word(0), word(2)).parse().ok()?;
            return Some((Notation::DecimalComma, 3, vec![value]));
        }
        ("×" | "x" | "*" | "times", _) if word(3) != "^" => first * second,
        ("+" | "plus", _) => first + second,
        ("−" | "-" | "minus", _) => first - second,
        ("÷", _) => first / second,
        _ => return None,
    };
    Some((Notation::Sum, 3, vec![sum]))
}

/// A Roman numeral in capitals.
fn roman(written: &str) -> Option<f64> {
    let digit =
        |letter| Some([1.0, 5.0, 10.0, 50.0, 100.0, 500.0, 1000.0]["IVXLCDM".find(letter)?]);
    let digits: Vec<f64> = written.chars().map(digit).collect::<Option<_>>()?;
    let is_taken_away = |at: usize| digits.get(at + 1).is_some_and(|&next| next > digits[at]);
    Some(digits.iter().enumerate().map(|(at, &it)| if is_taken_away(at) { -it } else { it }).sum())
}

#[cfg(test)]
mod tests {
    use super::is_other_notation;

    #[test]
    fn only_the_same_numbers_in_another_notation_count() {
        for (reference, same, other) in [
            ("14", "XIV", "XVI"),
            ("Louis XIV", "Louis 14th", "Louis 16th"),
            ("35 pens", "7 x 5 pens", "7 + 5 pens"),
            ("9 May 1945", "9/5/1945", "9/6/1945"),
            ("2.5 kg", "2,5 kg", "2, 5 kg"),
        ] {
            assert!(is_other_notation("", reference, same), "{same}");
            assert!(!is_other_notation("", reference, other), "{other}");
        }
        assert!(!is_other_notation("", "George III", "Richard III"));
        assert!(!is_other_notation("", "1", "I do not know"));
        assert!(!is_other_notation("What is 7 x 5?", "35", "7 x 5"));
    }
}
