use edu_lm::{ContextModel, ContextTrainer, ContextWeights, Error, GapModel};
use edu_text_core::Document;
use edu_text_core::model::Card;

use crate::contract::{check_gap_model, gap_at, predict};
use crate::{lsa, train_on_corpus};

fn trainer() -> ContextTrainer {
    ContextTrainer::new(train_on_corpus().pack(&Card::default()), lsa::train_on_corpus(), 0)
}

/// Trained on texts that keep to one drink.
pub fn weights() -> ContextWeights {
    let mut trainer = trainer();
    for drink in ["tea", "coffee", "water", "milk"].repeat(8) {
        let text = format!("He drank a cup of {drink}. She poured {drink}. They drank {drink}.");
        trainer.add(&Document::new(&text).expect("the text is short"), 1.0);
    }
    trainer.train(&Card::default()).expect("there are gaps")
}

pub fn model(weights: ContextWeights) -> Result<ContextModel, Error> {
    ContextModel::new(train_on_corpus().pack(&Card::default()), lsa::train_on_corpus(), weights)
}

#[test]
fn training_learns_that_words_come_again() {
    let saved = weights().file().as_bytes().to_vec();
    assert_eq!(saved, weights().file().as_bytes());
    let model = model(ContextWeights::from_bytes(saved).unwrap()).unwrap();
    check_gap_model(&model, false);

    let odds = |model: &dyn GapModel, drink| {
        let text = format!("She poured {drink}. We drank a cup of ____.");
        let scores =
            predict(model, &text, &[gap_at(&text, "____").with_options(["tea", "coffee"])], 0)
                .remove(0)
                .scores;
        scores[0] - scores[1]
    };
    assert!(odds(&model, "tea") > odds(&model, "coffee") + 0.1);
}

#[test]
fn training_needs_a_gap() {
    assert!(matches!(trainer().train(&Card::default()), Err(Error::TooLittleData(_))));
}
