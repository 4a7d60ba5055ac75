//! What users keep as JSON, and may edit.

use edu_text::ctest::{Ability, CTest, Marker};
use edu_text::lesson::{Edition, HandIn, Lesson, Marks};
use edu_text::readability::learning::{Learner, Planner, Topic};
use edu_text::readability::search::{ClickLog, ExpertiseFeatures, Profile};
use edu_text::{Document, English, Layout, protocol};

use crate::reloaded;

const TEXT: &str = "Magma cools. Él dijo “sí”.\n\n# Rocks\n\n- It sets hard.";

/// Lessons, marks, C-tests, profiles, learners, topics, clicks and layouts. One that opens can be
/// used, and stored again.
pub fn stored(bytes: &[u8]) {
    if let Ok(lesson) = serde_json::from_slice::<Lesson>(bytes) {
        assert_eq!(reloaded(&lesson).page(Edition::Teacher).matches("<script").count(), 2);
        _ = [Edition::Student, Edition::Reading].map(|edition| lesson.page(edition));
        _ = (lesson.glossary(), lesson.titled_exercises());
    }
    assert!(!HandIn::read_all(&String::from_utf8_lossy(bytes)).is_empty());
    if let Ok(test) = serde_json::from_slice::<CTest>(bytes)
        && let Ok(report) = Marker::default().mark(&test, &["dge", ""])
    {
        let ability = Ability::default();
        ability.after(&test, &report).iter().for_each(|it| _ = reloaded(it));
        assert!(ability.error_rate(&test).into_iter().all(|rate| (0.0..=1.0).contains(&rate)));
        test.recalibrated(&[(ability, &report)]).iter().for_each(|it| drop(reloaded(it)));
    }
    if let Ok(mut profile) = serde_json::from_slice::<Profile>(bytes) {
        profile.merge(&profile.clone());
        _ = reloaded(&(profile.distribution(), ExpertiseFeatures::of(&profile)));
        assert!(profile.variance_across_pages().is_none_or(f64::is_finite));
    }
    if let Ok(mut profile) = serde_json::from_slice::<protocol::Profile>(bytes) {
        protocol::assess("Owls hunt mice.", 0, "they eat the mice")
            .iter()
            .for_each(|it| profile.add(it));
        assert!(profile.under_used().len() <= 4);
    }
    if let Ok(mut learner) = serde_json::from_slice::<Learner>(bytes) {
        _ = learner.answer("magma", true, 0.25);
        assert!((0.0..=1.0).contains(&learner.knows("magma")));
        Document::new("Magma cools.")
            .iter()
            .for_each(|it| crate::tasks::plan_reading(it, &learner));
    }
    if let Ok(marks) = serde_json::from_slice::<Marks>(bytes) {
        _ = (reloaded(&marks).page(), marks.csv_by_pupil(), marks.csv_by_item());
    }
    if let (Ok(topic), Ok(learner), Ok(document)) =
        (serde_json::from_slice::<Topic>(bytes), Learner::of_grade(4.0), Document::new(TEXT))
    {
        let mut planner = Planner::new(&topic, &learner);
        _ = planner.offer(&document);
        reloaded(&planner.plan());
    }
    if let Ok(log) = serde_json::from_slice::<ClickLog>(bytes) {
        _ = reloaded(&(log.user_level(), log.profile()));
    }
    if let Ok(layout) = serde_json::from_slice::<Layout>(bytes) {
        _ = Document::with_layout(TEXT, &layout, English::embedded()).map(|it| it.key_words(2));
    }
}
