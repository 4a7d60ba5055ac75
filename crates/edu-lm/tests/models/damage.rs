//! A damaged file is refused. One whose checksum was made to match may answer nonsense, but must
//! answer in the right shape.

use std::sync::LazyLock;

use edu_lm::{ContextWeights, Embeddings, GapModel, NgramModel, WordVectors};
use edu_text_core::model::{Card, ModelError, ModelFile};
use proptest::prelude::*;

use crate::contract::{gap_at, predict};
use crate::{context, lsa, seeded, train_on_corpus};

static NGRAMS: LazyLock<NgramModel> = LazyLock::new(|| train_on_corpus().pack(&Card::default()));
static VECTORS: LazyLock<WordVectors> = LazyLock::new(lsa::train_on_corpus);
static WEIGHTS: LazyLock<ContextWeights> = LazyLock::new(context::weights);

type Edits = Vec<(prop::sample::Index, u8)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![Just(0xff), Just(0x7f), any::<u8>()]),
        1..12,
    )
}

fn forge(file: &ModelFile, edits: &Edits) -> Vec<u8> {
    let mut bytes = file.as_bytes()[..file.as_bytes().len() - 4].to_vec();
    edits.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn answers(model: &dyn GapModel) -> bool {
    let text = "She drank a cup of tea. The dog ran.";
    let gaps =
        ["She", "cup", "tea", "dog"].map(|word| gap_at(text, word).with_options(["hot tea"]));
    predict(model, text, &gaps, 5)
        .iter()
        .all(|found| found.fillers.len() <= 5 && found.scores.len() == 1)
}

#[test]
fn damage_and_the_wrong_kind_are_reported() {
    let mut bytes = NGRAMS.file().as_bytes().to_vec();
    assert!(matches!(WordVectors::from_bytes(bytes.clone()), Err(ModelError::WrongKind { .. })));
    bytes[900] ^= 1;
    assert!(matches!(NgramModel::from_bytes(bytes), Err(ModelError::Damaged)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn forged_ngrams_do_not_panic(edits in edits()) {
        if let Ok(model) = NgramModel::from_bytes(forge(NGRAMS.file(), &edits)) {
            prop_assert!(answers(&model));
        }
    }

    #[test]
    fn forged_vectors_do_not_panic(edits in edits()) {
        if let Ok(vectors) = WordVectors::from_bytes(forge(VECTORS.file(), &edits)) {
            let is_nan = |error| matches!(error, edu_lm::Error::InvalidOutput(_));
            prop_assert!(vectors.neighbours("dogs", 3).map_or_else(is_nan, |found| found.len() <= 3));
            let vector = vectors.text_vector("Hot tea, Zed?");
            prop_assert!(vector.map_or_else(is_nan, |it| it.len() == vectors.dimensions()));
        }
    }

    #[test]
    fn forged_weights_do_not_panic(edits in edits()) {
        if let Ok(Ok(model)) = ContextWeights::from_bytes(forge(WEIGHTS.file(), &edits)).map(context::model) {
            prop_assert!(answers(&model));
        }
    }
}
