//! What holds for any text at all.

mod any_text;

use any_text::texts;
use edu_text_core::{Document, English, MAX_TEXT_BYTES, Totals, split_sentences};
use proptest::prelude::*;

proptest! {
    #![proptest_config(any_text::seeded(4000))]

    #[test]
    fn ranges_nest_in_order_and_slice_the_text(text in texts()) {
        let document = Document::new(&text).unwrap();
        let (mut at, mut sentences, mut words) = (0, 0, 0);
        for paragraph in document.paragraphs() {
            prop_assert!(at <= paragraph.range().start && paragraph.sentences().start == sentences);
            at = paragraph.range().start;
            for sentence in &document.sentences()[paragraph.sentences()] {
                prop_assert!(at <= sentence.range().start && sentence.words().start == words);
                prop_assert!(text.get(sentence.range()).is_some() && !sentence.words().is_empty());
                at = sentence.range().start;
                for word in &document.words()[sentence.words()] {
                    prop_assert!(at <= word.range().start && word.syllables() > 0);
                    prop_assert!(text[word.range()].contains(char::is_alphanumeric));
                    at = word.range().end;
                }
                prop_assert!(at <= sentence.range().end);
                (at, words) = (sentence.range().end, sentence.words().end);
            }
            prop_assert!(at <= paragraph.range().end);
            (at, sentences) = (paragraph.range().end, paragraph.sentences().end);
        }
        prop_assert_eq!((sentences, words), (document.sentences().len(), document.words().len()));
    }

    #[test]
    fn splitting_alone_finds_the_same_sentences(text in texts()) {
        let ranges: Vec<_> = Document::new(&text).unwrap().sentences().iter().map(|s| s.range()).collect();
        prop_assert_eq!(split_sentences(&text, English::embedded()), ranges);
    }

    #[test]
    fn counting_alone_agrees_with_a_document(text in texts()) {
        let document = Document::new(&text).unwrap();
        let expected = (Totals::of(&document), document.check_language().err());
        prop_assert_eq!(Totals::count(&text, English::embedded()).unwrap(), expected);
    }

    /// Words near the end of a text take the general path, and others the fast one.
    #[test]
    fn trailing_space_changes_nothing(text in texts()) {
        let padded = format!("{text}{:20}", "");
        let (plain, padded) = (Document::new(&text).unwrap(), Document::new(&padded).unwrap());
        prop_assert_eq!(plain.words(), padded.words());
    }
}

#[test]
fn a_text_past_the_limit_is_refused() {
    assert!(Document::new(&" ".repeat(MAX_TEXT_BYTES + 1)).is_err());
}
