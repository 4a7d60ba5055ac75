use edu_ctest::{Caution, Designer, Error, Placement, Predictor, Reasons};

/// The gap on the last `word` of a text.
fn gap(text: &str, word: &str, hint: usize) -> Placement {
    let start = text.rfind(word).expect("the word is in the text");
    Placement { range: start..start + word.len(), hint }
}

fn reasons(designer: Designer<'_>, text: &str, word: &str, hint: usize) -> Reasons {
    let test = designer.predict(text, &[gap(text, word, hint)]).expect("a test");
    test.gaps[0].reasons.expect("an English text")
}

#[test]
fn the_embedded_model_passes_every_check() {
    let model = Predictor::from_bytes(Predictor::english().file().as_bytes().to_vec()).unwrap();
    assert!(model.file().card().unwrap().scores.contains_key("gaps, Pearson"));
}

#[test]
fn each_reason_pushes_the_way_it_should() {
    let of = |text, word, hint| reasons(Designer::default(), text, word, hint);
    let text = "They sat down in the garden with a mercurial friend.";
    assert!(of(text, "garden", 1).log_odds() > of(text, "garden", 5).log_odds() + 1.0);
    assert!(of(text, "mercurial", 4).frequency.effect > of(text, "garden", 3).frequency.effect);
    assert!(
        of("We drank a cup of tea.", "tea", 1).context.value
            > of("We sat down by tea.", "tea", 1).context.value
    );
    let again = of("The otter's den was empty. We never saw the otter.", "otter", 2);
    assert!(again.occurrences.value == 1.0 && again.occurrences.effect < 0.0);

    let pair =
        Designer::default().predict(text, &[gap(text, "the", 1), gap(text, "garden", 3)]).unwrap();
    assert!(pair.gaps[1].reasons.unwrap().log_odds() > of(text, "garden", 3).log_odds());
}

#[test]
fn a_blank_that_hides_its_length_has_more_completions() {
    let (text, hiding) =
        ("We sat in the garden.", Designer { shows_length: false, ..Designer::default() });
    assert!(
        reasons(hiding, text, "garden", 2).share.value
            < reasons(Designer::default(), text, "garden", 2).share.value
    );
    assert_eq!(
        hiding.predict(text, &[gap(text, "garden", 2)]).unwrap().extrapolating.last(),
        Some(&Caution::OtherBlanks)
    );
}

#[test]
fn gaps_that_are_not_words_are_refused_by_number() {
    let text = "The café was shut.";
    for (start, end) in [(4, 8), (5, 9), (0, 9), (14, 99), (9, 4), (18, 19)] {
        let gaps = [gap(text, "The", 1), Placement { range: start..end, hint: 1 }];
        assert!(
            matches!(Designer::default().predict(text, &gaps), Err(Error::NotAWord(2))),
            "{start}..{end}"
        );
    }
    for hint in [4, usize::MAX] {
        assert!(matches!(
            Designer::default().predict(text, &[gap(text, "café", hint)]),
            Err(Error::Exercise(_))
        ));
    }
}

#[cfg(feature = "train")]
#[test]
fn a_model_is_trained_for_another_language() {
    use edu_ctest::{Observation, PredictorTrainer, TextLanguage};

    let text = "Der Tag ist schön. Die Kinder laufen durch den großen Garten und suchen bunte Blumen. Sie sind froh.";
    let words = text.split([' ', '.']).map(|word| (word, 8.0 - word.len() as f32 / 2.0));
    let mut trainer = PredictorTrainer::new(TextLanguage::German, words);
    assert!(matches!(trainer.train(&Default::default()), Err(Error::TooLittleData(_))));
    for hint in (1..5).cycle().take(12) {
        let seen = ["Kinder", "durch", "Garten", "suchen", "Blumen"].map(|word| Observation {
            placement: gap(text, word, hint),
            error_rate: 0.15 * (word.len() - hint) as f64,
            takers: Some(20),
        });
        trainer.add(text, &seen, "").unwrap();
    }
    let saved = trainer.train(&Default::default()).unwrap().file().as_bytes().to_vec();
    let model = Predictor::from_bytes(saved).unwrap();
    let rate = |hint| {
        Designer::using(&model)
            .predict(text, &[gap(text, "laufen", hint)])
            .unwrap()
            .difficulty
            .unwrap()
    };
    assert!((rate(1) - 0.75).abs() < 0.1 && (rate(4) - 0.3).abs() < 0.1, "{} {}", rate(1), rate(4));
    assert_eq!(Designer::using(&model).generate(crate::HARBOUR).unwrap().difficulty, None);
}
