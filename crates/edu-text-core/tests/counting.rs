//! Kinds of text that readability tools are known to miscount.

use edu_text_core::{Document, WordKind};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    id: String,
    text: String,
    sentences: Option<usize>,
    words: Option<usize>,
    syllables: Option<usize>,
}

fn syllables(text: &str) -> usize {
    let document = Document::new(text).expect("the text is short");
    document.words().iter().map(|word| usize::from(word.syllables())).sum()
}

fn words_where(text: &str, keep: impl Fn(&edu_text_core::Word) -> bool) -> Vec<&str> {
    let document = Document::new(text).expect("the text is short");
    document.words().iter().filter(|word| keep(word)).map(|word| &text[word.range()]).collect()
}

#[test]
fn every_listed_case_is_counted_right() {
    let mut wrong = Vec::new();
    let cases = include_str!("cases/counting.jsonl").lines();
    for case in cases.clone().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        let document = Document::new(&case.text).unwrap();
        for (what, expected, found) in [
            ("sentences", case.sentences, document.sentences().len()),
            ("words", case.words, document.words().len()),
            ("syllables", case.syllables, syllables(&case.text)),
        ] {
            if expected.is_some_and(|expected| expected != found) {
                wrong.push(format!("{}: {found} {what}, not {expected:?}", case.id));
            }
        }
    }
    assert_eq!(cases.count(), 72);
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_word_leaves_out_the_punctuation_around_it() {
    for (text, expected) in [
        ("(“Wait,” said Jo's **aunt**.)", &["Wait", "said", "Jo's", "aunt"][..]),
        ("Pay $4.25, or 10%.", &["Pay", "$4.25", "or", "10%"]),
        ("The U.S. fleet sank.[12] It rose.²", &["The", "U.S.", "fleet", "sank", "It", "rose"]),
        ("Read [the map](maps/one.html) first", &["Read", "the", "map", "first"]),
        ("a cafe\u{301}, and β-carotene", &["a", "cafe\u{301}", "and", "β-carotene"]),
        ("pages 3–5 & more", &["pages", "3", "5", "more"]),
        ("猫が好き。", &["猫", "が", "好", "き"]),
    ] {
        assert_eq!(words_where(text, |_| true), expected);
    }
}

#[test]
fn numbers_count_as_they_are_read_aloud() {
    for (number, spoken) in [
        ("7", "seven"),
        ("70", "seventy"),
        ("111", "one hundred eleven"),
        ("1918", "nineteen eighteen"),
        ("1905", "nineteen oh five"),
        ("2003", "two thousand three"),
        ("1990s", "nineteen nineties"),
        ("12,400", "twelve thousand four hundred"),
        ("3,000,000", "three million"),
        ("0.25", "zero point two five"),
        ("99.5%", "ninety nine point five percent"),
        ("$3.50", "three dollars fifty"),
        ("22nd", "twenty second"),
        ("30th", "thirtieth"),
        ("7:45", "seven forty five"),
        ("6:00", "six"),
        ("007", "zero zero seven"),
        ("10-year-old", "ten year old"),
    ] {
        assert_eq!(syllables(number), syllables(spoken), "{number}");
    }
}

#[test]
fn endings_accents_and_initials_add_the_syllables_that_are_heard() {
    for (word, expected) in [
        ("fox's", 2),
        ("horse's", 2),
        ("goat’s", 1),
        ("it'll", 2),
        ("they'll", 1),
        ("résumé", 3),
        ("fiancée", 3),
        ("Zoë", 2),
        ("coöperate", 4),
        ("ﬁnish", 2),
        ("BBC", 3),
        ("every", 2),
        ("didn't", 2),
        ("our", 1),
        ("U.S.A.", 3),
        ("Mr", 2),
        ("Mrs", 2),
        ("Dr", 2),
    ] {
        assert_eq!(syllables(word), expected, "{word}");
    }
}

#[test]
fn a_word_broken_across_lines_is_one_word() {
    for (broken, whole) in
        [("gar-\nden", "garden"), ("gar\u{ad}\r\n  den", "garden"), ("well-\nfed", "well-fed")]
    {
        let [broken, whole] =
            [broken, whole].map(|word| format!("We all came to see the {word} again."));
        let entries = |text| {
            Document::new(text).unwrap().words().iter().map(|w| w.entry()).collect::<Vec<_>>()
        };
        assert_eq!(entries(&broken), entries(&whole));
    }
}

#[test]
fn names_are_told_from_words_that_only_have_a_capital() {
    for (text, names) in [
        ("Rivers run past Oxford, and Rose rows there.", &["Oxford", "Rose"][..]),
        ("Halvorsen said, \"Photosynthesis matters.\"", &["Halvorsen"]),
        ("The Digestive System of Birds in Africa", &["Africa"]),
        ("Pip is a dog. Run, Pip!", &["Pip", "Pip"]),
        ("Water is wet. Ask the Water Board for water.", &["Water", "Board"]),
        ("Never EVER touch it, I said.", &[]),
        ("Warning: Chemicals are stored here.", &[]),
    ] {
        assert_eq!(words_where(text, |word| word.is_name()), names);
    }
}

#[test]
fn addresses_and_numbers_have_kinds_of_their_own() {
    let text = "Mail a@example.org or see www.example.net/2 by 5pm.";
    assert_eq!(
        words_where(text, |w| w.kind() == WordKind::Address),
        ["a@example.org", "www.example.net/2"]
    );
    assert_eq!(words_where(text, |w| w.kind() == WordKind::Number), ["5pm"]);
}
