use edu_cloze::{
    Cloze, Error, EveryNth, Format, GapSelector, KeyTerms, LeastAmbiguous, MAX_PASSAGE_BYTES,
    Models, Reason, Slot, WordClass, WordClasses, WordList, clarity, generate,
};
use edu_text_core::{Cefr, Document, Exercise, Unreadable, Vocabulary};

use crate::{STORY, answers, quick_models};

fn with(selector: &dyn GapSelector, text: &str) -> Exercise {
    Cloze { models: quick_models(), ..Cloze::selecting(selector) }
        .generate(text)
        .expect("the text allows gaps")
}

#[test]
fn the_embedded_classes_pass_the_checks_of_a_loaded_file() {
    let classes = WordClasses::from_bytes(WordClasses::english().file().as_bytes()).unwrap();
    assert_eq!(classes.forms("kitchen").count(), 1);
    for bound in ["behalf", "capita", "pre"] {
        assert_eq!(classes.forms(bound).count(), 0, "{bound}");
    }
}

#[test]
fn no_option_is_used_twice_or_is_another_answer() {
    let exercise = Cloze { gaps: Some(6), models: quick_models(), ..Cloze::default() }
        .generate(STORY)
        .unwrap();
    assert!(exercise.gaps().len() >= 5);
    let mut options: Vec<_> = exercise.gaps().iter().flat_map(|gap| &gap.options).collect();
    options.sort();
    options.dedup();
    assert_eq!(options.len(), 4 * exercise.gaps().len());
}

#[test]
fn an_adjective_before_its_noun_is_no_default_gap() {
    let document = Document::new("According to an old friend, the soup was hot.").unwrap();
    let slots = LeastAmbiguous.rank(&document.tag(), quick_models()).unwrap();
    let mut words: Vec<_> = slots.into_iter().map(|slot| slot.word).collect();
    words.sort();
    assert_eq!(words, ["friend", "hot", "soup"]);
}

#[test]
fn headings_names_numbers_and_contractions_are_left_alone() {
    let document = Document::new(STORY).unwrap();
    for slot in Slot::all(&document.tag()) {
        assert!(slot.range.start > "The Orchard".len());
        assert!(!["mrs", "okafor", "24", "didn't", "did"].contains(&&*slot.word), "{slot:?}");
    }
}

#[test]
fn every_nth_word_starts_after_the_first_sentence() {
    let text = "We woke early. The sun was warm and bright. Then Omar made some bread for us.";
    assert_eq!(answers(&with(&EveryNth(4), text)), ["warm", "made", "us"]);
    assert!(matches!(Cloze::selecting(&EveryNth(0)).generate(text), Err(Error::OutOfRange(_))));
}

#[test]
fn a_class_gives_only_its_own_words() {
    let articles = with(&WordClass::Articles, STORY);
    assert!(answers(&articles).iter().all(|word| ["a", "an", "the", "The"].contains(word)));
    let forms = with(&WordClass::VerbForms, STORY);
    for (gap, _, answer) in forms.blanks() {
        assert!(gap.hint.clue.as_ref().is_some_and(|clue| clue != answer));
    }
}

#[test]
fn a_word_list_finds_each_word_once_in_any_form() {
    let list = WordList::new(["to eat", "Child", "run back", "tractor"]);
    let exercise = with(&list, STORY);
    assert_eq!(exercise.gaps().len(), 3);
    assert!(answers(&exercise).contains(&"ran back") && answers(&exercise).contains(&"ate"));
    assert!(exercise.instructions().contains("ate, child"));
    assert_eq!(list.missing_from(&exercise), ["tractor"]);

    let flower = Cloze::selecting(&WordList::new(["rise"])).generate("She picked a red rose.");
    assert!(matches!(flower, Err(Error::NoGaps)));
}

#[test]
fn open_gaps_accept_the_other_spelling() {
    let exercise = with(&WordList::new(["color"]), "The leaves change colour in autumn.");
    assert_eq!(exercise.key(), "Key\n\n1. colour (also: color)\n");
}

#[test]
fn key_terms_are_what_the_text_is_about() {
    let text = "A glacier is a river of ice. Glaciers move slowly, and people can walk on them.";
    assert!(answers(&with(&KeyTerms, text))[0].to_lowercase().starts_with("glacier"));
}

#[test]
fn level_and_spacing_are_kept() {
    let cloze = Cloze {
        gaps: Some(20),
        models: quick_models(),
        spacing: Some(9),
        levels: Cefr::A1..=Cefr::A2,
        format: Some(Format::FirstLetter),
        ..Cloze::default()
    };
    let exercise = cloze.generate(STORY).unwrap();
    assert!(exercise.gaps().len() > 2);
    for pair in exercise.gaps().windows(2) {
        let between = &STORY[pair[0].range.end..pair[1].range.start];
        assert!(Document::new(between).unwrap().words().len() >= 9);
    }
    assert!(
        answers(&exercise)
            .iter()
            .all(|word| Vocabulary::english().get(word).unwrap().cefr() <= Some(Cefr::A2))
    );
}

#[test]
fn layout_does_not_change_the_exercise() {
    let saved = format!(
        "\u{feff}{}",
        STORY.replace("and ", "and\n").replace('\n', "\r\n").replace('’', "'")
    );
    assert_eq!(with(&LeastAmbiguous, &saved).key(), with(&LeastAmbiguous, STORY).key());
}

#[test]
fn unusable_text_is_refused_with_its_cause() {
    let error = |text: &str| generate(text).unwrap_err();
    assert!(matches!(error(" "), Error::Unreadable(Unreadable::Empty)));
    assert!(matches!(
        error("Der Hund liegt im Garten."),
        Error::Unreadable(Unreadable::OtherLanguage)
    ));
    assert!(matches!(error(&" ".repeat(MAX_PASSAGE_BYTES + 1)), Error::TooLong(_)));
}

#[test]
fn each_reason_points_at_its_evidence() {
    let reasons = |text: &str, word: &str| {
        let (document, start) = (Document::new(text).unwrap(), text.find(word).unwrap());
        let tagged = document.tag();
        let slot = Slot::at(&tagged, start..start + word.len()).unwrap();
        clarity(&tagged, &[slot], Models::default().gaps).unwrap().remove(0).reasons
    };
    assert!(
        reasons("Oats, rye and other grains grow here.", "grains")
            .contains(&Reason::Hearst { cue: 10..19 })
    );
    assert!(
        reasons("Plants take in carbon dioxide.", "dioxide")
            .contains(&Reason::Collocation { partner: 15..21 })
    );
    assert!(
        reasons("Sort the cards and read each card.", "cards")
            .contains(&Reason::Repetition { other: 29..33 })
    );
    assert_eq!(reasons("He saw a goat yesterday.", "goat"), []);
}

#[test]
fn an_answer_among_choices_cannot_be_copied_from_the_sheet() {
    let text = "Plants\n\nLeaves take in carbon dioxide and trap energy from the sun. Plants use this \
        energy to turn carbon dioxide into sugar. Roots drink water from the ground.";
    let exercise =
        Cloze { gaps: Some(9), spacing: Some(1), models: quick_models(), ..Cloze::default() }
            .generate(text)
            .unwrap();
    assert!(exercise.gaps().len() > 1);
    for answer in answers(&exercise) {
        assert_eq!(text.matches(answer).count(), 1, "{answer}");
    }
}

#[test]
fn settings_that_allow_no_gap_are_refused() {
    let none = Cloze { gaps: Some(0), ..Cloze::default() };
    let backwards = Cloze { levels: Cefr::C1..=Cefr::A1, ..Cloze::default() };
    for cloze in [none, backwards] {
        assert!(matches!(cloze.generate("She drank a cup of tea."), Err(Error::OutOfRange(_))));
    }
}
