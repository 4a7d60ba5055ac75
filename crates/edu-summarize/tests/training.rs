//! Training on a user's pairs.

use edu_summarize::{
    CompressorOptions, CompressorTrainer, CrfCompressor, Error, SelectorTrainer, Style, Summarizer,
    TitleKind,
};
use edu_text_core::model::Card;

fn compressor(options: &CompressorOptions<'_>) -> CrfCompressor {
    let mut trainer = CompressorTrainer::new(options.clone()).expect("sound options");
    for (noun, day) in [("bridge", "Monday"), ("tower", "Friday"), ("wall", "Sunday")] {
        let added =
            trainer.add(&format!("The old {noun} fell on {day}."), &format!("The {noun} fell."));
        added.expect("a deletion");
    }
    trainer.train(&Card::named("Test"), |_| {}).expect("some pairs")
}

#[test]
fn a_compressor_learns_repeats_under_its_seed_and_can_be_adapted() {
    let mut options = CompressorOptions { hidden: 16, epochs: 40, ..CompressorOptions::default() };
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
    let selector = trainer.train(&Card::default()).unwrap();
    let options = CompressorOptions { hidden: 16, ..CompressorOptions::default() };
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
    assert!(matches!(SelectorTrainer::new().train(&card), Err(Error::TooLittleData(_))));
    let trained = CompressorTrainer::default().train(&card, |_| {});
    assert!(matches!(trained, Err(Error::TooLittleData(_))));
}
