//! Counts the syllables of a number as it is read aloud, as for English.

/// The syllables of a language's numerals.
#[derive(Debug)]
pub(crate) struct Numerals {
    /// A digit for each number from 0 to 99, in rows of ten.
    pub below_hundred: [&'static str; 10],
    /// A digit for each of 100 to 900.
    pub hundreds: &'static str,
    pub thousand: usize,
    pub million: usize,
    /// The word for the decimal comma.
    pub comma: usize,
    pub percent: usize,
    /// Whether 1984 is read as "nineteen hundred eighty-four".
    pub has_years_in_hundreds: bool,
}

/// Longer runs of digits are codes, and are read one by one.
const LONGEST_PLAIN: usize = 6;
const LONGEST_GROUPED: usize = 12;

impl Numerals {
    pub const ONE_SYLLABLE_EACH: Self = Self {
        below_hundred: ["1111111111"; 10],
        hundreds: "111111111",
        thousand: 1,
        million: 1,
        comma: 1,
        percent: 1,
        has_years_in_hundreds: false,
    };

    /// The syllables of digits with stops and commas among them: `1984`, `12.400`, `3,5`, `3.10.2020`.
    pub fn syllables(&self, number: &str) -> usize {
        let (whole, fraction) = number.split_once(',').unwrap_or((number, ""));
        let decimals = if fraction.is_empty() { 0 } else { self.comma + self.spelled(fraction) };
        let is_grouped = whole.contains('.') && whole.split('.').skip(1).all(|it| it.len() == 3);
        decimals
            + match is_grouped {
                true => self.integer(whole, LONGEST_GROUPED),
                false => whole.split('.').map(|part| self.integer(part, LONGEST_PLAIN)).sum(),
            }
    }

    fn integer(&self, text: &str, longest: usize) -> usize {
        if text == "00" {
            // The minutes of "8.00" are not said.
            return 0;
        }
        if text.starts_with('0') || digits(text).count() > longest {
            return self.spelled(text);
        }
        match digits(text).fold(0, |value, digit| 10 * value + digit) {
            year @ 1100..2000 if self.has_years_in_hundreds && text.len() == 4 => {
                self.cardinal(year / 100) + 2 + self.cardinal(year % 100)
            }
            value => self.cardinal(value),
        }
    }

    fn spelled(&self, text: &str) -> usize {
        digits(text).map(|digit| at(self.below_hundred[0], digit)).sum()
    }

    /// Zero adds nothing, as in "one hundred".
    fn cardinal(&self, value: u64) -> usize {
        match value {
            0 => 0,
            1..100 => at(self.below_hundred[value as usize / 10], value % 10),
            100..1000 => at(self.hundreds, value / 100 - 1) + self.cardinal(value % 100),
            1000..2000 => self.thousand + self.cardinal(value % 1000),
            2000..1_000_000 => {
                self.cardinal(value / 1000) + self.thousand + self.cardinal(value % 1000)
            }
            _ => self.cardinal(value / 1_000_000) + self.million + self.cardinal(value % 1_000_000),
        }
    }
}

fn digits(text: &str) -> impl Iterator<Item = u64> {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| u64::from(digit - b'0'))
}

fn at(row: &str, place: u64) -> usize {
    usize::from(row.as_bytes()[place as usize] - b'0')
}
