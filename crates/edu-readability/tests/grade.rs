//! The embedded grade model.

mod texts;

use edu_readability::{Assessment, Cefr, GradeModel, assess};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use texts::{ALL, COLLEGE, FIRST_READER, SECONDARY};

fn graded(text: &str) -> Assessment {
    assess(text).expect("the text is English")
}

#[test]
fn the_embedded_model_passes_the_checked_loader() {
    let model = GradeModel::from_bytes(GradeModel::english().file().as_bytes()).unwrap();
    assert!(!model.file().card().unwrap().sources.is_empty());
}

#[test]
fn grades_rise_across_the_whole_scale() {
    let grades = ALL.map(|text| graded(text).grade);
    assert!(grades.windows(2).all(|pair| pair[0] + 1.5 < pair[1]), "{grades:?}");
    assert!(grades[0] < 2.0 && grades[3] > 12.5, "{grades:?}");
    assert!(graded(FIRST_READER).cefr.unwrap() <= Cefr::A2);
    assert!(graded(COLLEGE).cefr >= Some(Cefr::C1));
}

#[test]
fn the_interval_widens_on_short_text() {
    let reach = |text: &str| graded(text).interval[1] - graded(text).grade;
    let reaches = ["river erosion", &SECONDARY[..160], &[SECONDARY; 4].join("\n\n")].map(reach);
    assert!(reaches[0] > reaches[1] && reaches[1] > reaches[2], "{reaches:?}");
}

#[test]
fn how_a_text_was_typed_or_saved_changes_nothing() {
    for text in ALL {
        let wrapped: Vec<String> =
            text.split(' ').collect::<Vec<_>>().chunks(9).map(|line| line.join(" ")).collect();
        for variant in [
            format!("\u{feff}{text}\r\n"),
            text.replace(" \"", " “").replace('"', "”").replace('\'', "’"),
            text.replace(". ", ".  "),
            text.replace(' ', "\u{a0}"),
            text.replace("er", "e\u{ad}r"),
            wrapped.join("\r\n"),
        ] {
            assert_eq!(graded(&variant), graded(text), "{variant}");
        }
    }
}

#[test]
fn capitals_and_headings_barely_move_the_grade() {
    for text in ALL {
        for variant in [text.to_uppercase(), format!("Chapter One\n\n{text}")] {
            assert!((graded(&variant).grade - graded(text).grade).abs() < 0.7, "{variant}");
        }
    }
}

#[test]
fn an_assessment_survives_json() {
    let assessment = graded(SECONDARY);
    let read: Assessment =
        serde_json::from_str(&serde_json::to_string(&assessment).unwrap()).unwrap();
    assert_eq!(read.counts, assessment.counts);
    assert!((read.grade - assessment.grade).abs() < 1e-12);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_english_gets_a_sound_answer(text in "the( (cat|Zed|of|enzyme|42|qzx|é)[,.;(!\n]{0,2}){0,150}") {
        if let Ok(Assessment { grade, interval: [low, high], distribution, .. }) = assess(&text) {
            prop_assert!(1.0 <= low && low <= grade && grade < high && grade <= 18.0);
            prop_assert!((distribution.probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
            prop_assert!(distribution.probabilities.iter().all(|&p| p >= 0.0));
        }
    }
}

#[test]
fn names_do_not_make_a_text_hard() {
    assert!(graded("Abraham Lincoln").grade < 9.0);
    assert!(graded("Tom, Ann, Ben and Sam ran.").grade < 4.0);
    assert!(
        (graded(&FIRST_READER.replace("Ben", "Oluwaseun")).grade - graded(FIRST_READER).grade)
            < 1.0
    );
}

#[test]
fn a_query_or_title_is_as_hard_as_its_words() {
    for (text, band) in [
        ("Chapter One", 1.0..6.0),
        ("red ball", 1.0..2.0),
        ("fractions worksheet", 4.0..10.0),
        ("monetary policy", 8.0..14.0),
    ] {
        assert!(band.contains(&graded(text).grade), "{text}: {}", graded(text).grade);
    }
}
