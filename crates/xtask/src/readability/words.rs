//! What the default model is told about single words.

use anyhow::Result;
use edu_lm::WordVectors;
use edu_readability::{Factor, WordFeatures};
use edu_text_core::grammar::{Penn, Tagger};
use edu_text_core::{Document, English, WordFlags, lookup_key};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::data::{Data, read_model};
use crate::vocabulary::usage::{Corpus, GENRES};

/// Encyclopaedia articles are taken from only this many shards of the corpus.
const WHOLE_SHARDS: usize = 2;
const TAGS: [Penn; 20] = [
    Penn::Nn,
    Penn::Nns,
    Penn::Jj,
    Penn::Rb,
    Penn::Vb,
    Penn::Vbd,
    Penn::Vbg,
    Penn::Vbn,
    Penn::Vbz,
    Penn::Vbp,
    Penn::In,
    Penn::Dt,
    Penn::Prp,
    Penn::PrpPossessive,
    Penn::Cc,
    Penn::Md,
    Penn::Wdt,
    Penn::Wrb,
    Penn::To,
    Penn::Uh,
];

#[derive(Deserialize)]
struct Text {
    genre: String,
    text: String,
}

pub struct WordKnowledge {
    /// The corpus with most of the encyclopaedia articles left out.
    pub everyday_text: Vec<String>,
    corpus: Corpus,
    /// How often each word has each of [`TAGS`].
    tags: FxHashMap<String, [f32; TAGS.len()]>,
    vectors: WordVectors,
}

impl WordKnowledge {
    pub fn gather(data: &Data, english: &English) -> Result<Self> {
        let tagger = Tagger::from_bytes(read_model("edu-text-core", "tagger")?)?;
        let mut tags = FxHashMap::<String, [f32; TAGS.len()]>::default();
        let mut everyday_text = Vec::new();
        for (number, shard) in data.corpus_shards()?.iter().enumerate() {
            let rows = data.rows::<Text>(shard)?.into_iter();
            everyday_text.extend(
                rows.filter(|row| number < WHOLE_SHARDS || row.genre != "encyclopedia")
                    .map(|row| row.text),
            );
        }
        for text in &everyday_text {
            for token in tagger.tag(&Document::with_language(text, english)?).tokens() {
                if let Some(tag) = TAGS.iter().position(|&tag| tag == token.penn()) {
                    tags.entry(lookup_key(&text[token.range()]).into_owned()).or_default()[tag] +=
                        1.0;
                }
            }
        }
        let vectors = WordVectors::from_bytes(read_model("edu-lm-vectors", "vectors")?)?;
        Ok(Self { everyday_text, corpus: Corpus::count(data)?, tags, vectors })
    }

    /// A content word's frequency in each genre, the shares of a word's tags, and its vector.
    pub fn features(&self) -> [WordFeatures<'_>; 3] {
        let by_genre = WordFeatures::new(Factor::Vocabulary, 1 + 2 * GENRES, |word, entry| {
            let zipfs = self
                .corpus
                .rates(&self.corpus.usage(word))
                .map(|rate| (rate + 200.0).log10() as f32 - 4.0);
            let row = [1.0].into_iter().chain(zipfs).chain(zipfs.map(|zipf| zipf.min(0.0)));
            (!entry.is(WordFlags::FUNCTION)).then(|| row.collect())
        });
        let by_tag = WordFeatures::new(Factor::Grammar, TAGS.len(), |word, _| {
            let counts = self.tags.get(word)?;
            Some(counts.iter().map(|count| count / counts.iter().sum::<f32>()).collect())
        });
        [by_genre, by_tag, WordFeatures::from_embeddings(&self.vectors)]
    }
}
