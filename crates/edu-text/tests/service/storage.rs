//! Everything that a service would store survives JSON, and postcard, which is not self-describing.

use std::fmt::Debug;

use edu_text::ctest::{self, Ability, Observation, Placement};
use edu_text::lesson::{self, HandIn, Lesson};
use edu_text::lm::{self, ContextModel, GapModel};
use edu_text::protocol::{self, CutPoints, Levels, Reduction};
use edu_text::readability::check::{Target, check};
use edu_text::readability::learning::{Learner, Topic};
use edu_text::readability::search::{ClickLog, Level, Profile, Snippet, UserLevel};
use edu_text::{
    Document, English, Exercise, Gap, GapQuestion, Layout, QuestionKind, readability, words,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::TEXT;

#[track_caller]
fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let bytes = postcard::to_extend(&value, Vec::new()).expect("postcard writes it");
    let (read, rest) = postcard::take_from_bytes::<T>(&bytes).expect("postcard reads it");
    assert_eq!((&read, rest), (&value, &[][..]));
    let json = serde_json::to_string(&value).expect("JSON holds it");
    assert_eq!(serde_json::from_str::<T>(&json).expect("JSON reads it"), value);
}

fn stored<T: DeserializeOwned>(name: &str) -> T {
    let json = std::fs::read(format!("tests/stored/{name}.json")).expect("the file is there");
    serde_json::from_slice(&json).expect("it opens")
}

#[test]
fn readability_results() {
    survives(readability::assess(TEXT).unwrap());
    survives(readability::explain(TEXT, 2.0).unwrap());
    survives(readability::word_profile(TEXT).unwrap());
    let hard = "In order to commence, the documentation was scrutinised by an administrator.";
    let checked = check(hard, Target::Grade(3.0)).unwrap();
    assert!(checked.findings.iter().any(|finding| !finding.suggestions.is_empty()));
    survives(checked);
    survives(Layout::of(TEXT, English::embedded()).unwrap());
}

#[test]
fn profiles_and_learners() {
    let profile = Profile::from(Level::of(TEXT).unwrap());
    survives([profile.clone(), profile.with_topics([("nature", 1.0)]).unwrap()]);
    survives(Snippet::choose(TEXT, "water").unwrap());
    survives(UserLevel::of_grade(4.0).unwrap());
    let clicks =
        r#"[{"time": 9.0, "level": {"grade": 4.0}}, {"time": 2.0, "level": {"grade": 6.0}}]"#;
    survives(serde_json::from_str::<ClickLog>(clicks).unwrap());
    survives(Topic::from_weights([("delta", 0.1), ("flood plain", 0.2), ("silt", 0.4)]).unwrap());

    let mut learner = Learner::of_grade(5.0).unwrap();
    learner.answer("alluvium", true, 0.25).unwrap();
    survives(learner);
    let by_stems = r#"{"version": 1, "grade": 4, "rate": 0.2, "words": {"volcan": {"known": 1, "tested": true}}}"#;
    survives(serde_json::from_str::<Learner>(by_stems).unwrap());
}

#[test]
fn edited_values_are_checked_when_read() {
    assert!(serde_json::from_str::<Topic>(r#"{"terms": [], "least_terms": 1}"#).is_err());
    assert!(serde_json::from_str::<CutPoints>("[[1, 0], [1, 2], [1, 2], [1, 2]]").is_err());
    assert!(
        serde_json::from_str::<Gap>(r#"{"range": {"start": 0, "end": 1}, "hnit": 1}"#).is_err()
    );
}

#[test]
fn exercises_and_marks() {
    let test = ctest::generate_at(TEXT, 0.3).unwrap();
    let report = ctest::Marker::default().mark(&test, &["x"]).unwrap();
    survives((Ability::default().after(&test, &report).unwrap(), report, test));
    let placement = Placement { range: 2..7, hint: 2 };
    survives(Observation { placement, error_rate: 0.5, takers: None });

    let gap = Gap::new(6..14).with_question(GapQuestion::new(QuestionKind::When, "At night."));
    let exercise =
        Exercise::new("When? at night\nOwls hunt.", vec![gap, Gap::new(20..24)]).unwrap();
    survives((exercise.gaps().to_vec(), exercise));
    survives(stored::<Exercise>("exercise-1"));
    survives(stored::<ctest::CTest>("ctest-1"));
}

#[test]
fn lessons_and_their_marks() {
    let lesson: Lesson = stored("lesson-1");
    let code = edu_text::formats::html::code(lesson.exercises().next().unwrap());
    let file = format!("[hand-in] [name] Ana [part 1-{code}] [1] x [end]");
    let hand_ins = Vec::from_iter(HandIn::read_all(&file).into_iter().flatten());
    let marker = lesson::Marker { quick: true, ..Default::default() };
    let marks = marker.mark(&lesson, &hand_ins).unwrap();
    assert_eq!(marks.pupils.len(), 1);
    survives((marks.items(), marks, hand_ins, lesson));
}

#[test]
fn responses_and_words() {
    let text = "Bees collect nectar from flowers. Back in the hive they turn it into honey.";
    let found = protocol::assess(text, 1, "so the nectar from flowers becomes honey").unwrap();
    assert!(found.evidence.iter().any(|it| it.source.is_some()));
    survives(found);
    let question = protocol::Question::new("", &["The ice melts."]).unwrap().quick();
    survives(question.compare("it freezes").unwrap());
    survives(Levels::english().get("alignment").unwrap());
    survives("R3T4".parse::<Reduction>().unwrap());

    let document = Document::new("The sailors had to abandon their ship.").unwrap();
    let (ranges, options) = ([19..26, 4..11], words::Options::quick());
    let meanings = words::define_in(&document, &ranges, &options).unwrap();
    let simpler = words::simpler_in(&document, &ranges, &options).unwrap().concat();
    assert!(meanings.iter().any(Option::is_some) && !simpler.is_empty());
    survives((meanings, simpler));

    let gaps = [lm::Gap::new(19..26).with_options(["leave"]), lm::Gap::new(33..37)];
    survives((ContextModel::english().predict(&document, &gaps, 3).unwrap(), gaps));
}
