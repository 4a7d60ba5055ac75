//! What every model promises, and what each embedded one adds.

mod contract;
mod texts;

use edu_readability::{
    AcquisitionModel, Document, GradeModel, ReadabilityModel, UnigramModel, assess_with,
};
use edu_text_core::is_fit_for_children;
use edu_text_core::model::ModelError;

#[test]
fn the_embedded_models_keep_the_contract() {
    contract::check(GradeModel::english());
    contract::check(UnigramModel::english());
    contract::check(AcquisitionModel::english());
}

#[test]
fn the_embedded_models_pass_the_checked_loaders() {
    let unigram = UnigramModel::from_bytes(UnigramModel::english().file().as_bytes()).unwrap();
    let acquisition =
        AcquisitionModel::from_bytes(AcquisitionModel::english().file().as_bytes()).unwrap();
    for file in [unigram.file(), acquisition.file()] {
        assert!(!file.card().unwrap().sources.is_empty());
        assert!(matches!(
            GradeModel::from_bytes(file.as_bytes().to_vec()),
            Err(ModelError::WrongKind { .. })
        ));
    }
}

#[test]
fn the_unigram_posterior_sharpens_with_evidence() {
    let posterior = |text| {
        assess_with(&Document::new(text).unwrap(), UnigramModel::english()).unwrap().distribution
    };
    let (word, passage) = (posterior("demand"), posterior(texts::COLLEGE));
    assert!(passage.entropy() < word.entropy() && passage.mode() >= 12.0);
}

#[test]
fn each_grade_has_distinctive_words_fit_for_children() {
    let model = UnigramModel::english();
    for grade in model.scale().levels() {
        let words = model.distinctive_words(grade);
        assert!(words.len() == 100 && words.iter().all(|word| is_fit_for_children(word)));
    }
    let word = &model.distinctive_words(13.0)[0];
    assert!(model.probability(word, 13.0).unwrap() > 3.0 * model.probability(word, 1.0).unwrap());
}

#[test]
fn red_is_learned_long_before_perimeter() {
    let model = AcquisitionModel::english();
    assert!(model.word("red").level(0.8) + 4.0 < model.word("perimeter").level(0.8));
    let document = Document::new("red perimeter").unwrap();
    let grade =
        |s| model.with_thresholds(0.8, s).unwrap().estimate((&document).into()).unwrap().grade;
    assert_eq!((grade(0.5), grade(0.7)), (1.0, model.word("perimeter").level(0.8)));
    assert!(
        model.with_thresholds(1.0, 0.5).is_err() && model.with_thresholds(0.5, f64::NAN).is_err()
    );
}
