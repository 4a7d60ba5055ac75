//! A greedy left-to-right tagger over joint universal and Penn labels.

use std::fmt;
use std::ops::Range;

use bytes::Bytes;

use super::lexicon::{CLUSTERS, Lexeme, Observed, SHAPES, SIDE_CLUSTERS};
use super::network::{ClassSet, Network, Rows};
use super::parser::{self, Parser};
use super::tokenizer::tokenize;
use super::{Penn, Tagged, Token, Upos};
use crate::model::{Format, ModelError, ModelFile};
use crate::support::{as_chunks, overlapping};
use crate::table::Table;
use crate::{Document, Passage};

pub(super) const HIDDEN: usize = 64;
pub(super) const FEATURES: usize = 33;
/// The most labels that a model may have. One more value stands for "none".
pub(super) const MOST_LABELS: usize = 95;
/// The commonest words are never names when they open a sentence.
const CLOSED_RANKS: u16 = 100;
pub(super) const SECTIONS: [&str; 2] = ["tagger-input", "tagger-output"];

/// The model that tags and parses.
///
/// ```
/// use edu_text_core::Document;
/// use edu_text_core::grammar::Tagger;
///
/// let tagger = Tagger::from_bytes(Tagger::english().file().as_bytes())?;
/// let document = Document::new("They can't fish.")?;
/// let tags: Vec<_> = tagger.tag(&document).tokens().iter().map(|t| t.penn().name()).collect();
/// assert_eq!(tags, ["PRP", "MD", "RB", "VB", "."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tagger {
    file: ModelFile,
    labels: Vec<(Upos, Penn)>,
    label_sets: LabelSets,
    pilots: Bytes,
    slots: Bytes,
    network: Network<HIDDEN>,
    pub(super) parser: Parser,
}

impl Tagger {
    /// The kind and version of a tagger's file.
    pub const FORMAT: Format = Format { kind: "tagger", version: 1 };

    /// The embedded model, trained on the EWT and GUM treebanks.
    pub fn english() -> &'static Self {
        crate::embedded!(Tagger, edu_text_english::TAGGER)
    }

    crate::file_methods!();

    /// Cuts a passage into tokens and tags them afresh. [`Passage::tag`] keeps its work, and
    /// [`Document::with_tagger`](crate::Document::with_tagger) chooses the tagger for that.
    pub fn tag<'d>(&'d self, passage: impl Into<Passage<'d>>) -> Tagged<'d> {
        Tagged::new(passage.into(), self, None)
    }

    /// Gives a function that appends the tokens of some bytes of a document.
    pub(super) fn span_tagger<'d>(
        &'d self,
        document: &'d Document<'d>,
    ) -> impl FnMut(Range<usize>, &mut Vec<Token>) {
        let text = document.text();
        let lexicon = Table::new(&self.pilots, &self.slots).expect("it was checked when loaded");
        let (mut ranges, mut observed, mut key) = (Vec::new(), Vec::new(), String::new());
        move |span, tokens| {
            observed.clear();
            observed.reserve(span.len().min(192) / 4);
            ranges.reserve(span.len().min(192) / 4);
            let mut found = |range: Range<usize>, literal: bool| {
                // Code and maths stand in a sentence as a name would.
                let word = if literal { "Xyz" } else { &text[range.clone()] };
                observed.push(Observed::new(word, &mut key, |it| {
                    lexicon.get(it).map(Lexeme::from_bytes)
                }));
                ranges.push((range, literal));
            };
            let (literals, mut at) = (document.literals(), span.start);
            for literal in &literals[overlapping(literals, span.clone(), Range::clone)] {
                let own = literal.start.max(at)..literal.end.min(span.end);
                tokenize(text, at..own.start, document.language(), |range| found(range, false));
                at = own.end;
                if !own.is_empty() {
                    found(own, true);
                }
            }
            tokenize(text, at..span.end, document.language(), |range| found(range, false));

            let mut history = History::new(&observed);
            for (i, (range, literal)) in ranges.drain(..).enumerate() {
                let lexeme: Lexeme = observed[i].lexeme;
                let allowed = self.label_sets.allowed(&observed, i);
                let best = || self.network.best(&features(&observed, i, &history).rows, allowed);
                let label = allowed.only().unwrap_or_else(best);
                let (upos, penn) =
                    if literal { (Upos::Propn, Penn::Nnp) } else { self.labels[label] };
                history.push(label, upos, lexeme);
                tokens.push(Token::new(range, upos, penn, parser::Word::new(label, lexeme)));
            }
        }
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let label = |pair: &[u8]| {
            Some((
                *Upos::ALL.get(usize::from(pair[0]))?,
                *Penn::ALL.get(usize::from(*pair.get(1)?))?,
            ))
        };
        let labels: Option<Vec<_>> = file.section("labels")?.chunks(2).map(label).collect();
        let labels = labels
            .filter(|labels| labels.len() <= MOST_LABELS)
            .ok_or(ModelError::Malformed("labels"))?;
        let (pilots, slots) = (file.section("pilots")?, file.section("slots")?);
        Table::<{ Lexeme::BYTES }>::new(&pilots, &slots).ok_or(ModelError::Malformed("slots"))?;
        let sets = file.section("label-sets")?;
        let sets: Vec<_> =
            as_chunks(&sets).0.iter().map(|&set| ClassSet(u128::from_le_bytes(set))).collect();
        if sets.is_empty() || sets.iter().any(|set| set.0 == 0 || set.0 >> labels.len() != 0) {
            return Err(ModelError::Malformed("label-sets"));
        }
        let label_sets = LabelSets(sets);
        let network = Network::read(&file, SECTIONS, row_count(), labels.len())?;
        Ok(Self { parser: Parser::read(&file)?, file, labels, label_sets, pilots, slots, network })
    }
}

impl fmt::Debug for Tagger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tagger").field("labels", &self.labels.len()).finish_non_exhaustive()
    }
}

/// The labels that each word may have. Scoring only those saves most of the time.
#[derive(Clone)]
pub(super) struct LabelSets(pub Vec<ClassSet>);

impl LabelSets {
    /// Inside a sentence, a capital can make any word a name.
    #[inline]
    pub fn allowed(&self, sentence: &[Observed], i: usize) -> ClassSet {
        let (token, open) = (&sentence[i], self.0[0]);
        let own = self.0.get(usize::from(token.lexeme.labels)).unwrap_or(&open);
        let may_be_name = token.has_capital() && (i > 0 || token.lexeme.rank > CLOSED_RANKS);
        ClassSet(own.0 | if may_be_name { open.0 } else { 0 })
    }
}

/// What the tagger remembers of a sentence.
pub(super) struct History {
    /// The last label first.
    labels: [usize; 2],
    verb_label: usize,
    verb_rank: u16,
    /// How many of the sentence's words have capitals, from 0 (few) to 3 (all).
    capitals: usize,
}

impl History {
    pub fn new(sentence: &[Observed]) -> Self {
        let (words, capitalised) = sentence.iter().fold((1, 0), |(words, capitalised), token| {
            (
                words + usize::from(token.shape >= 0b00100),
                capitalised + usize::from(token.has_capital()),
            )
        });
        Self {
            labels: [MOST_LABELS; 2],
            verb_label: MOST_LABELS,
            verb_rank: 0,
            capitals: 4 * capitalised / words,
        }
    }

    #[inline]
    pub fn push(&mut self, label: usize, upos: Upos, lexeme: Lexeme) {
        self.labels = [label, self.labels[0]];
        if matches!(upos, Upos::Verb | Upos::Aux) {
            (self.verb_label, self.verb_rank) = (label, lexeme.rank);
        }
    }
}

pub(super) fn row_count() -> usize {
    features(&[], 0, &History::new(&[])).span
}

#[inline]
pub(super) fn features(sentence: &[Observed], i: usize, history: &History) -> Rows<FEATURES> {
    let at = |offset: isize| sentence.get(i.wrapping_add_signed(offset)).unwrap_or(&Observed::EDGE);
    let (token, mut rows) = (at(0), Rows::new());
    let push_affix = |rows: &mut Rows<FEATURES>, bits: u32, affix: u32, length: u32| {
        let hash = (affix << (32 - 8 * length) >> (32 - 8 * length)).wrapping_mul(0x9e37_79b1);
        rows.push(1 << bits, (hash >> (32 - bits)) as usize);
    };

    rows.push(10_000, token.lexeme.rank);
    rows.push(CLUSTERS, token.lexeme.cluster);
    rows.push(SIDE_CLUSTERS, token.lexeme.left_cluster);
    rows.push(SIDE_CLUSTERS, token.lexeme.right_cluster);
    rows.push(256, token.lexeme.forms);
    rows.push(16 * SHAPES, usize::from(token.lexeme.capitals) * SHAPES + usize::from(token.shape));
    push_affix(&mut rows, 10, token.suffix, 2);
    push_affix(&mut rows, 11, token.suffix, 3);
    push_affix(&mut rows, 12, token.suffix, 4);
    push_affix(&mut rows, 10, token.prefix, 2);

    for neighbour in [at(-1), at(1)] {
        rows.push(1500, neighbour.lexeme.rank);
        rows.push(CLUSTERS, neighbour.lexeme.cluster);
        rows.push(SHAPES, neighbour.shape);
    }
    rows.push(256, at(1).lexeme.forms);
    rows.push(SIDE_CLUSTERS, at(1).lexeme.left_cluster);
    rows.push(16, at(1).lexeme.capitals);
    push_affix(&mut rows, 9, at(1).suffix, 2);
    for neighbour in [at(-2), at(2)] {
        rows.push(300, neighbour.lexeme.rank);
    }
    rows.push(CLUSTERS, at(2).lexeme.cluster);
    rows.push(256, at(2).lexeme.forms);
    rows.push(SHAPES, at(2).shape);
    rows.push(CLUSTERS, at(3).lexeme.cluster);
    rows.push(256, at(3).lexeme.forms);
    rows.push(CLUSTERS, at(4).lexeme.cluster);

    rows.push(MOST_LABELS + 1, history.labels[0]);
    rows.push(MOST_LABELS + 1, history.labels[1]);
    rows.push(MOST_LABELS + 1, history.verb_label);
    rows.push(500, history.verb_rank);
    rows.push(4, history.capitals);
    rows
}
