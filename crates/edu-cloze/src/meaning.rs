//! How words are related in meaning, by the dictionary and by their vectors.

use edu_dictionary::{Dictionary, PartOfSpeech, Synset, SynsetId};
use edu_lm::{Embeddings, Filler, cosine};
use edu_text_core::grammar::Upos;

use crate::Error;

/// How many of a word's senses count as usual ones.
const USUAL_SENSES: usize = 3;

/// A word's senses in one part of speech.
pub(crate) struct Meaning {
    senses: Vec<SynsetId>,
    /// The hypernyms and similar adjectives of its senses.
    parents: Vec<SynsetId>,
    /// Each usual sense, and then every more general one.
    lineages: Vec<Vec<SynsetId>>,
}

impl Meaning {
    pub(crate) fn of(word: &str, class: Upos) -> Self {
        Self::of_senses(synsets(word, class).collect())
    }

    /// Its usual senses alone.
    #[cfg(feature = "train")]
    pub(crate) fn usual(word: &str, class: Upos) -> Self {
        Self::of_senses(synsets(word, class).take(USUAL_SENSES).collect())
    }

    fn of_senses(synsets: Vec<Synset<'static>>) -> Self {
        let parents = synsets.iter().flat_map(|it| it.hypernyms().into_iter().chain(it.similar()));
        let lineage = |&it: &Synset<'static>| {
            [it].into_iter().chain(it.ancestors()).map(Synset::id).collect()
        };
        Self {
            senses: synsets.iter().map(|it| it.id()).collect(),
            parents: parents.map(Synset::id).collect(),
            lineages: synsets.iter().take(USUAL_SENSES).map(lineage).collect(),
        }
    }

    /// Whether they are synonyms or similar adjectives, or one is a kind of the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let is_under = |low: &Self, high: &Self| {
            low.senses.iter().chain(&low.parents).any(|id| high.senses.contains(id))
                || low
                    .lineages
                    .iter()
                    .any(|it| high.lineages.iter().any(|top| it.contains(&top[0])))
        };
        is_under(self, other) || is_under(other, self)
    }
}

/// The share of a gap's fillers that mean much the same as a word, weighted by how much.
pub(crate) fn agreement(
    word: &str,
    fillers: &[Filler],
    embeddings: &dyn Embeddings,
) -> Result<f32, Error> {
    let Some(own) = embeddings.word_vector(word)? else { return Ok(0.0) };
    let weighted = |filler: &Filler| {
        let vector = embeddings.word_vector(&filler.word)?;
        Ok(vector.map_or(0.0, |vector| filler.p * cosine(own.view(), vector.view()).max(0.0)))
    };
    fillers.iter().map(weighted).sum()
}

/// The opposites of a word's senses, and of the adjectives that are similar to them.
pub(crate) fn antonyms(word: &str, class: Upos) -> Vec<String> {
    let synsets = synsets(word, class).flat_map(|it| it.similar().into_iter().chain([it]));
    synsets.flat_map(Synset::senses).flat_map(|sense| sense.antonyms()).collect()
}

/// The words for a word's first sense, for those that are similar to it, and for its hypernyms.
pub(crate) fn near_synonyms(word: &str, class: Upos) -> Vec<String> {
    let near = synsets(word, class).take(1).flat_map(|it| [vec![it], it.similar(), it.hypernyms()]);
    near.flatten().flat_map(Synset::lemmas).filter(|other| other != word).collect()
}

/// The dictionary's broad class for a word's first sense, such as `noun.animal`.
pub(crate) fn topic(word: &str, class: Upos) -> Option<&'static str> {
    synsets(word, class).next().map(Synset::topic)
}

pub(crate) fn synsets(word: &str, class: Upos) -> impl Iterator<Item = Synset<'static>> + use<> {
    let pos = class.name().parse::<PartOfSpeech>().ok();
    let senses = pos.map(|pos| Dictionary::english().senses(word, Some(pos)));
    senses.into_iter().flatten().map(|sense| sense.synset())
}
