//! The model container, and the vocabularies and syllable models stored in it.

use edu_text_core::model::{Card, Format, ModelError, ModelFile};
use edu_text_core::{
    Cefr, Document, English, SyllableModel, Vocabulary, VocabularyBuilder, VocabularyError,
    WordFacts, WordFlags,
};

fn small_vocabulary() -> Vocabulary {
    let mut builder = VocabularyBuilder::new();
    for word in ["newt", "Newton", "nest", "pneumonoultramicroscopic"] {
        builder
            .insert(word, WordFacts { zipf: 2.0, ..WordFacts::default() })
            .expect("it is a word");
    }
    builder.build(&Card::named("Small"))
}

#[test]
fn the_embedded_models_pass_the_checked_loaders() {
    let vocabulary = Vocabulary::from_bytes(Vocabulary::english().file().as_bytes()).unwrap();
    let syllables = SyllableModel::from_bytes(SyllableModel::english().file().as_bytes()).unwrap();
    assert_eq!(vocabulary.starting_with("").count(), vocabulary.len());
    for file in [vocabulary.file(), syllables.file()] {
        assert!(!file.card().unwrap().sources.is_empty());
    }
}

#[test]
fn the_embedded_vocabulary_knows_easy_words_from_hard_ones() {
    let entry = |word| Vocabulary::english().get(word).unwrap();
    let (easy, hard) = (entry("puppies"), entry("perimeter"));
    assert!(easy.is(WordFlags::DALE_CHALL) && !hard.is(WordFlags::DALE_CHALL));
    assert!(easy.age_of_acquisition().unwrap() + 3.0 < hard.age_of_acquisition().unwrap());
    assert!(entry("the").zipf() > 7.0 && hard.zipf() < 4.0);
    assert_eq!(entry("apples").cefr(), Some(Cefr::A1));
}

#[test]
fn a_users_vocabulary_is_searched_by_prefix_and_used_in_analysis() {
    let vocabulary = small_vocabulary();
    let found: Vec<_> = vocabulary.starting_with("NEW").map(|(word, _)| word).collect();
    assert_eq!(found, ["newt", "newton"]);
    assert!(vocabulary.get("pneumonoultramicroscopic").is_some());
    assert!(
        ["pneumonoultramicroscopy", "new", ""].iter().all(|word| vocabulary.get(word).is_none())
    );

    // No syllables were given, so the model counts them.
    let english = English::new().with_vocabulary(vocabulary);
    let document = Document::with_language("Newton saw nothing in the nest", &english).unwrap();
    let word = document.words()[0];
    assert_eq!((word.syllables(), word.entry().zipf()), (2, 2.0));
}

#[test]
fn facts_that_cannot_be_stored_are_refused() {
    let mut builder = VocabularyBuilder::new();
    let not_a_number = WordFacts { zipf: f32::NAN, ..WordFacts::default() };
    assert!(matches!(builder.insert("a", not_a_number), Err(VocabularyError::OutOfRange { .. })));
    assert!(matches!(
        builder.insert("ice cream", WordFacts::default()),
        Err(VocabularyError::NotAWord(_))
    ));
}

#[test]
fn each_fault_in_a_file_is_named() {
    let bytes = small_vocabulary().file().as_bytes().to_vec();
    let error = |bytes: &[u8]| Vocabulary::from_bytes(bytes.to_vec()).unwrap_err();
    let written = |format| ModelFile::write(format, &Card::default(), &[]);

    assert_eq!(error(b"{\"text\": 1}"), ModelError::NotAModel);
    assert_eq!(error(&[&bytes[..], b"\n"].concat()), ModelError::Damaged);
    assert!(matches!(
        error(written(SyllableModel::FORMAT).as_bytes()),
        ModelError::WrongKind { .. }
    ));
    assert_eq!(error(written(Vocabulary::FORMAT).as_bytes()), ModelError::Malformed("words"));
    let newer = written(Format { version: 2, ..Vocabulary::FORMAT });
    assert_eq!(error(newer.as_bytes()), ModelError::TooNew { supported: 1, found: 2 });
    for length in 8..bytes.len() {
        assert!(matches!(error(&bytes[..length]), ModelError::Truncated { .. }));
    }
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(Vocabulary::from_bytes(damaged).is_err(), "byte {at}");
    }
}

#[test]
fn a_new_card_leaves_the_model_as_it_was() {
    let file = small_vocabulary().file().with_card(&Card::named("Renamed"));
    assert_eq!(file.card().unwrap().name, "Renamed");
    assert_eq!(Vocabulary::from_bytes(file.as_bytes().to_vec()).unwrap().len(), 4);
}
