use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::learner::Learner;
use super::{Inflection, TreebankError, TreebankToken, lexicon, parser};
use crate::grammar::lexicon::Observed;
use crate::grammar::parser::{SECTIONS as PARSER_SECTIONS, Word};
use crate::grammar::tagger::{
    HIDDEN, History, LabelSets, MOST_LABELS, SECTIONS, features, row_count,
};
use crate::grammar::{Penn, Tagger, Upos};
use crate::model::{Card, ModelFile};
use crate::table;
use crate::table::fingerprint;

const EPOCHS: usize = 14;
const LEARNING_RATE: f32 = 0.05;
/// A pair of tags rarer than one token in this many is not a label.
const RAREST_LABEL: usize = 15_000;

/// Trains a [`Tagger`], with its parser, on a treebank.
///
/// ```
/// use edu_text_core::Document;
/// use edu_text_core::grammar::{Penn, Relation, TaggerTrainer, TreebankToken, Upos};
/// use edu_text_core::model::Card;
///
/// let token = |word: &str, upos, penn, head, relation| {
///     TreebankToken { word: word.into(), lemma: word.into(), upos, penn, head, relation }
/// };
/// let sentence = vec![
///     token("Fish", Upos::Noun, Penn::Nns, Some(1), Relation::Nsubj),
///     token("swim", Upos::Verb, Penn::Vbp, None, Relation::Root),
/// ];
/// let treebank = vec![sentence; 10];
/// let tagger = TaggerTrainer::new(&treebank).train(&Card::named("Ours"))?;
/// assert_eq!(tagger.tag(&Document::new("Fish swim")?).tokens()[1].upos(), Upos::Verb);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TaggerTrainer<'a> {
    treebank: &'a [Vec<TreebankToken>],
    background: &'a [&'a str],
    inflections: &'a [Inflection],
    seed: u64,
}

impl<'a> TaggerTrainer<'a> {
    /// A trainer for these sentences.
    pub fn new(treebank: &'a [Vec<TreebankToken>]) -> Self {
        Self { treebank, background: &[], inflections: &[], seed: 0 }
    }

    /// Adds plain text, from which the tagger learns about words that the treebank lacks.
    pub fn with_background(mut self, texts: &'a [&'a str]) -> Self {
        self.background = texts;
        self
    }

    /// Adds inflection tables, which say what forms a word can be.
    pub fn with_inflections(mut self, inflections: &'a [Inflection]) -> Self {
        self.inflections = inflections;
        self
    }

    /// Sets the seed. The same seed and data give the same model.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Trains the model.
    ///
    /// # Errors
    ///
    /// If the treebank is empty, or a token's head is outside its sentence.
    pub fn train(&self, card: &Card) -> Result<Tagger, TreebankError> {
        let has_bad_head = |sentence: &Vec<TreebankToken>| {
            sentence.iter().any(|token| token.head >= Some(sentence.len()))
        };
        if let Some(sentence) = self.treebank.iter().position(has_bad_head) {
            return Err(TreebankError::BadHead(sentence));
        }
        let labels = self.labels();
        if labels.is_empty() {
            return Err(TreebankError::Empty);
        }
        // A token with a rare pair of tags trains as the commonest label of its part of speech.
        let label_of = |token: &TreebankToken| {
            let exact = labels.iter().position(|&label| label == (token.upos, token.penn));
            exact.or_else(|| labels.iter().position(|&(upos, _)| upos == token.upos))
        };
        let (lexicon, sets) =
            lexicon::gather(self.treebank, label_of, self.background, self.inflections, &labels);

        let mut key = String::new();
        let known: BTreeMap<_, _> =
            lexicon.iter().map(|(key, it)| (fingerprint(key), *it)).collect();
        let mut observe = |token: &TreebankToken| {
            (Observed::new(&token.word, &mut key, |it| known.get(&it).copied()), label_of(token))
        };
        let sentences: Vec<Sentence> = self
            .treebank
            .iter()
            .map(|sentence| sentence.iter().map(&mut observe).unzip())
            .collect();
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let ([input, output], guesses) = learn(&sentences, &labels, &sets, &mut random);
        let [parser_input, parser_output] = parser::learn(self.treebank, &guesses, &mut random);

        let (pilots, slots) =
            table::build(lexicon.iter().map(|(word, &lexeme)| (word.as_str(), lexeme.to_bytes())));
        let labels: Vec<u8> =
            labels.iter().flat_map(|&(upos, penn)| [upos as u8, penn as u8]).collect();
        let sets: Vec<u8> = sets.0.iter().flat_map(|set| set.0.to_le_bytes()).collect();
        let sections = [
            ("labels", &labels[..]),
            ("label-sets", &sets),
            ("pilots", &pilots),
            ("slots", &slots),
            (SECTIONS[0], &input),
            (SECTIONS[1], &output),
            (PARSER_SECTIONS[0], &parser_input),
            (PARSER_SECTIONS[1], &parser_output),
        ];
        Ok(Tagger::from_file(ModelFile::write(Tagger::FORMAT, card, &sections))
            .expect("the sections were just written"))
    }

    /// The pairs of tags, commonest first.
    fn labels(&self) -> Vec<(Upos, Penn)> {
        let mut counts = BTreeMap::<_, usize>::new();
        for token in self.treebank.iter().flatten() {
            *counts.entry((token.upos, token.penn)).or_default() += 1;
        }
        let fewest = counts.values().sum::<usize>() / RAREST_LABEL;
        let mut labels: Vec<_> =
            counts.keys().copied().filter(|label| counts[label] > fewest).collect();
        labels.sort_by_key(|label| Reverse(counts[label]));
        labels.truncate(MOST_LABELS);
        labels
    }
}

/// A sentence's tokens, and their labels.
type Sentence = (Vec<Observed>, Vec<Option<usize>>);

/// Gives the network's sections, and for each epoch the tags that it guessed. Those guesses are
/// wrong about as often as tags of new text are, so the parser trains on them.
fn learn(
    sentences: &[Sentence],
    labels: &[(Upos, Penn)],
    sets: &LabelSets,
    random: &mut ChaCha8Rng,
) -> ([Vec<u8>; 2], Vec<Vec<Vec<Word>>>) {
    let mut learner = Learner::<HIDDEN>::new(row_count(), labels.len(), random);
    let mut order: Vec<usize> = (0..sentences.len()).collect();
    let mut guesses = Vec::new();
    for epoch in 0..EPOCHS {
        learner.rate = LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32);
        order.shuffle(random);
        let mut guessed = vec![Vec::new(); sentences.len()];
        for &at in &order {
            let (tokens, right) = &sentences[at];
            let mut history = History::new(tokens);
            for (i, token) in tokens.iter().enumerate() {
                let allowed = sets.allowed(tokens, i);
                let label = allowed.only().unwrap_or_else(|| {
                    let label = learner.guess(&features(tokens, i, &history).rows, allowed, random);
                    learner.correct(|label| Some(label) == right[i] && allowed.contains(label));
                    label
                });
                history.push(label, labels[label].0, token.lexeme);
                guessed[at].push(Word::new(label, token.lexeme));
            }
        }
        guesses.push(guessed);
    }
    (learner.quantise(), guesses.split_off(EPOCHS / 2))
}
