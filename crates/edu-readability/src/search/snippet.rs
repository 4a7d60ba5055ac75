use std::ops::Range;

use edu_text_core::support::serde_struct;
use edu_text_core::{Document, OutOfRange, Passage, WordFlags};
use rustc_hash::FxHashMap;

use super::Level;
use crate::{Error, GradeModel, ReadabilityModel};

const USUAL_WORDS: usize = 40;
/// Of the passages that match the query equally, this many are graded.
const MOST_GRADED: usize = 32;
/// A snippet this near to its page's grade is as good as any later one.
const NEAR_ENOUGH: f64 = 1.0;

/// A passage that answers a query and is about as hard as its page.
///
/// ```
/// use edu_readability::search::Snippet;
///
/// let page = "Sharks have no bones. A shark's skeleton is made of cartilage, like your ear.";
/// let snippet = Snippet::choose(page, "shark skeleton")?;
/// assert!(page[snippet.range].contains("skeleton"));
/// # Ok::<(), edu_readability::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snippet {
    /// Its bytes in the page.
    pub range: Range<usize>,
    /// Its level, unless it has no English.
    pub level: Option<Level>,
}

serde_struct!(Snippet { range: Range { start, end }, level });

impl Snippet {
    /// Chooses up to 40 words of an English page, with the embedded model.
    ///
    /// # Errors
    ///
    /// If the text is too long, is empty or is not English.
    pub fn choose(page: &str, query: &str) -> Result<Self, Error> {
        Self::choose_with(&Document::new(page)?, query, USUAL_WORDS, GradeModel::english())
    }

    /// Of the passages of up to `most_words` with the most query words, the first within a grade of
    /// the page, or else the nearest. It is whole sentences, unless one alone is too long.
    ///
    /// # Errors
    ///
    /// If `most_words` is outside 1 to 1,000, the page is not English, or the model fails.
    pub fn choose_with<'d>(
        page: impl Into<Passage<'d>>,
        query: &str,
        most_words: usize,
        model: &dyn ReadabilityModel,
    ) -> Result<Self, Error> {
        OutOfRange::check("most_words", most_words, 1..=1000)?;
        let page = page.into();
        let (document, first) = (page.document(), page.word_indices().start);
        let page_grade = Level::with_model(page, model)?.grade();
        let matches = matches(page, &Document::with_language(query, document.language())?);
        // A stub says too little, however well it matches.
        let merit = |words: &Range<usize>| {
            let found = matches[words.start - first..words.end - first]
                .iter()
                .fold(0, |found, bit| found | bit);
            (found.count_ones(), 3 * words.len() >= most_words)
        };
        let mut passages = passages(page, most_words);
        let best = passages.iter().map(|(words, _)| merit(words)).max();
        passages.retain(|(words, _)| Some(merit(words)) == best);

        let mut nearest = (f64::INFINITY, Self { range: 0..0, level: None });
        let stride = passages.len().div_ceil(MOST_GRADED).max(1);
        for (_, bytes) in passages.into_iter().step_by(stride) {
            let sentences = Passage::covering(document, bytes.clone());
            let level = if sentences.range() == bytes {
                Level::with_model(sentences, model).ok()
            } else {
                let fragment =
                    Document::with_language(&document.text()[bytes.clone()], document.language())?;
                Level::with_model(&fragment, model).ok()
            };
            let gap = level.map_or(f64::MAX, |level| (level.grade() - page_grade).abs());
            if gap < nearest.0 {
                nearest = (gap, Self { range: bytes, level });
            }
            if gap <= NEAR_ENOUGH {
                break;
            }
        }
        Ok(nearest.1)
    }
}

/// For each word of the page, a bit for the query word that shares its stem, among the first 64.
fn matches(page: Passage<'_>, query: &Document<'_>) -> Vec<u64> {
    let content = query.words().iter().filter(|word| !word.entry().is(WordFlags::FUNCTION));
    let stems: Vec<String> = content.take(64).map(|word| query.stem(word)).collect();
    let mut met = FxHashMap::default();
    let bit = |word: &edu_text_core::Word| {
        *met.entry(word.entry().fingerprint()).or_insert_with(|| {
            let stem = page.document().stem(word);
            stems.iter().position(|wanted| *wanted == stem).map_or(0, |place| 1 << place)
        })
    };
    page.words().iter().map(bit).collect()
}

/// The words and bytes of the longest run from each sentence to fit, within its paragraph.
fn passages(page: Passage<'_>, most_words: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let mut found = Vec::new();
    for paragraph in page.prose_paragraphs() {
        let (sentences, words) = (paragraph.sentences(), page.document().words());
        for (i, first) in sentences.iter().enumerate() {
            let start = first.words().start;
            let fitting = sentences[i..].iter().take_while(|s| s.words().end - start <= most_words);
            if let Some(last) = fitting.last() {
                found.push((start..last.words().end, first.range().start..last.range().end));
                continue;
            }
            for start in first.words().step_by(most_words.div_ceil(2)) {
                let end = first.words().end.min(start + most_words);
                let bytes = words[start].range().start..words[end - 1].range().end;
                found.push((start..end, bytes));
            }
        }
    }
    found
}
