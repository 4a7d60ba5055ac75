use edu_ctest::{
    Caution, Choice, Designer, Error, Joint, Menu, Selection, Size, Strategy, generate, generate_at,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{ALMANAC, HARBOUR, gaps};

#[test]
fn the_joint_strategy_reaches_its_targets_with_gaps_apart() {
    for target in [0.1, 0.15, 0.25, 0.35, 0.55, 0.65] {
        let test = generate_at(HARBOUR, target).unwrap();
        assert!(
            (test.difficulty.unwrap() - target).abs() < 0.005,
            "{target}: {:?}",
            test.difficulty
        );
        assert!(test.gaps.iter().all(|gap| gap.reasons.unwrap().neighbours.value == 0.0));
        assert_eq!(test.extrapolating.contains(&Caution::HarderThanData), target > 0.45);
    }
}

#[test]
fn a_target_near_the_standard_test_changes_little() {
    let standard = generate(HARBOUR).unwrap();
    let near = generate_at(HARBOUR, standard.difficulty.unwrap() + 0.02).unwrap();
    let kept =
        near.gaps.iter().filter(|gap| standard.gaps.iter().any(|it| it.placement == gap.placement));
    assert!(kept.count() >= 15, "{}", gaps(&near));
}

#[test]
fn size_keeps_the_words_and_sel_keeps_the_halves() {
    let standard = generate(HARBOUR).unwrap();
    let target = standard.difficulty.unwrap() - 0.08;
    let made =
        |strategy| Designer { strategy, ..Designer::aiming_at(target) }.generate(HARBOUR).unwrap();
    let (size, sel) = (made(&Size), made(&Selection));
    let starts = |test: &edu_ctest::CTest| {
        Vec::from_iter(test.gaps.iter().map(|gap| gap.placement.range.start))
    };
    assert_eq!((starts(&size), size.reached), (starts(&standard), Some(true)));
    assert!(sel.gaps.iter().all(|gap| gap.placement.hint == gap.placement.range.clone().len() / 2));
    assert!(sel.difficulty < standard.difficulty && starts(&sel) != starts(&standard));
}

#[test]
fn a_target_out_of_reach_gives_the_end_of_the_range() {
    let range = generate(HARBOUR).unwrap().reachable.unwrap();
    for (target, end) in [0.0, 1.0].into_iter().zip(range) {
        let test = generate_at(HARBOUR, target).unwrap();
        assert!(test.reached == Some(false) && (test.difficulty.unwrap() - end).abs() < 1e-9);
    }
    for target in [-0.1, 30.0, f64::NAN] {
        assert!(matches!(generate_at(HARBOUR, target), Err(Error::OutOfRange(_))));
    }
}

#[test]
fn a_strategy_that_leaves_the_menu_is_refused() {
    struct Stray;
    impl Strategy for Stray {
        fn adjust(&self, _: &Menu, test: &[Choice], _: f64) -> Vec<Choice> {
            test.iter().map(|&gap| Choice { hint: 99, ..gap }).collect()
        }
    }
    let made = Designer { strategy: &Stray, ..Designer::aiming_at(0.9) }.generate(HARBOUR);
    assert!(matches!(made, Err(Error::Mismatch(_))));
}

#[test]
fn a_battery_takes_its_hard_test_from_the_hard_passage() {
    let battery = Designer::default().battery(ALMANAC, &[0.15, 0.25, 0.5]).unwrap();
    assert!(battery.iter().all(|test| test.reached == Some(true)));
    assert!(battery[2].exercise.text().starts_with("Bees organise"));
    for test in &battery {
        let words = test.gaps.iter().map(|gap| &ALMANAC[gap.placement.range.clone()]);
        assert!(
            words.eq(test
                .exercise
                .gaps()
                .iter()
                .map(|gap| &test.exercise.text()[gap.range.clone()]))
        );
    }
    let too_many = Designer::default().battery(ALMANAC, &[0.3; 5]);
    assert!(matches!(too_many, Err(Error::TooFewPassages { found: 4, wanted: 5 })), "{too_many:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_stated_difficulty_is_what_predict_gives(
        target in 0.0..1.0,
        count in 1..30_usize,
        strategy in 0..3_usize,
        ability in -3.0..1.0,
        shows_length: bool,
    ) {
        let strategy = [&Joint as &dyn Strategy, &Selection, &Size][strategy];
        let designer = Designer { gaps: count, strategy, ability, shows_length, ..Designer::aiming_at(target) };
        let test = designer.generate(HARBOUR)?;
        let placements: Vec<_> = test.gaps.iter().map(|gap| gap.placement.clone()).collect();
        prop_assert!((designer.predict(HARBOUR, &placements)?.difficulty.unwrap() - test.difficulty.unwrap()).abs() < 1e-6);
        let [easiest, hardest] = test.reachable.unwrap();
        prop_assert!((easiest..=hardest).contains(&test.difficulty.unwrap()));
        prop_assert_eq!(serde_json::from_str::<edu_ctest::CTest>(&serde_json::to_string(&test)?)?.exercise, test.exercise);
    }

    #[test]
    fn any_text_gives_whole_words_or_an_error(
        text in "((the|und|été|İs|ﬁre|a\u{301}b|l'an|x-ray|Ох|dog's|so\u{ad}ft|42|\\PC{1,4})( | | |\\. A |\n\n|’)){0,60}",
        language in prop::sample::select(vec!["en", "de", "fr", "other"]),
    ) {
        let designer = Designer { gaps: 3, language: language.parse().ok(), ..Designer::default() };
        match designer.generate(&text) {
            Ok(test) => prop_assert!(test.exercise.blanks().all(|(_, shown, hidden)| !shown.is_empty() && !hidden.is_empty())),
            Err(error) => prop_assert!(matches!(error, Error::TooShort { .. }), "{error}"),
        }
    }
}
