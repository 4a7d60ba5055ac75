use edu_cloze::{
    Cloze, Context, Error, EveryNth, Format, GapSelector, KeyTerms, LeastAmbiguous,
    MAX_PASSAGE_BYTES, Models, Reason, Slot, WordClass, WordClasses, WordList, clarity, generate,
    rank_contexts,
};
use edu_text_core::grammar::Tagged;
use edu_text_core::{Cefr, Document, Exercise, Unreadable, Vocabulary};
use serde::Serialize;
use serde::de::DeserializeOwned;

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
    let exercise = Cloze { gaps: Some(6), ..Cloze::default() }.generate(STORY).unwrap();
    assert!(exercise.gaps().len() >= 3);
    let mut options: Vec<_> = exercise.gaps().iter().flat_map(|gap| &gap.options).collect();
    options.sort();
    options.dedup();
    assert_eq!(options.len(), 4 * exercise.gaps().len());
}

#[test]
fn the_quick_models_fill_half_a_sheet() {
    let cloze = Cloze { gaps: Some(6), models: Models::quick(), ..Cloze::default() };
    assert!(cloze.generate(STORY).unwrap().gaps().len() >= 3);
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
    assert!(forms.gaps().iter().all(|gap| gap.hint.clue.is_some()));
}

const ROUTINE: &str = "I get up at six every morning. I eat bread and eggs in the kitchen. \
    After dinner I read a book, and I go to bed at ten.";

#[test]
fn verb_forms_are_found_in_the_present_simple() {
    let exercise = with(&WordClass::VerbForms, ROUTINE);
    assert!(exercise.gaps().len() >= 2);
    assert!(answers(&exercise).iter().all(|verb| ["get", "eat", "read", "go"].contains(verb)));
}

#[test]
fn listed_phrases_get_options_that_share_their_first_words() {
    let list = WordList::new(["get up", "go to bed"]);
    let cloze = Cloze { format: Some(Format::Choice), ..Cloze::selecting(&list) };
    let exercise = cloze.generate(ROUTINE).unwrap();
    assert_eq!(answers(&exercise), ["get up", "go to bed"]);
    for (gap, lead) in exercise.gaps().iter().zip(["get ", "go to "]) {
        assert!(gap.options.len() >= 3 && gap.options.iter().all(|it| it.starts_with(lead)));
    }
}

#[test]
fn a_sheet_is_spread_over_different_prepositions() {
    let text = "It depends on the weather. We rely on the bus. They insist on a reply. \
        He drank a cup of tea. I listen to music. She is interested in birds.";
    let cloze = Cloze { gaps: Some(3), ..Cloze::selecting(&WordClass::Prepositions) };
    let exercise = cloze.generate(text).unwrap();
    assert_eq!(answers(&exercise), ["on", "to", "in"]);
}

#[test]
fn an_open_gap_accepts_other_words_that_fit() {
    let list = WordList::new(["begin"]);
    let cloze = Cloze { format: Some(Format::Open), ..Cloze::selecting(&list) };
    let exercise = cloze.generate("The sky grew dark, and soon it began to rain.").unwrap();
    assert_eq!(exercise.mark(&["started"]).unwrap().correct, 1);
    assert_eq!(exercise.mark(&["stopped"]).unwrap().correct, 0);
}

#[test]
fn an_open_gap_never_accepts_the_opposite() {
    for (word, text, opposites) in [
        ("rose", "Last year the price of bread rose by ten per cent.", ["fell", "dropped"]),
        ("hot", "It was a very hot day.", ["cold", "cool"]),
        ("before", "She washed her hands before lunch.", ["after", "without"]),
        ("north", "The village lies to the north of the river.", ["south", "east"]),
    ] {
        let list = WordList::new([word]);
        let cloze = Cloze { format: Some(Format::Open), ..Cloze::selecting(&list) };
        let exercise = cloze.generate(text).unwrap();
        let accepted = &exercise.gaps()[0].also_accepted;
        assert!(!accepted.iter().any(|it| opposites.contains(&&**it)), "{accepted:?}");
    }
}

#[test]
fn a_selector_cannot_give_the_slots_of_another_text() {
    struct Foreign;
    impl GapSelector for Foreign {
        fn rank(&self, _: &Tagged<'_>, _: Models<'_>) -> Result<Vec<Slot>, Error> {
            Ok(Slot::all(&Document::new(STORY)?.tag()))
        }
    }
    assert_eq!(Cloze::selecting(&Foreign).generate("We ate our dinner."), Err(Error::ForeignSlot));
}

#[test]
fn results_survive_a_format_that_is_not_self_describing() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(values: Vec<T>) {
        let bytes = postcard::to_allocvec(&values).unwrap();
        assert!(!values.is_empty() && postcard::from_bytes::<Vec<T>>(&bytes).unwrap() == values);
    }
    let context = Context::find("We grow trees such as oak and ash.", "trees").unwrap();
    check(rank_contexts(vec![context], quick_models().gaps).unwrap());
    check(edu_cloze::questions(STORY).unwrap());
}

const RAIN: &str = "The sun warms the sea, and some water turns into a gas. This process is called \
    evaporation. The gas rises into the sky and forms clouds.";

#[test]
fn a_term_is_gapped_before_an_easy_word_unless_it_is_in_sight() {
    let cloze = Cloze { gaps: Some(1), format: Some(Format::Open), ..Cloze::default() };
    assert_eq!(answers(&cloze.generate(RAIN).unwrap()), ["evaporation"]);
    assert_ne!(
        answers(&cloze.generate(&format!("# Evaporation\n\n{RAIN}")).unwrap()),
        ["evaporation"]
    );
    let titled = Cloze { in_sight: vec!["How puddles evaporate".into()], ..cloze };
    assert_ne!(answers(&titled.generate(RAIN).unwrap()), ["evaporation"]);
}

#[test]
fn older_readers_get_harder_words() {
    let text = "The rabbit ate a carrot in the garden, and paid no heed to the legislation.";
    let answer = |grade| {
        let cloze = Cloze { grade: Some(grade), format: Some(Format::Open), ..Cloze::default() };
        answers(&cloze.generate(text).unwrap())[0].to_owned()
    };
    let young = answer(0.0);
    assert!(["rabbit", "ate", "carrot", "garden", "paid"].contains(&&*young), "{young}");
    assert!(["heed", "legislation"].contains(&&*answer(11.0)));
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
    assert_eq!(exercise.gaps()[0].also_accepted, ["color"]);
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
    let exercise = Cloze {
        gaps: Some(9),
        spacing: Some(1),
        format: Some(Format::FirstLetter),
        models: quick_models(),
        ..Cloze::default()
    }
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
    let ungraded = Cloze { grade: Some(f32::NAN), ..Cloze::default() };
    for cloze in [none, backwards, ungraded] {
        assert!(matches!(cloze.generate("She drank a cup of tea."), Err(Error::OutOfRange(_))));
    }
}

#[test]
fn a_verb_s_other_forms_are_its_options() -> Result<(), edu_cloze::Error> {
    let cloze = Cloze { format: Some(Format::Choice), ..Cloze::selecting(&WordClass::VerbForms) };
    let exercise = cloze.generate("Every morning the old baker opens her shop in the square.")?;
    let mut options = exercise.gaps()[0].options.clone();
    options.sort();
    assert_eq!(options, ["open", "opening", "opens"]);
    Ok(())
}
