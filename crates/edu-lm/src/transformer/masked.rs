//! Gap fillers from a masked language model.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use edu_text_core::Document;
use rustc_hash::FxHashMap;

use super::config::Pooling;
use super::kernels::{LayerNorm, Linear};
use super::network::{Network, Sequence, batches};
use super::pieces::{Pieces, plain_text};
use super::weights::Weights;
use super::{SentenceEncoder, failure};
use crate::gap::{sentence_around, sides};
use crate::lexicon::Lexicon;
use crate::math::Mass;
use crate::proposal::best_words;
use crate::{Error, Gap, GapModel, Prediction};

/// How many gaps are turned into pieces at a time.
const GAPS_AT_ONCE: usize = 128;

/// A masked language model such as DistilBERT, from [`Transformer::load`](crate::Transformer::load).
///
/// Its fillers are the words that are one piece, with their spellings in any case added up. An
/// option of several pieces is scored piece by piece, with those still to come masked. It cannot
/// judge "no word", which gets the probability of a piece drawn at random.
///
/// ```no_run
/// use edu_lm::{Gap, GapModel, Transformer};
/// use edu_text_core::Document;
///
/// let name = "distilbert/distilbert-base-uncased";
/// if let Transformer::Masked(model) = Transformer::load(name, |_| {})? {
///     let document = Document::new("Hens lay ____ in their nests.")?;
///     assert_eq!(model.predict(&document, &[Gap::new(9..13)], 1)?[0].fillers[0].word, "eggs");
/// }
/// # Ok::<(), edu_lm::Error>(())
/// ```
pub struct MaskedModel {
    pieces: Pieces,
    network: Network,
    transform: Linear,
    norm: LayerNorm,
    decoder: Linear,
    words: Lexicon,
    /// The pieces that spell each word.
    spellings: Vec<Vec<u32>>,
    context_words: usize,
}

/// What is to be read from the distribution at one masked place.
enum Reading {
    Fillers { gap: usize },
    Word { gap: usize, option: usize, word: u32 },
    NoWord { gap: usize, option: usize },
    Piece { gap: usize, option: usize, piece: u32 },
}

/// Sequences to run, each once however many readings it serves.
#[derive(Default)]
struct Plan(FxHashMap<Sequence, Vec<Reading>>);

impl Plan {
    fn add(&mut self, sequence: Sequence, reading: Reading) {
        self.0.entry(sequence).or_default().push(reading);
    }
}

impl MaskedModel {
    pub(super) fn into_encoder(self) -> SentenceEncoder {
        SentenceEncoder::from_parts(self.pieces, self.network.without_top_third(), Pooling::Mean)
    }

    pub(super) fn new(pieces: Pieces, weights: &Weights) -> Result<Self, Error> {
        let mut spellings = BTreeMap::<String, Vec<u32>>::new();
        pieces.words().for_each(|(id, word)| spellings.entry(word).or_default().push(id));
        let (hidden, vocabulary) = (weights.config.hidden_size, weights.config.vocab_size);
        Ok(Self {
            pieces,
            network: Network::new(weights).map_err(failure)?,
            transform: weights.linear(&["head.dense"], hidden, hidden).map_err(failure)?,
            norm: weights.layer_norm("head.LayerNorm").map_err(failure)?,
            decoder: weights.linear(&["head.decoder"], hidden, vocabulary).map_err(failure)?,
            words: Lexicon::new(&spellings.keys().collect::<Vec<_>>()),
            spellings: spellings.into_values().collect(),
            context_words: 64,
        })
    }

    /// Sets how much is read: a gap's sentence, and its neighbours while all together have at
    /// most this many words. The default is 64. More is slower and usually more accurate.
    pub fn set_context_words(&mut self, words: usize) {
        self.context_words = words.min(self.pieces.capacity);
    }

    fn context(&self, document: &Document<'_>, gap: &Gap) -> Range<usize> {
        let (own, mut bytes) = sentence_around(document, gap);
        let sentences = document.sentences();
        let mut words = sentences.get(own).map_or(0, |sentence| sentence.words().len());
        let mut is_open = [true, true];
        for distance in 1..=self.context_words {
            for (is_open, at) in
                is_open.iter_mut().zip([own.wrapping_sub(distance), own + distance])
            {
                match sentences.get(at) {
                    Some(next) if *is_open && words + next.words().len() <= self.context_words => {
                        words += next.words().len();
                        bytes =
                            bytes.start.min(next.range().start)..bytes.end.max(next.range().end);
                    }
                    _ => *is_open = false,
                }
            }
        }
        bytes
    }

    fn plan(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Plan, Error> {
        let mut plan = Plan::default();
        for (gap, given) in gaps.iter().enumerate() {
            let [before, after] =
                sides(document, given, self.context(document, given), self.pieces.capacity)
                    .map(|side| plain_text(document, side));
            let before = self.pieces.encode(format!(" {}", before.trim()).trim_end())?;
            let after = self.pieces.encode(after.trim_end())?;
            let masked = |known: &[u32], masks| self.masked(&before, known, masks, &after);
            plan.add(masked(&[], 1), Reading::Fillers { gap });

            let options =
                given.map_options(document, |option| plain_text(option, 0..option.text().len()))?;
            for (option, text) in options.iter().enumerate() {
                if let Some(word) = self.words.id(&edu_text_core::lookup_key(text.trim())) {
                    plan.add(masked(&[], 1), Reading::Word { gap, option, word });
                    continue;
                }
                let mut ids = self.pieces.encode(&format!(" {}", text.trim()))?;
                if text.is_empty() || ids.is_empty() {
                    plan.add(masked(&[], 1), Reading::NoWord { gap, option });
                    continue;
                }
                ids.truncate(self.pieces.capacity / 2);
                for (at, &piece) in ids.iter().enumerate() {
                    plan.add(
                        masked(&ids[..at], ids.len() - at),
                        Reading::Piece { gap, option, piece },
                    );
                }
            }
        }
        Ok(plan)
    }

    /// A sequence that asks for the first of some masks, with the sides cut to fit the model.
    fn masked(&self, before: &[u32], known: &[u32], masks: usize, after: &[u32]) -> Sequence {
        let room = self.pieces.capacity - known.len() - masks;
        let kept_before = before.len().min(room - after.len().min(room / 2));
        let before = &before[before.len() - kept_before..];
        let after = &after[..after.len().min(room - kept_before)];
        let masks = vec![self.pieces.mask; masks];
        self.pieces.sequence(&[before, known, &masks, after], Some(before.len() + known.len()))
    }

    fn logits(&self, batch: &[Sequence]) -> candle_core::Result<Vec<Vec<f32>>> {
        let hidden = self.transform.apply_with_gelu(&self.network.apply(batch)?)?;
        self.decoder.apply(&self.norm.apply_to_sum(&hidden, &hidden.zeros_like()?)?)?.to_vec2()
    }

    fn read(&self, logits: &[f32], readings: &[Reading], k: usize, predictions: &mut [Prediction]) {
        let add_logs = |a: f32, b: f32| a.max(b) + (-(a - b).abs()).exp().ln_1p();
        let word_logit =
            |ids: &Vec<u32>| ids.iter().map(|&id| logits[id as usize]).reduce(add_logs);
        let words: Vec<f32> = self.spellings.iter().filter_map(word_logit).collect();
        let (mass, all_pieces) = (Mass::of(&words), Mass::of(logits).log_total());
        for reading in readings {
            match *reading {
                Reading::Fillers { gap } => {
                    let best = best_words(k, &words, &self.words);
                    let scores = std::mem::take(&mut predictions[gap].scores);
                    predictions[gap] =
                        Prediction { scores, ..Prediction::from_scores(best, Vec::new(), &mass) };
                }
                Reading::Word { gap, option, word } => {
                    predictions[gap].scores[option] = mass.log_probability(words[word as usize]);
                }
                Reading::NoWord { gap, option } => {
                    predictions[gap].scores[option] = -(logits.len() as f32).ln();
                }
                Reading::Piece { gap, option, piece } => {
                    predictions[gap].scores[option] +=
                        (logits[piece as usize] - all_pieces).min(0.0);
                }
            }
        }
    }
}

impl GapModel for MaskedModel {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let blank = |gap: &Gap| Prediction {
            scores: vec![0.0; gap.options.len()],
            ..Prediction::default()
        };
        let mut predictions: Vec<_> = gaps.iter().map(blank).collect();
        for (gaps, predictions) in
            gaps.chunks(GAPS_AT_ONCE).zip(predictions.chunks_mut(GAPS_AT_ONCE))
        {
            let (sequences, readings): (Vec<_>, Vec<_>) =
                self.plan(document, gaps)?.0.into_iter().unzip();
            let mut readings = readings.iter();
            for batch in batches(&sequences) {
                for (logits, readings) in
                    self.logits(batch).map_err(failure)?.iter().zip(&mut readings)
                {
                    self.read(logits, readings, k, predictions);
                }
            }
        }
        Ok(predictions)
    }
}

impl fmt::Debug for MaskedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MaskedModel").field("words", &self.words.len()).finish_non_exhaustive()
    }
}
