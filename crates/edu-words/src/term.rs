//! Finds the word or set phrase at a range, and the senses that it could have.

use std::ops::Range;

use edu_dictionary::{Dictionary, PartOfSpeech, Sense};
use edu_lm::Gap;
use edu_text_core::grammar::{Penn, Relation, Tagged, Upos};
use edu_text_core::support::is_one_of;
use edu_text_core::{Document, Passage, Word, WordFlags, WordKind, lookup_key};

use crate::plain::Plain;

/// The most tokens in a set phrase, hyphens included.
const LONGEST_PHRASE: usize = 5;
/// A longer range is no term.
const MOST_BYTES: usize = 100;

/// The topics in which a compound noun is seldom just the sum of its words.
const TOPICS_OF_TERMS: &str = "noun.animal noun.body noun.food noun.object noun.phenomenon \
    noun.plant noun.process noun.state noun.substance";

/// Phrases that the dictionary lacks, and whose nouns have none of their own senses there.
const PREPOSITIONS: [&str; 8] = [
    "in spite of",
    "by virtue of",
    "in lieu of",
    "by dint of",
    "in terms of",
    "by means of",
    "in light of",
    "in order to",
];

/// A word or set phrase in its sentence.
pub(crate) struct Term<'d> {
    /// Its sentence.
    pub tagged: Tagged<'d>,
    pub tokens: Range<usize>,
    /// The token that gives it its class and form.
    pub head: usize,
    pub is_name: bool,
    /// Whether other words stand inside it, as in *gave it up*.
    pub is_split: bool,
    pub senses: Vec<Sense<'d>>,
}

impl<'d> Term<'d> {
    /// The term at `range`, or the set phrase of which that is part.
    pub fn around(
        document: &'d Document<'d>,
        range: Range<usize>,
        dictionary: &'d Dictionary,
    ) -> Option<Self> {
        let mut term = Self::at(document, range, dictionary)?;
        let with_neighbours =
            term.tagged.text_of(term.tokens.start.saturating_sub(1)..term.tokens.end + 1);
        if PREPOSITIONS.iter().any(|it| it.eq_ignore_ascii_case(with_neighbours)) {
            return None;
        }
        if let Some((tokens, senses)) = term.set_phrase(dictionary) {
            term.head = head_of(&term.tagged, &tokens);
            (term.tokens, term.senses) = (tokens, senses);
        } else if let Some((particle, senses)) = term.split_verb(dictionary) {
            (term.tokens.end, term.senses, term.is_split) = (particle + 1, senses, true);
        }
        Some(term)
    }

    /// The words at `range`, without the marks around them or a possessive ending.
    pub fn at(
        document: &'d Document<'d>,
        range: Range<usize>,
        dictionary: &'d Dictionary,
    ) -> Option<Self> {
        let words = &document.words()[document.words_in(range.clone())];
        let is_read = |kind| matches!(kind, WordKind::Letters | WordKind::Number);
        if range.is_empty() || !words.iter().all(|word| is_read(word.kind())) {
            return None;
        }
        let sentence = document.sentence_at(words.first()?.range().start)?;
        let tagged = Passage::new(document, sentence..sentence + 1).tag();
        let is_word = |&at: &usize| {
            tagged.word(at).contains(char::is_alphanumeric)
                && tagged.tokens()[at].penn() != Penn::Pos
        };
        let all = tagged.tokens_in(range.clone());
        let tokens = all.clone().find(is_word)?..all.clone().rfind(is_word)? + 1;
        if range.len().max(tagged.text_of(tokens.clone()).len()) > MOST_BYTES {
            return None;
        }
        let head = head_of(&tagged, &tokens);
        let mut senses = dictionary.senses(tagged.text_of(tokens.clone()), None);
        if senses.is_empty() {
            // *'s* is a form of *be*, and *per cent* a spelling of *percent*.
            let other = match tagged.tokens()[head].upos() {
                Upos::Aux => tagged.lemma(head).into_owned(),
                _ => tagged.text_of(tokens.clone()).replacen(' ', "", 1),
            };
            senses = dictionary.senses(&other, class_of(&tagged, head));
            senses.retain(|sense| tokens.len() == 1 || sense.pos() == PartOfSpeech::Noun);
        }
        let is_closed = |upos| matches!(upos, Upos::Adp | Upos::Cconj | Upos::Sconj);
        let is_name = words.iter().any(|word| word.is_name());
        if is_name && tokens.len() == 1 && !is_title(&tagged, head, words) {
            senses.retain(|sense| sense.lemma().starts_with(char::is_uppercase));
        } else if let [word] = words
            && tokens.len() == 1
            && (word.entry().is(WordFlags::FUNCTION) || is_closed(tagged.tokens()[head].upos()))
        {
            // *In* is not an inch, nor *can* a tin.
            let class = class_of(&tagged, head);
            senses.retain(|sense| Some(sense.pos()) == class);
        }
        Some(Self { tagged, tokens, head, is_name, is_split: false, senses })
    }

    pub fn document(&self) -> &'d Document<'d> {
        self.tagged.document()
    }

    pub fn range(&self) -> Range<usize> {
        self.tagged.bytes_of(self.tokens.clone())
    }

    pub fn text(&self) -> &'d str {
        self.tagged.text_of(self.tokens.clone())
    }

    pub fn penn(&self) -> Penn {
        self.tagged.tokens()[self.head].penn()
    }

    /// Its class, by the tagger.
    pub fn pos(&self) -> Option<PartOfSpeech> {
        class_of(&self.tagged, self.head)
    }

    /// Its dictionary form, by the tagger.
    pub fn lemma(&self) -> String {
        let (range, head) = (self.range(), self.tagged.tokens()[self.head].range());
        let text = self.document().text();
        let [before, after] = [range.start..head.start, head.end..range.end].map(|it| &text[it]);
        lookup_key(&[before, &self.tagged.lemma(self.head), after].concat()).into_owned()
    }

    /// The longest set phrase that holds it.
    fn set_phrase(&self, dictionary: &'d Dictionary) -> Option<(Range<usize>, Vec<Sense<'d>>)> {
        let Range { start, end } = self.tokens;
        let spans = (self.tokens.len() + 1..=LONGEST_PHRASE).rev().flat_map(|length| {
            (end.saturating_sub(length)..=start).map(move |first| first..first + length)
        });
        spans.filter(|span| span.end <= self.tagged.tokens().len()).find_map(|span| {
            let text = self.tagged.text_of(span.clone());
            let is_whole =
                text.starts_with(char::is_alphabetic) && text.ends_with(char::is_alphabetic);
            let mut senses = if is_whole { dictionary.senses(text, None) } else { Vec::new() };
            senses.retain(|&sense| self.is_set(&span, sense));
            (!senses.is_empty()).then_some((span, senses))
        })
    }

    /// Whether words that spell a phrase of the dictionary are used as one here.
    fn is_set(&self, span: &Range<usize>, sense: Sense<'_>) -> bool {
        let (all, text) = (self.tagged.tokens(), self.tagged.text_of(span.clone()));
        let (first, last) = (all[span.start], all[span.end - 1]);
        let is_noun = |upos| matches!(upos, Upos::Noun | Upos::Propn);
        let has_capitals = |text: &str| text.contains(char::is_uppercase);
        if has_capitals(&sense.lemma()) && !has_capitals(text) {
            return false;
        }
        let is_listed = Plain::of(sense).is_some();
        !text.contains(char::is_whitespace)
            || match sense.pos() {
                PartOfSpeech::Noun => {
                    // A *stone wall* is only a wall of stone, but a *sea horse* is no horse.
                    let is_term = sense.count() > 0
                        || has_capitals(&sense.lemma())
                        || is_one_of(sense.synset().topic(), TOPICS_OF_TERMS);
                    let is_compound = is_noun(first.upos()) || first.upos() == Upos::Adj;
                    is_noun(last.upos()) && (is_listed || (is_term && is_compound))
                }
                PartOfSpeech::Verb => {
                    first.upos() == Upos::Verb && (is_listed || last.penn() == Penn::Rp)
                }
                _ => is_listed,
            }
    }

    /// The particle of a phrasal verb that its object splits.
    fn split_verb(&self, dictionary: &'d Dictionary) -> Option<(usize, Vec<Sense<'d>>)> {
        let tokens = self.tagged.tokens();
        let near = self.head + 2..tokens.len().min(self.head + LONGEST_PHRASE);
        let particle = near.into_iter().find(|&at| tokens[at].penn() == Penn::Rp)?;
        let parse = self.tagged.parse(self.tagged.passage().sentence_indices().start)?;
        let phrase = format!("{} {}", self.text(), self.tagged.word(particle));
        let senses = dictionary.senses(&phrase, Some(PartOfSpeech::Verb));
        (parse.child(self.head, Relation::Compound) == Some(particle) && !senses.is_empty())
            .then_some((particle, senses))
    }
}

/// Rejects a range that is not whole words of the text, or whole parts such as those of *doesn't*.
pub(crate) fn check_ranges(
    document: &Document<'_>,
    ranges: &[Range<usize>],
) -> Result<(), edu_lm::Error> {
    let gap = |range: &Range<usize>| {
        let gap = Gap::new(range.clone());
        let is_tokens = || {
            let tagged = Passage::covering(document, range.clone()).tag();
            tagged.bytes_of(tagged.tokens_in(range.clone())) == *range
        };
        let is_whole = Gap::check_all(document.text(), std::slice::from_ref(&gap)).is_ok();
        if is_whole || (!range.is_empty() && is_tokens()) { Gap::default() } else { gap }
    };
    Gap::check_all(document.text(), &Vec::from_iter(ranges.iter().map(gap)))
}

/// Whether a capital only marks an ordinary noun as a title: *the Government*, *Table 3*.
fn is_title(tagged: &Tagged<'_>, token: usize, words: &[Word]) -> bool {
    let upos = |at: usize| tagged.tokens().get(at).map(|it| it.upos());
    let (before, after) = (upos(token.wrapping_sub(1)), upos(token + 1));
    let is_ordinary = words.iter().all(|word| !word.entry().is(WordFlags::NAME));
    is_ordinary
        && (after == Some(Upos::Num) || (before == Some(Upos::Det) && after != Some(Upos::Propn)))
}

/// A verb that opens a phrase, or else its last word before any preposition.
fn head_of(tagged: &Tagged<'_>, tokens: &Range<usize>) -> usize {
    let upos = |at: usize| tagged.tokens()[at].upos();
    let is_spaced = tagged.text_of(tokens.clone()).contains(char::is_whitespace);
    if is_spaced && upos(tokens.start) == Upos::Verb {
        return tokens.start;
    }
    let preposition = tokens.clone().skip(1).find(|&at| is_spaced && upos(at) == Upos::Adp);
    preposition.unwrap_or(tokens.end) - 1
}

fn class_of(tagged: &Tagged<'_>, token: usize) -> Option<PartOfSpeech> {
    let token = tagged.tokens()[token];
    match (token.upos(), token.penn()) {
        (_, Penn::Md) => None,
        (Upos::Noun | Upos::Propn, _) => Some(PartOfSpeech::Noun),
        (Upos::Verb | Upos::Aux, _) => Some(PartOfSpeech::Verb),
        (Upos::Adj | Upos::Num | Upos::Det, _) => Some(PartOfSpeech::Adjective),
        (Upos::Adv, _) | (_, Penn::Rb | Penn::Rp) => Some(PartOfSpeech::Adverb),
        _ => None,
    }
}
