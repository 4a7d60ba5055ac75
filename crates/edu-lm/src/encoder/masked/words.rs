//! The pieces that are whole words, which are a masked model's fillers.

use std::sync::Arc;

use edu_text_core::model::{Bytes, ModelError, ModelFile};
use zerocopy::little_endian::U32;

use crate::lexicon::{Lexicon, view};
use crate::proposal::best_words;

#[derive(Clone)]
pub(crate) struct Words {
    pub(super) lexicon: Lexicon,
    /// For each piece, the id of the word that it spells, or `u32::MAX`. The first spelling of a
    /// word has the word's id.
    of_piece: Bytes,
    /// The ids of words that are scored as options, but never proposed.
    withheld: Arc<[u32]>,
}

impl Words {
    /// Given the lookup key of each piece that is a word.
    #[cfg(feature = "transformer")]
    pub(crate) fn new(keys: &[Option<String>]) -> Self {
        let keys = Vec::from_iter(keys.iter().map(|key| key.as_deref().unwrap_or_default()));
        let mut seen = rustc_hash::FxHashSet::default();
        // The table of ids is slow to build if many keys are the same.
        let unique = |(id, &key): (usize, &&str)| match seen.insert(key.to_owned()) {
            true => key.to_owned(),
            false => id.to_string(),
        };
        let lexicon = Lexicon::new(&Vec::from_iter(keys.iter().enumerate().map(unique)));
        let ids = keys.iter().map(|key| lexicon.id(key).filter(|_| !key.is_empty()));
        Self { of_piece: id_bytes(ids).into(), lexicon, withheld: Arc::default() }
    }

    /// What to store, where `pieces` has each word once.
    #[cfg(feature = "transformer")]
    pub(crate) fn section(pieces: &Lexicon, is_word: &dyn Fn(&str) -> bool) -> Vec<u8> {
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(char::is_alphabetic) && is_word(key);
        id_bytes((0..).zip(pieces.words()).map(|(id, key)| is_word(key).then_some(id)))
    }

    pub(crate) fn read(file: &ModelFile, lexicon: Lexicon) -> Result<Self, ModelError> {
        let of_piece = file.section("word-of-piece")?;
        if of_piece.len() != 4 * lexicon.len() {
            return Err(ModelError::Malformed("word-of-piece"));
        }
        Ok(Self { lexicon, of_piece, withheld: Arc::default() })
    }

    /// Proposes only dictionary words and names, and so no common misspelling such as *doesnt*.
    #[cfg(feature = "english-encoder")]
    pub(super) fn propose_only_english(&mut self) {
        use edu_text_core::{Vocabulary, WordFlags};

        let english = Vocabulary::english();
        // The vocabulary lists some contractions that are often typed without their apostrophe.
        let lacks_apostrophe = |word: &str, zipf: f32| {
            ["t", "re", "ve", "ll"].iter().any(|end| {
                let corrected =
                    word.strip_suffix(end).and_then(|it| english.get(&format!("{it}'{end}")));
                corrected.is_some_and(|it| it.is_listed() && it.zipf() > zipf + 1.0)
            })
        };
        let is_proper = |word| {
            english.get(word).is_some_and(|it| {
                it.flags().intersects(WordFlags::DICTIONARY | WordFlags::NAME)
                    && !lacks_apostrophe(word, it.zipf())
            })
        };
        let others = (0..).zip(self.lexicon.words()).filter(|(_, word)| !is_proper(word));
        self.withheld = others.map(|(id, _)| id).collect();
    }

    /// The `k` best fillers, given the result of [`Self::logits`].
    pub(super) fn best(&self, k: usize, logits: &[f32]) -> Vec<(&str, f32)> {
        let mut logits = logits.to_vec();
        self.withheld.iter().for_each(|&id| logits[id as usize] = f32::NEG_INFINITY);
        best_words(k, &logits, &self.lexicon)
    }

    pub(super) fn id(&self, key: &str) -> Option<u32> {
        self.lexicon.id(key).filter(|&id| view::<U32>(&self.of_piece)[id as usize] == id)
    }

    /// The logit of each id of the lexicon: the spellings of a word added up, or else -∞.
    pub(super) fn logits(&self, pieces: &[f32]) -> Vec<f32> {
        let mut words = vec![f32::NEG_INFINITY; pieces.len()];
        for (id, &logit) in view::<U32>(&self.of_piece).iter().zip(pieces) {
            match words.get_mut(id.get() as usize) {
                Some(sum) if sum.is_finite() => {
                    *sum = sum.max(logit) + (-(*sum - logit).abs()).exp().ln_1p();
                }
                Some(first) => *first = logit,
                None => {}
            }
        }
        words
    }

    #[cfg(feature = "transformer")]
    pub(crate) fn all(&self) -> Vec<&str> {
        self.lexicon.words().filter(|word| self.id(word).is_some()).collect()
    }
}

#[cfg(feature = "transformer")]
fn id_bytes(ids: impl Iterator<Item = Option<u32>>) -> Vec<u8> {
    ids.flat_map(|id| id.unwrap_or(u32::MAX).to_le_bytes()).collect()
}
