//! What every [`ReadabilityModel`] trained on school grades promises.

use edu_readability::{Document, Estimate, Passage, ReadabilityModel};

use crate::texts::{ALL, COLLEGE, FIRST_READER};

pub fn check(model: &dyn ReadabilityModel) {
    let analyse = |text| Document::new(text).expect("the text is short");
    for text in ALL.into_iter().chain(["", "a", "Zqx Wvv", "12 %", "猫"]) {
        let estimate = model.estimate((&analyse(text)).into()).expect("the model runs");
        let Estimate { grade, interval: [low, high], distribution, .. } = estimate;
        assert!(
            distribution.lowest <= low && low <= grade && grade <= high && high.is_finite(),
            "{text}"
        );
        assert!((distribution.probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }

    let (easy, hard) = (analyse(FIRST_READER), analyse(COLLEGE));
    let (easy, hard) = (Passage::from(&easy), Passage::from(&hard));
    let grade = |passage| model.estimate(passage).expect("the model runs").grade;
    let chance = |a, b| model.chance_harder(a, b).expect("the model runs");
    assert!(grade(easy) + 4.0 < grade(hard));
    assert!(
        chance(hard, easy) > 0.9 && (chance(hard, easy) + chance(easy, hard) - 1.0).abs() < 1e-9
    );
    assert!((chance(easy, easy) - 0.5).abs() < 1e-9);
}
