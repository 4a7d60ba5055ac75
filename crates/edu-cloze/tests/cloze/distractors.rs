use edu_cloze::{
    Candidates, Challenging, DistractorSource, Distractors, Error, Grammar, Mixed, Models,
    PlainVocabulary, Request, WordClasses,
};
use edu_lm::{Gap, GapModel, Prediction};
use edu_text_core::Document;
use edu_text_core::grammar::Penn;
use edu_text_core::grammar::headword;

/// The distractors for the word in brackets.
fn find(source: &dyn DistractorSource, marked: &str) -> Vec<String> {
    let gap = marked.find('[').expect("a bracket")..marked.find(']').expect("a bracket") - 1;
    let distractors = Distractors { source, ..Distractors::default() };
    distractors.find(&marked.replace(['[', ']'], ""), &[gap]).expect("a sound gap").remove(0)
}

struct Listed(&'static str);

impl DistractorSource for Listed {
    fn propose<'r>(&'r self, _: Request<'r>) -> Result<Candidates<'r>, Error> {
        Ok(Box::new(self.0.split(' ').map(String::from)))
    }
}

#[test]
fn vocabulary_distractors_keep_the_form_and_the_capitals() {
    let is_past = |word: &str| word.ends_with("ed") && headword(word) != word;
    for source in [&Challenging as &dyn DistractorSource, &PlainVocabulary] {
        let past = find(source, "She [drank] a glass of water.");
        assert!(
            past.len() == 3
                && past
                    .iter()
                    .all(|word| is_past(word) || WordClasses::english().is(word, Penn::Vbd)),
            "{past:?}"
        );
        let opening = find(source, "[Birds] build nests in spring.");
        assert!(
            opening.len() == 3 && opening.iter().all(|word| word.starts_with(char::is_uppercase)),
            "{opening:?}"
        );
    }
}

#[test]
fn the_checks_remove_whatever_a_source_gets_wrong() {
    // A spelling, a form, a synonym, an insult, a name, a non-word and a duplicate.
    let source = Listed("color colours shade moron london blorp spoon spoons Spoon");
    assert_eq!(find(&source, "What is your favourite [colour] of paint?"), ["spoon"]);
    assert_eq!(
        find(&Listed("pencil unit information address"), "She ate an [apple] for lunch."),
        ["address"]
    );
}

#[test]
fn a_word_that_could_replace_the_answer_is_not_offered() {
    let offered = |source, marked, others: &[&str]| {
        let found = find(source, marked);
        assert!(
            found.len() >= 2 && !found.iter().any(|word| others.contains(&&**word)),
            "{found:?}"
        );
    };
    offered(&Mixed, "You [can] see the hills from here.", &["could", "may", "will", "must"]);
    offered(&Mixed, "Tom lost [his] keys.", &["her", "my", "their"]);
    offered(&Mixed, "She is interested [in] music.", &["into"]);
    offered(&Grammar, "Last year he [took] the bus.", &["takes"]);
}

#[test]
fn options_are_spelt_as_the_text_spells() {
    let found = |text| find(&Listed("color theatre"), text);
    assert_eq!(found("My neighbour drank a cup of [tea]."), ["colour", "theatre"]);
    assert_eq!(found("My neighbor drank a cup of [tea]."), ["color", "theater"]);
    assert_eq!(found("My friend drank a cup of [tea]."), [""; 0]);
}

#[test]
fn a_word_with_no_contrast_list_still_gets_options() {
    assert_eq!(find(&Challenging, "She played a tune on her [ocarina] after lunch.").len(), 3);
}

#[test]
fn a_model_that_gives_nan_is_an_error_and_an_own_error_keeps_its_source() {
    struct Broken;
    impl GapModel for Broken {
        fn predict(
            &self,
            _: &Document<'_>,
            gaps: &[Gap],
            _: usize,
        ) -> Result<Vec<Prediction>, edu_lm::Error> {
            let scores = |gap: &Gap| vec![f32::NAN; gap.options.len()];
            Ok(gaps
                .iter()
                .map(|gap| Prediction { scores: scores(gap), ..Default::default() })
                .collect())
        }
    }
    impl DistractorSource for Broken {
        fn propose<'r>(&'r self, _: Request<'r>) -> Result<Candidates<'r>, Error> {
            Err(Error::external(std::fmt::Error))
        }
    }
    let error =
        |with: Distractors<'_>| with.find("She drank a cup of tea.", &[4..9, 19..22]).unwrap_err();
    let nan = error(Distractors { models: Models::with_gap_model(&Broken), ..Default::default() });
    assert!(matches!(nan, Error::Model(edu_lm::Error::InvalidOutput(_))));
    let own = error(Distractors { source: &Broken, ..Default::default() });
    assert!(std::error::Error::source(&own).is_some());
}

#[test]
fn names_and_numbers_get_none() {
    for marked in ["We met [Amina] there.", "We saw [12] goats."] {
        assert_eq!(find(&Mixed, marked), [""; 0]);
    }
}

#[test]
fn nothing_sensitive_and_no_label_for_people_is_offered() {
    let source = Listed("death fascist wife foreigner poison shoe");
    assert_eq!(find(&source, "She drank a cup of [tea]."), ["shoe"]);
}

#[test]
fn grammar_options_are_what_learners_confuse() {
    assert_eq!(find(&Mixed, "Every day I get up [at] six."), ["in", "on", "to"]);
    let article = find(&Mixed, "Once upon [a] time there was a king.");
    assert!(article.starts_with(&["the".into(), "an".into()]), "{article:?}");
}

#[test]
fn a_gap_inside_a_word_is_an_error() {
    assert!(matches!(
        Distractors::default().find("The cat sat.", &[0..3, 4..6]),
        Err(Error::Model(_))
    ));
}

#[test]
fn a_source_may_have_no_end() {
    struct Endless;
    impl DistractorSource for Endless {
        fn propose<'r>(&'r self, _: Request<'r>) -> Result<Candidates<'r>, Error> {
            Ok(Box::new(["shoe"].into_iter().chain(std::iter::repeat("zzz")).map(String::from)))
        }
    }
    assert_eq!(find(&Endless, "She drank a cup of [tea]."), ["shoe"]);
}

#[test]
fn word_classes_need_some_words() {
    let trained = edu_cloze::WordClassTrainer::default().train(&Default::default());
    assert!(matches!(trained, Err(Error::TooLittleData(_))));
}

#[test]
fn a_gap_in_a_caption_gets_options_too() {
    let text = "We went out.\n\nFigure 1. The children crossed the river in a small boat.";
    let gap = text.len() - 5..text.len() - 1;
    let found = edu_cloze::Distractors::default().find(text, std::slice::from_ref(&gap)).unwrap();
    assert!(!found[0].is_empty());
}

#[test]
fn a_phrase_keeps_the_capitals_of_its_other_words() {
    let options = find(&PlainVocabulary, "The [NASA team] waited for the signal.");
    assert!(!options.is_empty(), "there are options");
    for option in options {
        assert!(option.strip_prefix("NASA ").is_some_and(|it| it == it.to_lowercase()), "{option}");
    }
}

#[test]
fn a_verb_is_set_against_the_form_that_does_not_agree() {
    assert!(find(&Mixed, "Moss [is] a small plant with no flowers.").contains(&"are".into()));
    assert!(find(&Grammar, "Every morning the baker [opens] her shop.").contains(&"open".into()));
}
