//! Converts the published ALBERT into the embedded encoder, and scores masked models.

use anyhow::Result;
use edu_lm::MaskedModel;

use super::cloze::answer_scores;
use super::print_scores;
use crate::data::{Data, read_model};

/// The package and the name of each of its files.
const FILES: [(&str, &str); 2] =
    [("edu-lm-albert-layers", "layers"), ("edu-lm-albert-pieces", "pieces")];

#[cfg(not(feature = "transformer"))]
pub fn train_encoder(_: &Data) -> Result<()> {
    anyhow::bail!(crate::published::NO_FEATURE)
}

/// Pieces that are not in the vocabulary, such as "telecommunicati", are no fillers.
#[cfg(feature = "transformer")]
pub fn train_encoder(_: &Data) -> Result<()> {
    use crate::data::{card, write_model};

    let source = ("ALBERT Base v2, by Google Research", "Apache-2.0");
    let card = card("English encoder", "encoder", &[source]);
    let vocabulary =
        edu_text_core::Vocabulary::from_bytes(read_model("edu-text-english", "vocabulary")?)?;
    let is_word = |piece: &str| vocabulary.get(piece).is_some();
    let files = edu_lm::Hub::from_env()?.convert(crate::published::ALBERT, is_word, &card)?;
    FILES
        .iter()
        .zip(files)
        .try_for_each(|((package, name), file)| write_model(package, name, &file))
}

pub fn evaluate_encoder(data: &Data) -> Result<()> {
    let [layers, pieces] = FILES.map(|(package, name)| read_model(package, name));
    let albert = MaskedModel::from_bytes(layers?, pieces?)?;
    // Within a pool, an encoder uses every thread.
    print_scores("Embedded encoder", &rayon::scope(|_| answer_scores(data, &albert))?);

    #[cfg(feature = "transformer")]
    if data.scores_published
        && let edu_lm::Transformer::Masked(model) =
            crate::published::load("distilbert/distilbert-base-uncased")?
    {
        print_scores("DistilBERT", &rayon::scope(|_| answer_scores(data, &*model))?);
    }
    Ok(())
}
