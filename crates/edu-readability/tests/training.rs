//! Training, saving and loading each kind of model.

mod contract;
mod texts;

use edu_readability::{
    Acquisition, AcquisitionModel, AcquisitionTrainer, Cefr, Document, Error, Factor, GradeModel,
    GradeTrainer, LabelledText, ReadabilityModel, UnigramModel, UnigramTrainer, WordFeatures,
};
use edu_text_core::model::Card;
use texts::{COLLEGE, labelled};

fn grade(model: &dyn ReadabilityModel, text: &str) -> f64 {
    let document = Document::new(text).expect("the text is short");
    model.estimate((&document).into()).expect("the model runs").grade
}

#[test]
fn a_grade_model_trains_the_same_twice_and_loads_back() {
    let texts = labelled();
    let cefr: Vec<_> =
        texts.iter().map(|text| LabelledText::new(&text.text, 1.0 + text.level / 3.0)).collect();
    let trainer = GradeTrainer::new().with_texts(&texts).with_cefr(&cefr).with_penalty(0.1);
    let model =
        GradeModel::from_bytes(trainer.train(&Card::default()).unwrap().file().as_bytes().to_vec())
            .unwrap();
    contract::check(&model);
    assert_eq!(model.file(), trainer.train(&Card::default()).unwrap().file());
    assert!(
        model.estimate((&Document::new(COLLEGE).unwrap()).into()).unwrap().cefr >= Some(Cefr::B2)
    );
}

#[test]
fn word_features_reach_words_that_training_never_saw() {
    // Birds are easy and fish are hard, which nothing but the feature can tell.
    let birds = ["robin", "eagle", "heron", "raven", "finch", "goose", "crow"];
    let fish = ["trout", "shark", "perch", "salmon", "carp", "tuna", "cod"];
    let is_fish =
        WordFeatures::new(Factor::Vocabulary, 1, |word, _| fish.contains(&word).then(|| vec![1.0]));
    let text = |animal: &str| format!("We saw the {animal} there.");
    let label = |animals: &[&str], level| {
        animals[1..].iter().map(|a| LabelledText::new(text(a), level)).collect::<Vec<_>>()
    };
    let texts = [label(&birds, -1.25), label(&fish, 0.75)].concat();

    let model = GradeTrainer::new()
        .with_texts(&texts)
        .with_word_features(&is_fish)
        .with_penalty(0.01)
        .train(&Card::default())
        .unwrap();
    assert_eq!((model.scale().lowest(), model.scale().levels().len()), (-1.25, 13));
    assert!(grade(&model, &text(birds[0])) + 1.0 < grade(&model, &text(fish[0])));
}

#[test]
fn unigram_and_acquisition_models_train_and_load_back() {
    let texts = labelled();
    let unigram = UnigramTrainer::new(&texts).train(&Card::default()).unwrap();
    contract::check(&UnigramModel::from_bytes(unigram.file().as_bytes().to_vec()).unwrap());
    let acquisition = AcquisitionTrainer::new(&texts).train(&Card::default()).unwrap();
    contract::check(&AcquisitionModel::from_bytes(acquisition.file().as_bytes().to_vec()).unwrap());
}

#[test]
fn a_words_probability_spreads_to_neighbouring_grades() {
    let text = |grade| if grade == 5 { "the fox" } else { "the dog" };
    let texts: Vec<_> = (2..20).map(|i| LabelledText::new(text(i / 2), (i / 2).into())).collect();
    let model = UnigramTrainer::new(&texts).train(&Card::default()).unwrap();
    let [at, near, far] = [5.0, 6.0, 9.0].map(|grade| model.probability("fox", grade).unwrap());
    assert!(at > near && near > 4.0 * far && far > 0.0);
    for grade in model.scale().levels() {
        let total: f64 =
            ["the", "fox", "dog"].iter().map(|word| model.probability(word, grade).unwrap()).sum();
        assert!((total - 1.0).abs() < 0.05);
    }
}

/// The example of Kidwell, Lebanon and Collins-Thompson: four in five know "red" at grade 3.5 and
/// "perimeter" at 8.2.
#[test]
fn coverage_decides_between_red_and_perimeter() {
    let by_level = |level: f64| Acquisition { mean: level - 0.841_621, deviation: 1.0 };
    let known = [("the", 1.0), ("red", 3.5), ("ants", 4.0), ("explored", 5.3), ("perimeter", 8.2)];
    let texts = labelled();
    let trainer = AcquisitionTrainer::new(&texts)
        .with_known(known.map(|(word, level)| (word, by_level(level))));
    let model = trainer.train(&Card::default()).unwrap();
    for (text, r, s, expected) in [
        ("red perimeter", 0.8, 0.5, 3.5),
        ("red perimeter", 0.8, 0.7, 8.2),
        ("red perimeter", 0.5, 0.7, 7.358),
        ("The red ants explored the perimeter.", 0.8, 0.7, 5.3),
    ] {
        assert!(
            (grade(&model.with_thresholds(r, s).unwrap(), text) - expected).abs() < 1e-3,
            "{text} {r} {s}"
        );
    }
}

#[test]
fn data_that_cannot_be_learned_from_is_refused() {
    let errors = |texts: &[LabelledText]| {
        let grade = GradeTrainer::new().with_texts(texts).train(&Card::default()).unwrap_err();
        assert_eq!(UnigramTrainer::new(texts).train(&Card::default()).unwrap_err(), grade);
        assert_eq!(AcquisitionTrainer::new(texts).train(&Card::default()).unwrap_err(), grade);
        grade
    };
    let twelve = |text, level| vec![LabelledText::new(text, level); 12];
    assert!(errors(&twelve("Cats purr.", 2.0)).to_string().contains("the same level"));
    assert!(matches!(errors(&twelve("Cats purr.", f64::INFINITY)), Error::OutOfRange(_)));
    let with_total = [labelled(), vec![LabelledText::new("Total", 112.0)]].concat();
    assert_eq!(errors(&with_total), Error::StrayLevel { level: 112.0, lowest: 1.0, highest: 13.0 });
    assert!(errors(&twelve("1 2 3", 2.0)).to_string().contains("at least 10 texts"));
}
