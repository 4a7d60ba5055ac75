//! Short answers against references.

use edu_protocol::{Comparison, Error, Question, compare};

fn melting(response: &str) -> Comparison {
    let question = Question::new("What happens to the ice?", &["It melts because it gets warmer."]);
    question.and_then(|question| question.compare(response)).expect("the input is sound")
}

#[test]
fn a_right_answer_beats_a_part_and_an_echo() {
    let scores = ["the ice gets warm so it melts", "it melts", "something happens to the ice"]
        .map(|response| melting(response).score);
    assert!(scores[0] > 0.6 && scores[0] > scores[1] && scores[1] > scores[2] && scores[2] < 0.2);
    assert_eq!(
        melting("it meltz becuase it gets warmr").score,
        melting("It melts because it gets warmer").score
    );
}

#[test]
fn a_denial_an_opposite_or_another_number_fails() {
    for [reference, response] in [
        ["The sun is a star.", "the sun isnt a star"],
        ["Wood does not conduct.", "Wood conducts."],
        ["The gas gets hotter.", "The gas gets colder."],
        ["12", "13"],
    ] {
        let found = compare(&[reference], response).unwrap();
        assert!(found.score < 0.5 && found.similarity < 0.8, "{response}: {found:?}");
    }
    assert!(compare(&["12"], "twelve").unwrap().score > 0.8);
    assert!(compare(&["The switch is open."], "the switch is not closed").unwrap().score > 0.5);
}

#[test]
fn the_best_reference_is_named_with_what_is_missing() {
    let references = ["", "Copper is cheap.", "Metal conducts heat well."];
    let found = compare(&references, "metal conducts").unwrap();
    let missing: Vec<_> = found.missing.iter().map(|at| &references[2][at.clone()]).collect();
    assert_eq!((found.reference, missing), (2, vec!["heat"]));
}

#[test]
fn similarity_is_symmetric_and_whole_for_a_copy() {
    let similarity = |first, second| compare(&[first], second).unwrap().similarity;
    let (puppy, dog) = ("The puppy is asleep.", "A dog is sleeping on the rug.");
    assert!((similarity(puppy, dog) - similarity(dog, puppy)).abs() < 1e-6);
    assert!(similarity(puppy, puppy) > 0.999 && similarity(puppy, "Taxes rose.") < 0.2);
}

#[test]
fn a_blank_scores_nothing_and_a_reference_is_needed() {
    assert_eq!((melting(" ... ").score, melting("").similarity), (0.0, 0.0));
    assert!(matches!(compare(&["?"], "yes"), Err(Error::OutOfRange(_))));
    assert!(matches!(compare(&["yes"; 201], "yes"), Err(Error::OutOfRange(_))));
}
