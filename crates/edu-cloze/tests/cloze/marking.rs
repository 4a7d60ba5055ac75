use edu_cloze::Marker;
use edu_cloze::Verdict::{self, Blank, Correct, Misspelt, Wrong, WrongForm};
use edu_text_core::{Exercise, Gap, Hint};

fn verdict(answer: &str, gap: impl Fn(Gap) -> Gap, typed: &str) -> Verdict {
    let exercise =
        Exercise::new(answer, vec![gap(Gap::new(0..answer.len()))]).expect("a sound gap");
    Marker::default().mark(&exercise, &[typed]).expect("one answer").gaps[0].verdict
}

#[test]
fn each_kind_of_answer_has_its_verdict() {
    for (answer, typed, expected) in [
        ("doesn’t", "DOESN'T.", Correct),
        ("because", "becuase", Misspelt),
        ("necessary", "neccesary", Misspelt),
        ("horse", "house", Wrong),
        ("cat", "cta", Wrong),
        ("1932", "1933", Wrong),
        ("went", "goes", WrongForm),
        ("went", "goed", WrongForm),
        ("children", "childs", WrongForm),
        ("stopped", "stoped", Misspelt),
        ("went", " ", Blank),
    ] {
        assert_eq!(verdict(answer, |gap| gap, typed), expected, "{typed}");
    }
}

#[test]
fn hints_alternatives_and_options_are_heeded() {
    assert_eq!(
        verdict("garden", |gap| gap.with_hint(Hint { letters: 1, ..Hint::default() }), "ardn"),
        Misspelt
    );
    assert_eq!(verdict("big", |gap| gap.accepting(["large"]), "larrge"), Misspelt);
    let options = |gap: Gap| gap.with_options(["the", "a", "an"]);
    assert_eq!(
        ["a)", "b", "a"].map(|typed| verdict("a", options, typed)),
        [Wrong, Correct, Correct]
    );
}

#[test]
fn a_misspelling_earns_the_point_only_if_that_is_asked_for() {
    let exercise = Exercise::new("Rabbits jump.", vec![Gap::new(0..7), Gap::new(8..12)]).unwrap();
    let score = |accept_misspellings| {
        Marker { accept_misspellings }.mark(&exercise, &["rabits"]).unwrap().score
    };
    assert_eq!((score(false), score(true)), (0.0, 0.5));
}

#[test]
fn a_slip_may_lie_among_the_letters_of_the_hint() {
    let hinted = |gap: Gap| gap.with_hint(Hint { letters: 2, ..Hint::default() });
    let verdicts = ["huose", "hosue", "sue", "mouse"].map(|typed| verdict("house", hinted, typed));
    assert_eq!(verdicts, [Misspelt, Misspelt, Misspelt, Wrong]);
}
