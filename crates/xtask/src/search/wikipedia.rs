//! The corpus's Simple and ordinary Wikipedia articles, graded and indexed for BM25.

use std::collections::BTreeMap;

use anyhow::Result;
use edu_readability::search::{Hit, Level};
use edu_readability::{Document, GradeModel};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::data::Data;

const K1: f64 = 1.2;
const B: f64 = 0.75;
const RESULTS: usize = 100;

#[derive(Deserialize)]
struct Row {
    id: String,
    text: String,
}

pub struct Article {
    pub title: String,
    pub text: String,
    pub level: Level,
}

/// The Simple and the ordinary article with one title.
pub type Pair = [usize; 2];

#[derive(Default)]
struct Field {
    postings: FxHashMap<u32, Vec<(u32, u32)>>,
    lengths: Vec<usize>,
    total_length: usize,
}

impl Field {
    fn add(&mut self, mut terms: Vec<u32>) {
        terms.sort_unstable();
        for uses in terms.chunk_by(|a, b| a == b) {
            let posting = (self.lengths.len() as u32, uses.len() as u32);
            self.postings.entry(uses[0]).or_default().push(posting);
        }
        self.lengths.push(terms.len());
        self.total_length += terms.len();
    }

    fn score(&self, term: u32, scores: &mut [f64]) {
        let Some(postings) = self.postings.get(&term) else { return };
        let (all, holding) = (self.lengths.len() as f64, postings.len() as f64);
        let rarity = (1.0 + (all - holding + 0.5) / (holding + 0.5)).ln();
        for &(article, uses) in postings {
            let length = self.lengths[article as usize] as f64 * all / self.total_length as f64;
            let uses = f64::from(uses);
            scores[article as usize] +=
                rarity * uses * (K1 + 1.0) / (uses + K1 * (1.0 - B + B * length));
        }
    }
}

#[derive(Default)]
pub struct Wikipedia {
    pub articles: Vec<Article>,
    pub pairs: Vec<Pair>,
    stems: FxHashMap<String, u32>,
    titles: Field,
    bodies: Field,
}

impl Wikipedia {
    pub fn load(data: &Data) -> Result<Self> {
        let mut all = Self::default();
        let mut by_title = BTreeMap::<String, [Option<usize>; 2]>::new();
        let mut met = FxHashMap::default();
        for shard in data.corpus_shards()? {
            for Row { id, text } in data.rows(&shard)? {
                let (version, title) = match id.split_once('/') {
                    Some(("simple-wikipedia", title)) => (0, title),
                    Some(("wikipedia", title)) => (1, title),
                    _ => continue,
                };
                let body = Document::new(&text)?;
                let Ok(level) = Level::with_model(&body, GradeModel::english()) else { continue };
                let mut terms = |document: &Document<'_>| {
                    let number = |word: &edu_text_core::Word| {
                        *met.entry(word.entry().fingerprint()).or_insert_with(|| {
                            let next = all.stems.len() as u32;
                            *all.stems.entry(document.stem(word)).or_insert(next)
                        })
                    };
                    document.words().iter().map(number).collect()
                };
                all.titles.add(terms(&Document::new(title)?));
                all.bodies.add(terms(&body));
                by_title.entry(title.into()).or_default()[version] = Some(all.articles.len());
                all.articles.push(Article { title: title.into(), text, level });
            }
        }
        all.pairs = by_title.into_values().filter_map(|[a, b]| Some([a?, b?])).collect();
        Ok(all)
    }

    /// Searches for a pair's title, by the sum of BM25 over titles and bodies.
    pub fn search(&self, pair: Pair) -> Result<Search> {
        let query = Document::new(&self.articles[pair[0]].title)?;
        let mut scores = vec![0.0; self.articles.len()];
        for &term in query.words().iter().filter_map(|word| self.stems.get(&query.stem(word))) {
            self.titles.score(term, &mut scores);
            self.bodies.score(term, &mut scores);
        }
        let mut articles: Vec<usize> = (0..scores.len()).filter(|&i| scores[i] > 0.0).collect();
        articles.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let articles: Vec<usize> = articles.iter().copied().take(RESULTS).collect();
        let hits = articles.iter().map(|&i| Hit::new(scores[i], self.articles[i].level)).collect();
        Ok(Search { pair, articles, hits })
    }
}

/// The articles found for a pair's title, best first, each with its hit.
pub struct Search {
    pub pair: Pair,
    pub articles: Vec<usize>,
    pub hits: Vec<Hit>,
}

impl Search {
    pub fn is_on_topic(&self, result: usize) -> bool {
        self.pair.contains(&self.articles[result])
    }
}
