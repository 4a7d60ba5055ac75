use edu_cloze::Movement::{Reading as Step, Regression, Skimming};
use edu_cloze::{
    Attention, Difficulty, Dwell, Error, Fixation, QuestionKind, Questioner, Reading, quiz,
};
use edu_text_core::Document;

use crate::{STORY, quick_models};

#[test]
fn fixations_are_classed_by_the_jump_that_led_to_them() {
    let document = Document::new(
        "Owls hunt small mice at night.\n\nHawks fly high over open fields by day.\n\nBats sleep.",
    )
    .unwrap();
    let at = |word: usize| Fixation {
        offset: document.words()[word].range().start,
        milliseconds: 200.0,
    };
    let attention =
        Attention::from_fixations(&document, &[0, 1, 3, 1, 2, 4, 5, 9, 13].map(at)).unwrap();
    assert_eq!(
        attention.movements,
        [Step, Step, Step, Regression, Regression, Step, Step, Skimming, Skimming].map(Some)
    );
    let found: Vec<_> =
        attention.passages.iter().map(|p| (p.fixations_per_word, p.reading)).collect();
    assert_eq!(
        found,
        [(7.0 / 6.0, Reading::Read), (0.25, Reading::Skimmed), (0.0, Reading::Unread)]
    );

    let outside = Attention::from_fixations(&document, &[at(0), Fixation { offset: 999, ..at(0) }]);
    assert!(matches!(outside, Err(Error::BadRecord { number: 2, .. })));
}

#[test]
fn what_was_read_is_asked_easily_and_what_was_skimmed_is_not() {
    let document = Document::new(STORY).unwrap();
    let dwells =
        [(1, 10.0), (2, 2.0), (1, 8.0)].map(|(paragraph, seconds)| Dwell { paragraph, seconds });
    let attention = Attention::from_dwells(&document, &dwells).unwrap();
    assert_eq!(attention.passages[0].reading, Reading::Reread);
    let questions = Questioner { models: quick_models(), ..Questioner::default() }
        .ask(&document, &attention)
        .unwrap();
    let found: Vec<_> =
        questions.iter().map(|q| (q.paragraph, q.difficulty, q.gap.options.len())).collect();
    assert_eq!(found, [(1, Difficulty::Easy, 4), (2, Difficulty::Hard, 0)]);

    let answers: Vec<_> =
        questions.iter().map(|question| &STORY[question.source.clone()]).collect();
    let exercise = quiz(&questions).unwrap();
    assert_eq!(exercise.mark(&answers).unwrap().correct, 2);
    assert!(!exercise.worksheet().contains(answers[1]));
}

#[test]
fn only_plain_statements_become_direct_questions() {
    let direct = |text: &str| {
        let document = Document::new(text).unwrap();
        let attention =
            Attention::from_dwells(&document, &[Dwell { paragraph: 0, seconds: 0.1 }]).unwrap();
        let questions = Questioner { models: quick_models(), ..Questioner::default() }
            .ask(&document, &attention)
            .unwrap();
        questions
            .into_iter()
            .find(|q| q.kind != QuestionKind::Gap)
            .map(|q| q.text)
            .unwrap_or_default()
    };
    for (statement, question) in [
        (
            "Mary Anning found the skeleton of a sea reptile.",
            "Who found the skeleton of a sea reptile? Mary Anning",
        ),
        (
            "In 1889, the tower was opened to the public.",
            "When was the tower opened to the public? 1889",
        ),
        (
            "The two leaders signed the treaty in Paris.",
            "Where did the two leaders sign the treaty? Paris",
        ),
        ("An adult spider has eight legs.", "How many legs does an adult spider have? eight"),
        ("Jordan exports salt to many countries.", ""),
        ("France exports a lot of wheat.", ""),
        ("The town did not build the bridge in 1932.", ""),
    ] {
        assert_eq!(direct(statement), question);
    }
}
