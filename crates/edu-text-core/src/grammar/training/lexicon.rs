//! Gathers a [`Lexeme`] for each word, from the treebank, plain text and inflection tables.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use ndarray::{Array2, Axis};

use super::clusters::cluster;
use super::{Inflection, TreebankToken};
use crate::grammar::lexicon::{CLUSTERS, Lexeme, SIDE_CLUSTERS, write_token_key};
use crate::grammar::network::ClassSet;
use crate::grammar::tagger::LabelSets;
use crate::grammar::tokenizer::tokenize;
use crate::grammar::{Penn, Upos};
use crate::{English, split_sentences};

/// The commonest tokens serve as the contexts that words are compared by.
const CONTEXTS: usize = 300;
const MOST_WORDS: usize = 70_000;
const FEWEST_USES: u32 = 4;
/// A word seen this often is allowed only the labels that it was seen with, or that its forms fit.
const FEWEST_FOR_OWN_LABELS: usize = 25;
/// A label is open to all other words if one in this many of the words seen once has it.
const RAREST_OPEN_LABEL: usize = 1500;

pub(super) type Lexicon = BTreeMap<String, Lexeme>;

pub(super) fn gather(
    treebank: &[Vec<TreebankToken>],
    label_of: impl Fn(&TreebankToken) -> Option<usize>,
    background: &[&str],
    inflections: &[Inflection],
    labels: &[(Upos, Penn)],
) -> (Lexicon, LabelSets) {
    let mut lexicon = Background::read(background).lexemes();

    let mut uses = BTreeMap::<String, Vec<usize>>::new();
    for token in treebank.iter().flatten() {
        uses.entry(key(&token.word)).or_default().extend(label_of(token));
    }
    let mut commonest: Vec<_> = uses.into_iter().collect();
    commonest.sort_by_key(|(_, uses)| Reverse(uses.len()));
    let (repeated, single) =
        commonest.split_at(commonest.partition_point(|(_, uses)| uses.len() > 1));
    for ((word, _), rank) in repeated.iter().zip(1..=u16::MAX) {
        lexicon.entry(word.clone()).or_default().rank = rank;
    }
    for Inflection { lemma, tag, word } in inflections {
        let base = match tag {
            Penn::Nns => Penn::Nn,
            Penn::Jj | Penn::Jjr | Penn::Jjs | Penn::Rbr | Penn::Rbs => *tag,
            _ => Penn::Vb,
        };
        for (word, tag) in [(lemma, base), (word, *tag)] {
            if let Some(lexeme) = lexicon.get_mut(&key(word)) {
                lexeme.forms |= form_bit(tag);
            }
        }
    }

    let is_open = |label: &usize| {
        single.iter().filter(|(_, uses)| uses.contains(label)).count()
            >= single.len() / RAREST_OPEN_LABEL
    };
    let open: ClassSet = (0..labels.len()).filter(is_open).collect();
    let mut sets = vec![if open.0 == 0 { (0..labels.len()).collect() } else { open }];
    for (word, uses) in repeated {
        let Some(lexeme) = lexicon.get_mut(word) else { continue };
        let count = |label: &usize| uses.iter().filter(|used| *used == label).count();
        let seen = (0..labels.len()).filter(|label| count(label) * 300 > uses.len());
        let fits = |&label: &usize| {
            uses.len() < FEWEST_FOR_OWN_LABELS
                || (uses.len() < 10 * FEWEST_FOR_OWN_LABELS
                    && lexeme.forms & form_bit(labels[label].1) != 0)
        };
        let set: ClassSet = seen.chain(sets[0].filter(fits)).collect();
        let place = sets.iter().position(|&other| other == set).unwrap_or(sets.len());
        sets.extend((place == sets.len()).then_some(set));
        lexeme.labels = u16::try_from(place).unwrap_or(0);
    }
    (lexicon, LabelSets(sets))
}

/// The bit of [`Lexeme::forms`] for a tag.
fn form_bit(tag: Penn) -> u8 {
    match tag {
        Penn::Nn => 1,
        Penn::Nns => 1 << 1,
        Penn::Vb | Penn::Vbp => 1 << 2,
        Penn::Vbd => 1 << 3,
        Penn::Vbn => 1 << 4,
        Penn::Vbg => 1 << 5,
        Penn::Vbz => 1 << 6,
        Penn::Jj | Penn::Jjr | Penn::Jjs => 1 << 7,
        _ => 0,
    }
}

fn key(token: &str) -> String {
    let mut key = String::new();
    write_token_key(token, &mut key);
    key
}

#[derive(Clone, Copy, Default)]
struct Uses {
    all: u32,
    inside_sentences: u32,
    capitalised_inside: u32,
}

/// Plain text as a stream of word numbers. Word 0 is the edge of a sentence.
struct Background {
    words: Vec<(String, Uses)>,
    stream: Vec<u32>,
}

impl Background {
    fn read(texts: &[&str]) -> Self {
        let (mut numbers, mut key) = (HashMap::<String, u32>::new(), String::new());
        let mut read = Self { words: vec![Default::default()], stream: vec![0] };
        for text in texts {
            for sentence in split_sentences(text, English::embedded()) {
                let mut is_inside = false;
                tokenize(text, sentence, English::embedded(), |range| {
                    let token = &text[range];
                    write_token_key(token, &mut key);
                    let number = numbers.get(&key).copied().unwrap_or_else(|| {
                        read.words.push((key.clone(), Uses::default()));
                        *numbers.entry(key.clone()).or_insert(read.words.len() as u32 - 1)
                    });
                    let uses = &mut read.words[number as usize].1;
                    uses.all += 1;
                    uses.inside_sentences += u32::from(is_inside);
                    uses.capitalised_inside +=
                        u32::from(is_inside && token.starts_with(char::is_uppercase));
                    is_inside = key != "\"";
                    read.stream.push(number);
                });
                read.stream.push(0);
            }
        }
        read
    }

    fn lexemes(&self) -> Lexicon {
        let mut commonest: Vec<usize> =
            (1..self.words.len()).filter(|&i| self.words[i].1.all >= FEWEST_USES).collect();
        commonest.sort_by_key(|&i| Reverse(self.words[i].1.all));
        commonest.truncate(MOST_WORDS);
        let vectors = self.context_vectors(&commonest);
        let both = cluster(vectors.view(), CLUSTERS - 1);
        let (left, right) = vectors.view().split_at(Axis(1), CONTEXTS);
        let [left, right] = [left, right].map(|side| cluster(side, SIDE_CLUSTERS - 1));

        let lexeme = |(i, &number): (usize, &usize)| {
            let (word, uses) = &self.words[number];
            let share = (f64::from(uses.capitalised_inside) + 0.01)
                / (f64::from(uses.inside_sentences) + 0.5);
            let steps = [0.003, 0.01, 0.03, 0.08, 0.2, 0.4, 0.6, 0.8, 0.9, 0.97];
            let lexeme = Lexeme {
                cluster: both[i] as u16 + 1,
                left_cluster: left[i] as u8 + 1,
                right_cluster: right[i] as u8 + 1,
                capitals: steps.partition_point(|&step| step < share) as u8 + 1,
                ..Lexeme::default()
            };
            (word.clone(), lexeme)
        };
        commonest.iter().enumerate().map(lexeme).collect()
    }

    /// For each word, the square roots of its left and then its right neighbours' shares.
    fn context_vectors(&self, commonest: &[usize]) -> Array2<f32> {
        // Other neighbours are known by their endings, which hint at their class.
        const ENDINGS: [&str; 9] = ["ing", "ed", "ly", "ion", "al", "er", "s", "y", ""];
        let class =
            |word: &str| 1 + ENDINGS.iter().take_while(|ending| !word.ends_with(**ending)).count();
        let mut contexts: Vec<usize> = self.words.iter().map(|(word, _)| class(word)).collect();
        contexts[0] = 0;
        for (&number, context) in commonest.iter().zip(1 + ENDINGS.len()..CONTEXTS) {
            contexts[number] = context;
        }
        let mut rows = vec![None; self.words.len()];
        commonest.iter().enumerate().for_each(|(row, &number)| rows[number] = Some(row));

        let mut vectors = Array2::<f32>::zeros((commonest.len(), 2 * CONTEXTS));
        for window in self.stream.windows(3) {
            if let Some(row) = rows[window[1] as usize] {
                vectors[[row, contexts[window[0] as usize]]] += 1.0;
                vectors[[row, CONTEXTS + contexts[window[2] as usize]]] += 1.0;
            }
        }
        for mut vector in vectors.rows_mut() {
            let total = vector.sum();
            vector.mapv_inplace(|count| (count / total).sqrt());
        }
        vectors
    }
}
