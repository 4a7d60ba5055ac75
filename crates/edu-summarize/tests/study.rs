//! The plan's balance, and the statistics against SciPy 1.17.

use std::collections::{HashMap, HashSet};

use edu_summarize::Error;
use edu_summarize::study::{Design, Measure, Observation, Task, Test, Titles, analyse};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const QUICK: [f64; 6] = [61.0, 75.0, 58.0, 90.0, 72.0, 66.0];
const SLOW: [f64; 6] = [70.0, 81.0, 57.0, 104.0, 80.0, 79.0];
const OTHERS: [f64; 5] = [88.0, 95.0, 70.0, 101.0, 110.0];

/// Times of readers numbered from `first`.
fn times(titles: Titles, first: usize, values: &[f64]) -> Vec<Observation> {
    let observation = |(reader, &value): (usize, &f64)| Observation {
        reader: reader.to_string(),
        task: Task::Retrieval,
        titles,
        measure: Measure::Seconds,
        value,
    };
    (first..).zip(values).map(observation).collect()
}

fn tests(samples: &[Vec<Observation>]) -> Vec<Option<Test>> {
    analyse(&samples.concat()).expect("a baseline").into_iter().map(|effect| effect.test).collect()
}

fn assert_close(test: Option<Test>, expected: [f64; 5]) {
    let Test { t, degrees_of_freedom, p, interval: [low, high], .. } = test.expect("a test");
    for (found, expected) in [t, degrees_of_freedom, p, low, high].into_iter().zip(expected) {
        assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
    }
}

#[test]
fn the_same_readers_get_the_paired_test_and_count_once() {
    let twice = [times(Titles::Generated, 0, &QUICK), times(Titles::Generated, 0, &QUICK)].concat();
    // scipy.stats.ttest_rel(QUICK, SLOW)
    assert_close(
        tests(&[twice, times(Titles::None, 0, &SLOW)])[0],
        [-3.6914172, 5.0000000, 0.0141248, -13.8536655, -2.4796679],
    );
}

#[test]
fn different_readers_get_welchs_test() {
    // scipy.stats.ttest_ind(QUICK, OTHERS, equal_var=False)
    let found = tests(&[times(Titles::Human, 0, &QUICK), times(Titles::None, 10, &OTHERS)]);
    assert_close(found[0], [-2.7274711, 7.4491093, 0.0277421, -41.7089514, -3.2243820]);
}

#[test]
fn holms_correction_doubles_the_smaller_of_two() {
    let found = tests(&[
        times(Titles::None, 0, &SLOW),
        times(Titles::Human, 10, &OTHERS),
        times(Titles::Generated, 0, &QUICK),
    ]);
    let [human, generated] = [found[0].unwrap(), found[1].unwrap()];
    assert_eq!((generated.adjusted_p, human.adjusted_p), (2.0 * generated.p, human.p));
}

#[test]
fn partly_shared_readers_give_false_alarms_one_time_in_twenty() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut is_alarm = || {
        let skills: Vec<f64> = (0..24).map(|_| 2.0 * random.random::<f64>()).collect();
        let mut read = |skills: &[f64]| {
            skills.iter().map(|skill| skill + random.random::<f64>()).collect::<Vec<_>>()
        };
        let samples = [
            times(Titles::None, 0, &read(&skills[..18])),
            times(Titles::Human, 6, &read(&skills[6..])),
        ];
        tests(&samples)[0].unwrap().p < 0.05
    };
    let alarms = (0..1000).filter(|_| is_alarm()).count();
    assert!((30..70).contains(&alarms), "{alarms}");
}

#[test]
fn too_little_data_gives_no_test_and_no_baseline_is_an_error() {
    assert_eq!(tests(&[times(Titles::None, 0, &[5.0]), times(Titles::Human, 0, &QUICK)]), [None]);
    assert_eq!(
        tests(&[times(Titles::None, 0, &[1.0; 3]), times(Titles::Human, 0, &[2.0; 3])]),
        [None]
    );
    assert!(matches!(analyse(&times(Titles::Human, 0, &QUICK)), Err(Error::NoBaseline { .. })));
    assert!(analyse(&times(Titles::None, 0, &[f64::NAN])).is_err());
}

#[test]
fn a_plan_is_balanced_for_texts_and_for_readers() {
    let mut design = Design::new(36, 12);
    design.texts_each = 6;
    let trials = design.assign().unwrap();
    let mut cells = HashMap::<_, usize>::new();
    for trial in &trials {
        *cells.entry((trial.text, trial.task, trial.titles)).or_default() += 1;
    }
    assert!(cells.len() == 12 * 9 && cells.values().all(|&count| count == 2));
    for own in trials.chunks(6) {
        assert_eq!(own.iter().map(|trial| trial.text).collect::<HashSet<_>>().len(), 6);
        assert_eq!(
            own.iter().map(|trial| (trial.task, trial.titles)).collect::<HashSet<_>>().len(),
            6
        );
        assert!(
            Titles::ALL.iter().all(|&titles| own
                .iter()
                .filter(|trial| trial.titles == titles)
                .count()
                == 2)
        );
        assert!(
            Task::ALL
                .iter()
                .all(|&task| own.iter().filter(|trial| trial.task == task).count() == 2)
        );
    }
    assert_eq!(design.assign().unwrap(), trials);
    design.seed = 1;
    assert_ne!(design.assign().unwrap(), trials);
}
