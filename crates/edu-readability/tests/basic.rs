//! Counts and formulas from no share-alike data. These tests need no other feature.

use edu_readability::{English, Error, Formula, Formulas, Unreadable};

#[test]
fn basic_english_counts_sentences_syllables_and_hard_words() -> Result<(), Error> {
    let text = "Dr. Okafor keeps bees. They didn't make much honey in February, surprisingly.";
    let counts = Formula::count_for(Formula::ALL, text, English::basic())?;
    assert_eq!((counts.sentences, counts.words, counts.syllables), (2, 12, 23));
    assert_eq!(counts.polysyllables, 3);
    assert_eq!(Formulas::of(&counts)?.rix, 1.0);
    Ok(())
}

#[test]
fn basic_english_refuses_another_language() {
    let counts =
        Formula::count_for(Formula::ALL, "El perro duerme en la cocina.", English::basic());
    assert_eq!(counts, Err(Unreadable::OtherLanguage.into()));
}
