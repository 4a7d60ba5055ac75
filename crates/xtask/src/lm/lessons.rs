//! Chooses the words that get a vector, and the sentences that teach them.

use anyhow::Result;
use edu_lm::{TokenKind, for_each_token};
use edu_text_core::{Document, Vocabulary, WordFlags};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::corpus::for_each_row;
use crate::data::Data;

const WORDS: usize = 30_000;
const SENTENCES: usize = 120_000;
/// Sentences are taken to show every word this often, and the rest for being everyday English.
const SHOWINGS: u32 = 5;

pub struct Lessons {
    /// The commonest first.
    pub words: Vec<String>,
    /// In a random order.
    pub sentences: Vec<Sentence>,
    /// The words of far more sentences than the teacher has time for.
    pub others: Vec<Vec<usize>>,
}

pub struct Sentence {
    pub text: String,
    /// Places in [`Lessons::words`]. Every word of the text is there.
    pub words: Vec<usize>,
}

impl Lessons {
    pub fn choose(data: &Data) -> Result<Self> {
        let words = commonest_words(data)?;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let (mut pool, others) = read_sentences(data, &words)?;
        pool.shuffle(&mut random);

        let (mut shown, mut sentences, mut spare) = (vec![0; words.len()], Vec::new(), Vec::new());
        for (sentence, weight) in pool {
            if sentence.words.iter().any(|&word| shown[word] < SHOWINGS) {
                sentence.words.iter().for_each(|&word| shown[word] += 1);
                sentences.push(sentence);
            } else if random.random_ratio(weight.into(), 8) {
                spare.push(sentence);
            }
        }
        sentences.extend(spare);
        sentences.truncate(SENTENCES);
        sentences.shuffle(&mut random);
        Ok(Self { words, sentences, others })
    }
}

fn for_each_word(document: &Document, bytes: std::ops::Range<usize>, mut each: impl FnMut(&str)) {
    for_each_token(document, bytes, |token| {
        if matches!(token.kind, TokenKind::Word | TokenKind::Number) {
            each(token.key);
        }
    });
}

/// Ranks words by the documents that use them, dictionary words before names and numbers.
fn commonest_words(data: &Data) -> Result<Vec<String>> {
    let (mut uses, mut number) = (FxHashMap::<String, (f32, usize)>::default(), 0);
    for_each_row(data, |row| {
        number += 1;
        let weight = f32::from(row.weight()).sqrt();
        for_each_word(&Document::new(&row.text)?, 0..row.text.len(), |key| {
            match uses.get_mut(key) {
                Some((_, last)) if *last == number => {}
                Some(used) => *used = (used.0 + weight, number),
                None => drop(uses.insert(key.into(), (weight, number))),
            }
        });
        Ok(())
    })?;
    let merit = |(word, (count, _)): (String, (f32, usize))| {
        let is_ordinary =
            Vocabulary::english().get(&word).is_some_and(|e| e.is(WordFlags::DICTIONARY));
        (if is_ordinary { 2.0 * count } else { count }, word)
    };
    let mut ranked: Vec<_> = uses.into_iter().map(merit).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    Ok(ranked.into_iter().take(WORDS).map(|(_, word)| word).collect())
}

type Pool = Vec<(Sentence, u8)>;

/// The short sentences that use only `words`, each with the weight of its document; and the
/// listed words of every sentence.
fn read_sentences(data: &Data, words: &[String]) -> Result<(Pool, Vec<Vec<usize>>)> {
    let places: FxHashMap<&str, usize> = words.iter().map(String::as_str).zip(0..).collect();
    let (mut pool, mut all) = (Vec::new(), Vec::new());
    for_each_row(data, |row| {
        let document = Document::new(&row.text)?;
        for sentence in document.sentences().iter().filter(|s| s.words().len() >= 4) {
            let mut found = Vec::new();
            for_each_word(&document, sentence.range(), |key| found.push(places.get(key).copied()));
            let words: Vec<usize> = found.iter().flatten().copied().collect();
            if words.len() == found.len() && sentence.words().len() <= 20 {
                let text = row.text[sentence.range()].into();
                pool.push((Sentence { text, words: words.clone() }, row.weight()));
            }
            all.push(words);
        }
        Ok(())
    })?;
    Ok((pool, all))
}
