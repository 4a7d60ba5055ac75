//! An n-gram model at full precision.

use std::borrow::Cow;
use std::fmt;

use edu_text_core::lookup_key;
use edu_text_core::model::{Card, ModelFile};
use rustc_hash::FxHashSet;

use super::tree::Level;
use super::{END, NgramModel, START, trie};
use crate::lexicon::Lexicon;

/// The natural logs of an n-gram's probability after its context, and of its back-off weight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) probability: f32,
    pub(super) backoff: f32,
}

/// An n-gram model as probabilities and back-off weights: what training gives, and what an ARPA
/// file holds. [`pack`](Self::pack) it to use it.
///
/// ```
/// use edu_lm::BackoffModel;
/// use edu_text_core::model::Card;
///
/// let arpa = "\\data\\\nngram 1=3\n\n\\1-grams:\n-99 <s>\n-1 </s>\n-0.5 hello\n\n\\end\\\n";
/// let model = BackoffModel::read_arpa(arpa.as_bytes())?.pack(&Card::named("Greetings"));
/// assert!((model.log_probability(["hello"]) - 10_f32.powf(-1.5).ln()).abs() < 1e-5);
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct BackoffModel {
    pub(super) words: Vec<String>,
    /// Holds the prefix and the suffix of each of its n-grams.
    pub(super) levels: Vec<Level>,
    pub(super) entries: Vec<Vec<Entry>>,
}

impl BackoffModel {
    /// How many n-grams it has of each length, from 1 to its order.
    pub fn counts(&self) -> Vec<usize> {
        self.levels.iter().map(Level::len).collect()
    }

    /// Quantises the model into three or four bytes for each n-gram.
    ///
    /// An n-gram's two numbers become one: what it adds to the log-probability that backing off
    /// would give its last word, plus its own back-off weight, which the next word either pays or
    /// cancels. Whole sentences keep their probabilities. Those of single words cannot be told
    /// apart again, so write any ARPA file from this model and not from the packed one.
    pub fn pack(&self, card: &Card) -> NgramModel {
        let weights: Vec<_> = (0..self.levels.len()).map(|depth| self.weights(depth)).collect();
        let (lexicon, levels) = (Lexicon::new(&self.keys()), trie::pack(&self.levels, &weights));
        let levels = levels.iter().map(|(name, bytes)| (*name, &bytes[..]));
        let sections: Vec<_> = lexicon.sections().into_iter().chain(levels).collect();
        NgramModel::from_file(ModelFile::write(NgramModel::FORMAT, card, &sections))
            .expect("the sections were written just now")
    }

    fn weights(&self, depth: usize) -> Vec<f32> {
        let (level, entries) = (&self.levels[depth], &self.entries[depth]);
        let is_top = depth + 1 == self.levels.len();
        let own = |(entry, &word): (&Entry, &u32)| {
            let probability = if depth == 0 && word == START { 0.0 } else { entry.probability };
            probability + if is_top || word == END { 0.0 } else { entry.backoff }
        };
        let mut weights: Vec<f32> = entries.iter().zip(&level.words).map(own).collect();
        if let Some(below) = depth.checked_sub(1).map(|depth| &self.entries[depth]) {
            for (family, parent) in level.families().zip(below) {
                for node in family {
                    weights[node] -=
                        parent.backoff + below[level.suffixes[node] as usize].probability;
                }
            }
        }
        weights
    }

    /// The words as text is looked up. Of several spellings with one key, one takes the key.
    fn keys(&self) -> Vec<Cow<'_, str>> {
        let mut taken: FxHashSet<Cow<'_, str>> = self.words.iter().map(Cow::from).collect();
        let keys = self.words.iter().map(|word| (word, lookup_key(word)));
        keys.map(|(word, key)| if taken.insert(key.clone()) { key } else { word.into() }).collect()
    }
}

impl fmt::Debug for BackoffModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BackoffModel").field("counts", &self.counts()).finish_non_exhaustive()
    }
}
