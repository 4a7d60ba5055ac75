//! Works out the passes that some gaps and their options need, and reads the results.

use std::collections::BTreeMap;

use edu_lm_runtime::Sequence;
use edu_text_core::{Document, lookup_key};

use super::MaskedModel;
use super::parts::{CONTINUATION, Part, parts};
use super::split_word::SplitWord;
use crate::math::Mass;
use crate::{Error, Gap, Prediction};

/// How many rows of logits are held at a time.
const ROWS_AT_ONCE: usize = 16;

/// With more masks than this in a row, ALBERT can lose all sight of their context.
const ADJACENT_MASKS: usize = 2;

/// What is to be read from the distribution at one mask.
#[derive(Clone, Copy)]
enum Reading {
    Fillers,
    Word {
        option: usize,
        word: u32,
    },
    /// Adds `weight` times a piece's log-probability to an option's score.
    Piece {
        option: usize,
        piece: u32,
        weight: f32,
    },
    /// A piece of a split word, masked alone.
    Alone {
        split: usize,
        piece: u32,
    },
    /// A piece of a split word, where one mask hides the whole word.
    Whole {
        split: usize,
        piece: u32,
    },
}

/// The pieces around one gap.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    /// A first text, which the masked one follows as the second of a pair.
    pub(super) preface: Option<&'a [u32]>,
    pub(super) sides: [&'a [u32]; 2],
}

/// The readings at each position of a sequence, with the gaps that they are for.
type Readings = BTreeMap<usize, Vec<(usize, Reading)>>;

/// Sequences to run, each once however many readings it serves.
pub(super) struct Plan<'m> {
    model: &'m MaskedModel,
    /// By the ids and the length of the first segment.
    passes: BTreeMap<(Vec<u32>, usize), Readings>,
    predictions: Vec<Prediction>,
    /// Each with its gap and its option.
    splits: Vec<(usize, usize, SplitWord)>,
}

impl<'m> Plan<'m> {
    pub(super) fn new(model: &'m MaskedModel) -> Self {
        Self { model, passes: BTreeMap::new(), predictions: Vec::new(), splits: Vec::new() }
    }

    pub(super) fn add_gap(
        &mut self,
        document: &Document<'_>,
        gap: &Gap,
        frame: Frame<'_>,
    ) -> Result<(), Error> {
        let MaskedModel { encoder, words, .. } = self.model;
        let options = gap.map_options(document, |option| {
            (words.id(&lookup_key(option.text().trim())), parts(&encoder.tokenizer, option))
        })?;
        self.read(frame, &[], Reading::Fillers);
        let mut scores = Vec::new();
        for (option, (word, parts)) in options.into_iter().enumerate() {
            let (parts, mut score) = (parts?, 0.0);
            match word {
                Some(word) => self.read(frame, &[], Reading::Word { option, word }),
                None if parts.is_empty() => score = self.add_no_word(frame, option),
                None => self.add_parts(frame, option, &parts),
            }
            scores.push(score);
        }
        self.predictions.push(Prediction { scores, ..Prediction::default() });
        Ok(())
    }

    /// Scores each part in turn, with one mask for each of those to come. For ALBERT, any
    /// that would make too many masks are left out.
    fn add_parts(&mut self, frame: Frame<'_>, option: usize, parts: &[Part]) {
        let (tokenizer, [before, after]) = (&self.model.encoder.tokenizer, frame.sides);
        let mut before = before.to_vec();
        for (at, part) in parts.iter().enumerate() {
            let later = &parts[at + 1..];
            let most = match later {
                _ if !tokenizer.expects_pair => usize::MAX,
                // A contraction, such as *don't*, keeps a mask for each of its three pieces.
                [a, b, ..] if a.continues() && b.continues() => ADJACENT_MASKS,
                _ => ADJACENT_MASKS - 1,
            };
            let masks = most.min(later.len());
            let mut rest = vec![tokenizer.special.mask; masks];
            rest.extend(after);
            let frame = Frame { sides: [&before, &rest], ..frame };
            match *part {
                Part::Piece { piece, weight } => {
                    self.read(frame, &[], Reading::Piece { option, piece, weight });
                }
                Part::Split { ref ids, zipf } => self.add_split(frame, option, ids, zipf),
            }
            before.extend(part.ids());
        }
    }

    fn add_split(&mut self, frame: Frame<'_>, option: usize, ids: &[u32], zipf: f32) {
        let (split, [before, after]) = (self.splits.len(), frame.sides);
        let is_used = frame.sides.iter().any(|side| side.windows(ids.len()).any(|it| it == ids));
        let mut word = SplitWord::new(ids.len(), zipf, is_used);
        // Two masks are few enough for the model to spell the word too, and the scores are averaged.
        let mask = self.model.encoder.tokenizer.special.mask;
        if let [first, second] = *ids
            && after.first() != Some(&mask)
        {
            word.weight = 0.5;
            let rest = [&[mask], after].concat();
            let masked = Frame { sides: [before, &rest], ..frame };
            self.read(masked, &[], Reading::Piece { option, piece: first, weight: word.weight });
            let weight = word.weight * CONTINUATION;
            self.read(frame, &[first], Reading::Piece { option, piece: second, weight });
        }
        self.splits.push((self.predictions.len(), option, word));
        for (at, &piece) in ids.iter().enumerate() {
            self.read(frame, &[], Reading::Whole { split, piece });
            let rest = [&ids[at + 1..], after].concat();
            let frame = Frame { sides: [before, &rest], ..frame };
            self.read(frame, &ids[..at], Reading::Alone { split, piece });
        }
    }

    /// The odds of no word are those of the next piece coming at once, against its coming second.
    /// Gives the starting score.
    fn add_no_word(&mut self, frame: Frame<'_>, option: usize) -> f32 {
        let mask = self.model.encoder.tokenizer.special.mask;
        match frame.sides {
            [before, [piece, after @ ..]] if *piece != mask => {
                let frame = Frame { sides: [before, after], ..frame };
                for (known, weight) in [(&[][..], 1.0), (&[mask], -1.0)] {
                    self.read(frame, known, Reading::Piece { option, piece: *piece, weight });
                }
                0.0
            }
            _ => -(self.model.words.lexicon.len() as f32).ln(),
        }
    }

    /// Asks about a mask after `known`, with the sides cut to fit the model.
    fn read(&mut self, frame: Frame<'_>, known: &[u32], reading: Reading) {
        let (tokenizer, [before, after]) = (&self.model.encoder.tokenizer, frame.sides);
        let taken = frame.preface.map_or(3, |preface| preface.len() + 4);
        let room = tokenizer.limit - taken - known.len() - 1;
        let kept = before.len().min(room - after.len().min(room / 2));
        let (before, after) =
            (&before[before.len() - kept..], &after[..after.len().min(room - kept)]);
        let text = [before, known, &[tokenizer.special.mask], after].concat();
        let (Sequence { ids, first_segment, .. }, closers) = match frame.preface {
            Some(preface) => (tokenizer.sequence(preface, Some(&text)), 1),
            None if tokenizer.expects_pair => (tokenizer.sequence(&text, Some(&[])), 2),
            None => (tokenizer.sequence(&text, None), 1),
        };
        let position = ids.len() - closers - after.len() - 1;
        let readings = self.passes.entry((ids, first_segment)).or_default();
        readings.entry(position).or_default().push((self.predictions.len(), reading));
    }

    /// A prediction for each gap that was added, with `k` fillers.
    pub(super) fn run(self, k: usize) -> Vec<Prediction> {
        let Self {
            model: MaskedModel { encoder, head, words, .. },
            passes,
            mut predictions,
            mut splits,
        } = self;
        let (mut sequences, mut rows) = (Vec::new(), Vec::new());
        for ((ids, first_segment), readings) in passes {
            sequences.push(Sequence {
                ids,
                first_segment,
                wanted: readings.keys().copied().collect(),
                branches: Vec::new(),
            });
            rows.extend(readings.into_values());
        }
        let vectors = encoder.network.forward(sequences);
        let blocks = vectors.chunks(ROWS_AT_ONCE * encoder.dimensions());
        for (vectors, rows) in blocks.zip(rows.chunks(ROWS_AT_ONCE)) {
            for (logits, readings) in head.logits(vectors).chunks(head.decoder.outputs()).zip(rows)
            {
                let word_logits = words.logits(logits);
                let (all_words, all_pieces) = (Mass::of(&word_logits), Mass::of(logits));
                let of_piece = |piece: u32| all_pieces.log_probability(logits[piece as usize]);
                for &(gap, reading) in readings {
                    let prediction = &mut predictions[gap];
                    match reading {
                        Reading::Fillers => {
                            let best = words.best(k, &word_logits);
                            let scores = std::mem::take(&mut prediction.scores);
                            *prediction = Prediction {
                                scores,
                                ..Prediction::from_scores(best, Vec::new(), &all_words)
                            };
                        }
                        Reading::Word { option, word } => {
                            prediction.scores[option] +=
                                all_words.log_probability(word_logits[word as usize]);
                        }
                        Reading::Piece { option, piece, weight } => {
                            prediction.scores[option] += weight * of_piece(piece);
                        }
                        Reading::Alone { split, piece } => {
                            splits[split].2.add_alone(piece, of_piece(piece))
                        }
                        Reading::Whole { split, piece } => {
                            splits[split].2.add_whole(piece, of_piece(piece))
                        }
                    }
                }
            }
        }
        for (gap, option, word) in splits {
            predictions[gap].scores[option] += word.weight * word.log_probability();
        }
        predictions
            .iter_mut()
            .flat_map(|it| &mut it.scores)
            .for_each(|score| *score = score.min(0.0));
        predictions
    }
}
