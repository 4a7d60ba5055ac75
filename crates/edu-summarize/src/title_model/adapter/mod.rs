//! One pass of the encoder over a section, which says how well each word fits its heading.

#[cfg(feature = "train-adapters")]
mod training;

use std::fmt;
use std::ops::Range;

use edu_lm::ndarray::{Array1, Array2};
use edu_lm::{Adapter, Encoder, Encoding};
use edu_text_core::model::{Format, ModelError, ModelFile};
use edu_text_core::support::statistics::softmax;
use rustc_hash::FxHashMap;
#[cfg(feature = "train-adapters")]
pub use training::TitleAdapterTrainer;

use crate::error::Error;
use crate::kernels::sigmoid;
use crate::tagged_prose::TaggedProse;

/// The outputs for a word: whether the title has it, whether a short name for the topic has it,
/// and its score as the first, the last and any word of the stretch that is most like the title.
const USED: usize = 0;
const TOPIC: usize = 1;
const FIRST: usize = 2;
const LAST: usize = 3;
const INSIDE: usize = 4;
/// The outputs for the whole section, which are those of its first piece.
#[cfg(feature = "train-adapters")]
const SENTENCE: usize = 5;
const STORY: usize = 6;
const NEWS: usize = 7;
const OUTPUTS: usize = 8;
/// The log-odds of a word whose output is 0, as few words are in a title.
const PRIOR: f32 = -2.0;
/// A stretch sums this share of its words' `INSIDE` outputs.
const INSIDE_SHARE: f32 = 0.3;
const LONGEST_STRETCH: usize = 12;

/// The [adapter](edu_lm::Adapter) of a [`TitleModel`](crate::TitleModel).
#[derive(Clone)]
pub struct TitleAdapter {
    file: ModelFile,
    adapter: Adapter,
}

impl TitleAdapter {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "title-adapter", version: 1 };

    /// The embedded adapter.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(TitleAdapter, edu_summarize_english::TITLE_ADAPTER)
    }

    edu_text_core::file_methods!();

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let adapter = Adapter::from_bytes(file.section("adapter")?, Encoder::english());
        Ok(Self { adapter: adapter.map_err(|_| ModelError::Malformed("adapter"))?, file })
    }

    /// Reads some of a section's sentences together.
    pub(crate) fn read(&self, prose: &TaggedProse<'_>, chosen: &[usize]) -> Result<Reading, Error> {
        let Input { encoding, words, sentences } =
            Input::new(self.adapter.encoder(), prose, chosen)?;
        let vectors = self.adapter.encoder().token_vectors(&[encoding])?.remove(0);
        let rows = self.adapter.head(vectors.view());
        let output = |row: usize, column: usize| {
            rows.get([row, column]).copied().filter(|it| it.is_finite()).unwrap_or(0.0)
        };
        let outputs: FxHashMap<usize, (usize, [f32; OUTPUTS])> = (words.iter())
            .map(|&(word, row)| (word, (row, std::array::from_fn(|column| output(row, column)))))
            .collect();
        let stem = |read: usize| prose.stems.of_word[words[read].0];
        let of_words =
            |of_stems: Vec<f32>| prose.stems.of_word.iter().map(|&it| of_stems[it]).collect();
        // A stem has the mean of its uses' chances.
        let chances = |column: usize| {
            let mut sums = vec![(0.0, 0.0_f32); prose.stems.count];
            for (read, &(_, row)) in words.iter().enumerate() {
                let (sum, uses) = &mut sums[stem(read)];
                (*sum, *uses) = (*sum + sigmoid(output(row, column) + PRIOR), *uses + 1.0);
            }
            of_words(sums.into_iter().map(|(sum, uses)| sum / uses.max(1.0)).collect())
        };

        let score =
            |it: Range<usize>| stretch_score(it, |read, column| output(words[read].1, column));
        let scores: Vec<f32> = stretches(&sentences).map(score).collect();
        let best_stretch = scores.iter().copied().reduce(f32::max).unwrap_or(0.0);
        let mut in_stretch = vec![0.0_f32; prose.stems.count];
        for (stretch, chance) in stretches(&sentences).zip(softmax(scores)) {
            stretch.map(stem).for_each(|it| in_stretch[it] = (in_stretch[it] + chance).min(1.0));
        }
        let [story, news] = [STORY, NEWS].map(|it| sigmoid(output(0, it)));
        let (used, topic, in_stretch) = (chances(USED), chances(TOPIC), of_words(in_stretch));
        Ok(Reading { used, topic, in_stretch, story, news, outputs, vectors, best_stretch })
    }
}

/// What the adapter makes of a section. A word that it did not read has its stem's chances, or none.
pub(crate) struct Reading {
    /// For each word of the prose, the chance that it is in the title, in a name for the topic, and
    /// in the stretch that is most like the title.
    pub used: Vec<f32>,
    pub topic: Vec<f32>,
    pub in_stretch: Vec<f32>,
    /// The chances that the section is a story, or news.
    pub story: f32,
    pub news: f32,
    /// For each word that was read, its row of `vectors` and its outputs.
    outputs: FxHashMap<usize, (usize, [f32; OUTPUTS])>,
    vectors: Array2<f32>,
    best_stretch: f32,
}

impl Reading {
    /// The sum of some words' vectors, each with its weight.
    pub fn weighted_vector(&self, words: impl Iterator<Item = (usize, f32)>) -> Array1<f32> {
        let mut sum = Array1::zeros(self.vectors.ncols());
        for (word, weight) in words {
            if let Some(&(row, _)) = self.outputs.get(&word) {
                sum.scaled_add(weight, &self.vectors.row(row));
            }
        }
        sum
    }

    /// How well some words begin and end a title, and their score less that of the best stretch.
    pub fn edges(&self, words: &[usize]) -> [f32; 3] {
        let output =
            |word: usize, column: usize| self.outputs.get(&word).map_or(-3.0, |it| it.1[column]);
        let edge = |word: Option<&usize>, column| word.map_or(0.0, |&word| output(word, column));
        let whole = stretch_score(words.iter().copied(), output) - self.best_stretch;
        [edge(words.first(), FIRST), edge(words.last(), LAST), whole]
    }
}

impl fmt::Debug for TitleAdapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleAdapter").finish_non_exhaustive()
    }
}

/// Some sentences of a section, as the encoder takes them.
struct Input {
    encoding: Encoding,
    /// Each word that fitted in, with the row of its first piece.
    words: Vec<(usize, usize)>,
    /// Each sentence's part of `words`.
    sentences: Vec<Range<usize>>,
}

impl Input {
    fn new(encoder: &Encoder, prose: &TaggedProse<'_>, chosen: &[usize]) -> Result<Self, Error> {
        let (document, mut text, mut places) = (prose.tagged().document(), String::new(), vec![]);
        for &sentence in chosen {
            let bytes = document.sentences()[sentence].range();
            let place = |word: usize| {
                let own = prose.words()[word].range();
                let start = text.len() + own.start - bytes.start;
                (sentence, word, start..start + own.len())
            };
            places.extend(prose.words_in(sentence).map(place));
            text.extend([&document.text()[bytes], " "]);
        }
        text.truncate(text.floor_char_boundary(8 * encoder.max_pieces()));
        let mut encoding = encoder.tokenize(&text)?;
        while encoding.pieces().len() > encoder.max_pieces() {
            text.truncate(text.floor_char_boundary(text.len() * 3 / 4));
            encoding = encoder.tokenize(&text)?;
        }

        let (mut words, mut sentences) = (Vec::new(), Vec::new());
        for own in places.chunk_by(|a, b| a.0 == b.0) {
            let rows = own.iter().map(|(_, word, bytes)| (*word, encoding.rows(0, bytes.clone())));
            let start = words.len();
            words.extend(rows.filter(|(_, rows)| !rows.is_empty()).map(|(w, it)| (w, it.start)));
            sentences.push(start..words.len());
        }
        Ok(Self { encoding, words, sentences })
    }
}

/// Every short stretch of one sentence's words.
fn stretches(sentences: &[Range<usize>]) -> impl Iterator<Item = Range<usize>> {
    sentences.iter().flat_map(|sentence| {
        let from = |start: usize| {
            (start + 1..=sentence.end.min(start + LONGEST_STRETCH)).map(move |end| start..end)
        };
        sentence.clone().flat_map(from)
    })
}

/// How like a title some words are, from the `FIRST`, `LAST` and `INSIDE` outputs of each.
fn stretch_score(words: impl Iterator<Item = usize>, output: impl Fn(usize, usize) -> f32) -> f32 {
    let (mut sum, mut last) = (0.0, None);
    for word in words {
        sum += INSIDE_SHARE * output(word, INSIDE);
        sum += if last.replace(word).is_none() { output(word, FIRST) } else { 0.0 };
    }
    sum + last.map_or(0.0, |word| output(word, LAST))
}
