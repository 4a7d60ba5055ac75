use std::collections::BTreeMap;

use edu_text_core::support::headword;
use edu_text_core::{Document, OutOfRange, is_fit_for_children, lookup_key};
use serde::{Deserialize, Serialize};

use crate::Error;

const MOST_TERMS: usize = 1000;
const MOST_TERM_WORDS: usize = 8;
/// One key word in common may be chance, or another sense: *rock* music.
const TERMS_OF_A_TEXT_ON_TOPIC: usize = 3;

/// A word or phrase to learn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The word or phrase.
    pub word: String,
    /// Its importance. A topic's weights sum to one.
    pub weight: f64,
}

/// The words to learn about something.
///
/// ```
/// use edu_readability::Document;
/// use edu_readability::learning::Topic;
///
/// let examples = [
///     Document::new("Magma rises in a volcano. Above ground, magma is called lava.")?,
///     Document::new("Granite forms where magma cools slowly. Lava cools fast.")?,
/// ];
/// let topic = Topic::from_examples(&examples, 5)?;
/// assert_eq!([&topic.terms()[0].word, &topic.terms()[1].word], ["magma", "lava"]);
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Topic {
    terms: Vec<Term>,
    /// How many of the terms a text must use to be about the topic.
    pub(super) least_terms: usize,
}

/// The words of a phrase or a hyphenated compound.
#[derive(Deserialize)]
struct Unchecked {
    terms: Vec<Term>,
    least_terms: usize,
}

impl TryFrom<Unchecked> for Topic {
    type Error = Error;

    fn try_from(Unchecked { terms, least_terms }: Unchecked) -> Result<Self, Error> {
        let checked = Self::from_weights(terms.iter().map(|term| (&term.word, term.weight)))?;
        // The stored weights are kept to the bit, unless they were edited.
        let is_same = |(a, b): (&Term, &Term)| (a.weight - b.weight).abs() < 1e-12;
        let is_whole =
            terms.len() == checked.terms.len() && terms.iter().zip(&checked.terms).all(is_same);
        Ok(Self { terms: if is_whole { terms } else { checked.terms }, least_terms })
    }
}

pub(super) fn parts(key: &str) -> impl Iterator<Item = &str> {
    let parts = key.split(|c: char| !c.is_alphanumeric() && c != '\'');
    parts.map(|part| part.trim_matches('\'')).filter(|part| !part.is_empty())
}

/// The lemmas of a word or phrase, which its inflections share.
pub(super) fn lemmas(term: &str) -> Vec<String> {
    parts(&lookup_key(term)).map(headword).collect()
}

impl Topic {
    /// The `count` words most typical of English texts on the topic, favouring those that many of
    /// them use. None is a name, or unfit for children.
    ///
    /// # Errors
    ///
    /// If `count` is outside 1 to 1,000, or the examples are not English or have no key words.
    pub fn from_examples(examples: &[Document<'_>], count: usize) -> Result<Self, Error> {
        OutOfRange::check("count", count, 1..=MOST_TERMS)?;
        // For each lemma: its shortest form, its summed share of each text's scores, and its texts.
        let mut found = BTreeMap::<Vec<String>, (String, f64, f64)>::new();
        for example in examples {
            example.check_language()?;
            let mut key_words = example.key_words(MOST_TERMS);
            key_words.retain(|key| !key.is_name && is_fit_for_children(&key.word));
            let total: f64 = key_words.iter().map(|key| key.score).sum();
            for key in key_words {
                let (form, share, texts) =
                    found.entry(lemmas(&key.word)).or_insert_with(|| (key.word.clone(), 0.0, 0.0));
                *share += key.score / total;
                *texts += 1.0;
                if key.word.len() < form.len() {
                    *form = key.word;
                }
            }
        }
        found.retain(|lemmas, (_, share, _)| is_term(lemmas) && *share > 0.0);
        OutOfRange::unless(!found.is_empty(), "examples", "texts that have key words")?;
        let mut weighted: Vec<_> =
            found.into_values().map(|(form, share, texts)| (form, share * texts)).collect();
        weighted.sort_by(|a, b| b.1.total_cmp(&a.1));
        weighted.truncate(count);
        let least_terms = TERMS_OF_A_TEXT_ON_TOPIC.min(weighted.len().div_ceil(2));
        Ok(Self { least_terms, ..Self::from_weights(weighted)? })
    }

    /// Your own words or phrases, all as important.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 1,000 terms, each of up to eight words.
    pub fn from_words(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        Self::from_weights(words.into_iter().map(|word| (word, 1.0)))
    }

    /// Your own words or phrases, with weights on any scale. Of forms with one lemma, the first is kept.
    ///
    /// # Errors
    ///
    /// As [`Self::from_words`], or if a weight is not above 0.
    pub fn from_weights(
        words: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Result<Self, Error> {
        let (mut terms, mut met) = (Vec::new(), std::collections::HashSet::new());
        for (word, weight) in words {
            let word = word.into();
            let lemmas = lemmas(&word);
            OutOfRange::unless(is_term(&lemmas), "words", "words, or phrases of up to eight")?;
            OutOfRange::unless((1e-100..1e100).contains(&weight), "weights", "numbers above 0")?;
            terms.extend(met.insert(lemmas).then_some(Term { word, weight }));
            OutOfRange::unless(terms.len() <= MOST_TERMS, "words", "at most 1,000")?;
        }
        OutOfRange::unless(!terms.is_empty(), "words", "at least one")?;
        let total: f64 = terms.iter().map(|term| term.weight).sum();
        terms.iter_mut().for_each(|term| term.weight /= total);
        Ok(Self { terms, least_terms: 1 })
    }

    /// Whether it has this word or phrase, in any form.
    pub fn contains(&self, word: &str) -> bool {
        let wanted = lemmas(word);
        self.terms.iter().any(|term| lemmas(&term.word) == wanted)
    }

    /// Its words and their weights.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }
}

fn is_term(lemmas: &[String]) -> bool {
    (1..=MOST_TERM_WORDS).contains(&lemmas.len())
}
