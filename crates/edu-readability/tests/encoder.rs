//! The model that reads a vector of the whole text.

mod contract;
mod texts;

use edu_lm::WordVectors;
use edu_lm::ndarray::array;
use edu_readability::{EncoderModel, GradeModel};
use edu_text_core::model::Card;

#[test]
fn it_trains_and_loads_back_only_with_the_same_encoder() {
    let vectors = |river| {
        let rows = array![[1.0, 0.0], [0.0, 1.0], river];
        WordVectors::new(&["hen", "credit", "river"], rows.view(), 0.0, &Card::default()).unwrap()
    };
    let (encoder, other) = (vectors([1.0, 1.0]), vectors([1.0, -1.0]));
    let (texts, mut encoded) = (texts::labelled(), 0);
    let model =
        EncoderModel::train(GradeModel::english().clone(), &encoder, &texts, || encoded += 1)
            .unwrap();
    assert_eq!(encoded, texts.len());

    let saved = model.file().as_bytes().to_vec();
    contract::check(&EncoderModel::from_bytes(saved.clone(), &encoder).unwrap());
    assert!(
        EncoderModel::from_bytes(saved, &other)
            .unwrap_err()
            .to_string()
            .contains("another encoder")
    );
}
