//! A candidate title, before it is written out.

use std::ops::Range;

use edu_text_core::Word;
use edu_text_core::grammar::Relation;
use edu_text_core::support::overlapping;

use crate::tagged_prose::{TaggedProse, is_content};

/// The chance that a person's title has a word that we add, such as *and*.
const ADDED: f32 = 0.25;

/// The shape of a title. The order is part of the ranker's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// *The return of the otters*
    Noun,
    /// *Lima, the capital of Peru*
    Described,
    /// *Ana and the kite*
    Pair,
    /// *Life in a salt marsh*
    Placed,
    /// *Baking bread*
    Action,
    /// *Why leaves fall*
    Explanation,
    /// *Wash your hands*
    Command,
    /// *Otters eat urchins*
    Sentence,
    /// *What is a glacier?*
    Definition,
    /// *What to do if the alarm rings*
    Advice,
    /// *Ana's kite*
    Owned,
    /// *Welcome to the zoo*
    Line,
    /// *Igneous rock and sedimentary rock*
    Parallel,
    /// *Lost in the snow*
    State,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    /// Bytes of the text.
    Text(Range<usize>),
    /// A word of the text in another form.
    Inflected(Range<usize>, String),
    Added(&'static str),
}

/// A title that a section could have.
#[derive(Clone, Debug)]
pub struct Draft {
    pub form: Form,
    pub sentence: usize,
    /// Its words, by their places in the prose.
    pub words: Vec<usize>,
    /// The word that heads it, or the phrase that it ends in.
    pub head: Option<usize>,
    /// What that word is to its sentence.
    pub relation: Option<Relation>,
    /// Whether its sentence has someone's speech.
    pub is_spoken: bool,
    /// How many words it has besides.
    pub added: usize,
    /// Whether the text denies it, or its sentence may be misread. It is then a last resort.
    pub is_doubtful: bool,
    /// Whether the text goes on to narrow it with a phrase or a clause.
    pub is_narrowed: bool,
    /// Whether it needs the judge to vouch for it.
    pub is_proposal: bool,
    pub(super) parts: Vec<Part>,
    /// A compression comes ready written.
    pub(super) written: Option<String>,
}

impl Draft {
    pub(super) fn new(
        prose: &TaggedProse<'_>,
        sentence: usize,
        form: Form,
        parts: Vec<Part>,
    ) -> Self {
        let (mut words, mut added) = (Vec::with_capacity(8), 0);
        let own = prose.words_in(sentence);
        for part in &parts {
            match part {
                Part::Text(bytes) | Part::Inflected(bytes, _) => {
                    let is_own = prose.words()[own.start].range().start <= bytes.start;
                    let from = if is_own { own.start } else { 0 };
                    let found =
                        overlapping(&prose.words()[from..own.end], bytes.clone(), Word::range);
                    words.extend(found.map(|word| from + word));
                }
                Part::Added(text) => {
                    added +=
                        text.split(' ').filter(|word| !matches!(*word, "," | "?" | "'s")).count()
                }
            }
        }
        words.dedup();
        let (is_doubtful, is_narrowed) = (false, false);
        Self {
            form,
            sentence,
            words,
            head: None,
            relation: None,
            is_spoken: false,
            added,
            is_doubtful,
            is_narrowed,
            is_proposal: false,
            parts,
            written: None,
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() + self.added
    }

    pub fn content<'a>(&'a self, prose: &'a TaggedProse<'_>) -> impl Iterator<Item = usize> + 'a {
        self.words.iter().copied().filter(|&word| is_content(&prose.words()[word]))
    }

    pub(super) fn repeats_itself(&self, prose: &TaggedProse<'_>) -> bool {
        let stems = || self.content(prose).map(|word| prose.stems.of_word[word]);
        stems().enumerate().any(|(nth, stem)| stems().take(nth).any(|it| it == stem))
    }

    /// Whether it leaves out a ", but" of its sentence, or is a sentence that *But* follows.
    pub fn is_conceded(&self, prose: &TaggedProse<'_>) -> bool {
        let end = prose.words_in(self.sentence).end;
        let mut rest = self.words.last().map_or(end, |last| last + 1)..end;
        let is_turn = |word: usize| {
            prose.spelling(word).is(["but", "yet"]) && prose.marks_after(word - 1) == ","
        };
        rest.any(is_turn) && self.relation != Some(Relation::Nsubj)
            || self.form == Form::Sentence && prose.spelling(end).is(["But", "However", "Yet"])
    }

    /// Its expected F1 against a title of `usual` words, given the chance that such a title has
    /// each word of the prose. A stem counts once.
    pub fn expected_f1(&self, prose: &TaggedProse<'_>, chances: &[f32], usual: f32) -> f32 {
        let stems = &prose.stems.of_word;
        let is_new = |&(nth, &word): &(usize, &usize)| {
            self.words[..nth].iter().all(|&before| stems[before] != stems[word])
        };
        let shared = self.words.iter().enumerate().filter(is_new).map(|(_, &word)| chances[word]);
        2.0 * (shared.sum::<f32>() + ADDED * self.added.min(1) as f32) / (self.len() as f32 + usual)
    }
}
