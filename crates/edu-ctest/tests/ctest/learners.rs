use edu_ctest::{
    Ability, CTest, Designer, Marker, Placement, Report, Verdict, cronbach_alpha, generate,
    generate_at,
};

use crate::HARBOUR;

fn verdicts(text: &str, word: &str, hint: usize, answers: &[&str]) -> Vec<Verdict> {
    let start = text.find(word).expect("the word is in the text");
    let test =
        Designer::default().predict(text, &[Placement { range: start..start + word.len(), hint }]);
    let mut test = test.expect("a test");
    test.accept(0, ["harbor"]).expect("a gap");
    answers
        .iter()
        .map(|answer| Marker::default().mark(&test, &[answer]).expect("marks").gaps[0].verdict)
        .collect()
}

/// A paper on which the gaps with these places are right.
fn paper(test: &CTest, is_right: impl Fn(usize) -> bool) -> Report {
    let answers = test
        .exercise
        .blanks()
        .enumerate()
        .map(|(at, (.., hidden))| if is_right(at) { hidden } else { "" });
    Marker::default().mark(test, &answers.collect::<Vec<_>>()).expect("marks")
}

#[test]
fn answers_are_told_apart() {
    use Verdict::{Blank, Correct, Misspelt, OtherWord, Wrong};
    let english = ["bour", " HARBOUR.", "-bour", "bor", "buor", "harbur", "vest", "xyz", "", "har"];
    assert_eq!(
        verdicts("The ship left the harbour.", "harbour", 3, &english),
        [Correct, Correct, Correct, Correct, Misspelt, Misspelt, OtherWord, Wrong, Blank, Blank]
    );
    let german = "Wir sind auf der Straße und ziehen einen Strich.";
    assert_eq!(
        verdicts(german, "Straße", 3, &["aße", "asse", "ich"]),
        [Correct, Misspelt, OtherWord]
    );
    assert_eq!(
        verdicts("Wir aßen auf der Straße und im Haus.", "aßen", 2, &["ASSEN", "assen"]),
        [Correct, Misspelt]
    );
    let french = "Les élèves sont dans une grande école.";
    assert_eq!(
        verdicts(french, "élèves", 2, &["e\u{300}ves", "eves", "eleves"]),
        [Correct, Misspelt, Misspelt]
    );
}

#[test]
fn ability_follows_the_score_and_grows_surer() {
    let test = generate(HARBOUR).unwrap();
    let after = |known: Ability, right| known.after(&test, &paper(&test, |at| at < right)).unwrap();
    let abilities = [0, 8, 15, 20].map(|right| after(Ability::default(), right).estimate);
    assert!(abilities.is_sorted() && abilities[0] > -6.0 && abilities[3] < 3.0, "{abilities:?}");

    let once = after(Ability::default(), 8);
    let often = (0..30).fold(once, |known, _| after(known, 8));
    assert!(often.standard_error < 0.15 && once.standard_error > 0.4);
    assert!((often.error_rate(&test).unwrap() - 0.6).abs() < 0.02);
}

#[test]
fn a_weaker_learner_is_given_an_easier_test() {
    let tests = [0.1, 0.3, 0.5].map(|target| generate_at(HARBOUR, target).unwrap());
    let next =
        |estimate| Ability { estimate, ..Ability::default() }.next_test(&tests, 0.3).unwrap();
    assert_eq!([-1.5, 0.0, 1.2].map(next), [0, 1, 2]);
}

#[test]
fn a_class_moves_a_gap_more_than_one_learner_does() {
    let test = generate(HARBOUR).unwrap();
    let report = paper(&test, |at| at != 1);
    let rate = |learners| {
        test.recalibrated(&vec![(Ability::default(), &report); learners]).unwrap().gaps[1]
            .difficulty
    };
    assert!(test.gaps[1].difficulty < rate(1) && rate(1) < rate(30) && rate(30) > Some(0.8));
    assert!(test.recalibrated(&[]).is_err());
}

#[test]
fn alpha_agrees_with_a_worked_example() {
    // The passages' variances are 2/3 and 14/9, and that of the totals is 38/9.
    let alpha = cronbach_alpha(&[[1.0, 2.0], [2.0, 3.0], [3.0, 5.0]]).unwrap();
    assert!((alpha - 18.0 / 19.0).abs() < 1e-12);
    assert!(cronbach_alpha(&[[1.0], [2.0]]).is_err() && cronbach_alpha(&[[1.0, 2.0]; 3]).is_err());
}

#[test]
fn a_slip_may_lie_among_the_letters_of_the_hint() {
    let found = verdicts("We saw the house today.", "house", 2, &["huose", "mouse", "rse"]);
    assert_eq!(found, [Verdict::Misspelt, Verdict::OtherWord, Verdict::OtherWord]);
}

#[test]
fn the_marks_of_another_test_are_refused() {
    let (taken, other) = (generate(HARBOUR).unwrap(), generate_at(HARBOUR, 0.6).unwrap());
    let report = paper(&taken, |_| true);
    assert!(Ability::default().after(&other, &report).is_err());
    assert!(other.recalibrated(&[(Ability::default(), &report)]).is_err());
}
