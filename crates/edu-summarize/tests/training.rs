//! Training on a user's pairs.

use edu_summarize::{
    CompressorOptions, CompressorTrainer, CrfCompressor, Error, SelectorTrainer, Style, Summarizer,
    TitleKind,
};
use edu_text_core::model::Card;

fn compressor(options: &CompressorOptions<'_>) -> CrfCompressor {
    let mut trainer = CompressorTrainer::new();
    for (noun, day) in [("bridge", "Monday"), ("tower", "Friday"), ("wall", "Sunday")] {
        let added =
            trainer.add(&format!("The old {noun} fell on {day}."), &format!("The {noun} fell."));
        added.expect("a deletion");
    }
    trainer.train(options, &Card::named("Test"), |_| {}).expect("some pairs")
}

#[test]
fn a_compressor_learns_repeats_under_its_seed_and_can_be_adapted() {
    let mut options = CompressorOptions::default();
    (options.hidden, options.epochs) = (16, 40);
    let model = compressor(&options);
    assert_eq!(model.file(), compressor(&options).file());

    let reopened = CrfCompressor::from_bytes(model.file().as_bytes().to_vec()).unwrap();
    (options.start, options.epochs) = (Some(&reopened), 2);
    let adapted = compressor(&options);
    assert_ne!(adapted.file(), model.file());
    let summarizer = Summarizer { compressor: Some(&adapted), ..Summarizer::default() };
    assert_eq!(
        summarizer.compress("The new school opened on Tuesday.").unwrap().compressed,
        "The school opened."
    );
}

#[test]
fn a_selector_learns_which_style_suits() {
    let mut trainer = SelectorTrainer::new();
    trainer.add("Cooks bake bread in ovens.", "Cooks bake bread", Style::Sentence).unwrap();
    let selector = trainer.train(0, &Card::default()).unwrap();
    let mut options = CompressorOptions::default();
    options.hidden = 16;
    let compressor = compressor(&options);
    let summarizer =
        Summarizer { selector: &selector, compressor: Some(&compressor), ..Summarizer::default() };
    assert_eq!(
        summarizer.titles("The farmers keep hay in barns.").unwrap()[0].kind,
        TitleKind::Sentence
    );
}

#[test]
fn no_pairs_is_an_error() {
    let card = Card::default();
    assert_eq!(SelectorTrainer::new().train(0, &card).unwrap_err(), Error::NothingToLearn);
    let trained = CompressorTrainer::new().train(&CompressorOptions::default(), &card, |_| {});
    assert_eq!(trained.unwrap_err(), Error::NothingToLearn);
}
