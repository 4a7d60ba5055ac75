//! Finds where a text defines a term itself.

use std::ops::Range;

use edu_dictionary::{Dictionary, PartOfSpeech, Sense};
use edu_lm::{Embeddings, WordVectors};
use edu_text_core::grammar::{Parse, Penn, Relation, Tagged, Upos, inflect};
use edu_text_core::support::{fingerprint, is_one_of};
use edu_text_core::{Passage, lookup_key};
use rustc_hash::FxHashMap;

use crate::difficulty::words_of;
use crate::plain::Plain;
use crate::term::Term;
use crate::wording::without_brackets;

/// A term is defined at one of its first uses, if at all.
const FIRST_USES: usize = 6;
const MOST_WORDS: usize = 26;
/// How alike a loose definition must be to one of the dictionary's.
const LEAST_SIMILARITY: f32 = 0.35;

/// Words that show a remark about a thing, or one that depends on what went before.
const NOT_DEFINING: &str = "important good great bad best worst major serious big popular \
    favorite favourite wonderful beautiful amazing common key vital essential useful only \
    example problem reason answer result also not no another other same such this these those \
    my our your his her i we";

const RELATIVES: &str = "that which who whose where when how";

/// The first uses of each word of a passage.
pub(crate) struct Definitions<'d> {
    passage: Passage<'d>,
    dictionary: &'d Dictionary,
    uses: FxHashMap<u64, Vec<usize>>,
}

impl<'d> Definitions<'d> {
    pub fn new(passage: Passage<'d>, dictionary: &'d Dictionary) -> Self {
        let mut uses = FxHashMap::<u64, Vec<usize>>::default();
        for word in passage.prose_words() {
            let starts = uses.entry(word.entry().fingerprint()).or_default();
            if starts.len() < FIRST_USES {
                starts.push(word.range().start);
            }
        }
        Self { passage, dictionary, uses }
    }

    /// The text's definition of a term, at this use or at one of the first.
    pub fn of(&self, term: &Term<'_>) -> Option<String> {
        if term.is_name {
            return None;
        }
        defined_at(term).or_else(|| {
            let (document, lemma) = (self.passage.document(), term.lemma());
            let mut ranges = Vec::new();
            for form in [inflect(&lemma, Penn::Nns)?, lemma.clone()] {
                let starts = self.uses.get(&fingerprint(form.split(' ').next()?));
                ranges.extend(starts.into_iter().flatten().map(|&start| start..start + form.len()));
            }
            ranges.sort_by_key(|range| range.start);
            (ranges.into_iter())
                .filter_map(|range| Term::around(document, range, self.dictionary))
                .filter(|other| other.lemma() == lemma && other.pos() == term.pos())
                .find_map(|other| defined_at(&other))
        })
    }
}

/// The definition in the term's own sentence.
pub(crate) fn defined_at(term: &Term<'_>) -> Option<String> {
    let tagged = &term.tagged;
    let sentence = tagged.passage().sentence_indices().start;
    // Few sentences have a sign of a definition, and only those are parsed.
    let has = |mut tokens: Range<usize>, signs| tokens.any(|at| is_one_of(tagged.word(at), signs));
    let Range { start, end } = term.tokens;
    let is_signed = has(start.saturating_sub(3)..start, "call called termed as")
        || has(end..end + 2, ", ( — – -- is are means refers");
    if !is_signed || tagged.passage().text().ends_with('?') {
        return None;
    }
    let place = Place { term, tagged, parse: tagged.parse(sentence)? };
    if let Some(clause) = place.before_process() {
        return Some(format!("the process in which {}", place.quote(clause)));
    }
    let stated = place.after_means().or_else(|| place.before_called());
    let is_stated = stated.is_some();
    let tokens = stated.or_else(|| place.in_apposition()).or_else(|| place.after_is())?;
    let text = place.quote(tokens.clone());
    let lemma = term.lemma();
    let is_sound = (1..=MOST_WORDS).contains(&text.split(' ').count())
        && text.matches(['"', '“', '”']).count().is_multiple_of(2)
        && !tokens.clone().any(|at| tagged.lemma(at) == lemma)
        && !words_of(&text)
            .take(4)
            .take_while(|word| !is_one_of(word, RELATIVES))
            .any(|word| is_one_of(&lookup_key(word), NOT_DEFINING))
        && !words_of(&text).any(|word| is_one_of(word, "must should"))
        && (is_stated || place.is_of_its_kind(&tokens, &text));
    is_sound.then_some(text)
}

struct Place<'t> {
    term: &'t Term<'t>,
    tagged: &'t Tagged<'t>,
    parse: Parse<'t>,
}

impl Place<'_> {
    fn is(&self, token: usize, words: &str) -> bool {
        is_one_of(&lookup_key(self.tagged.word(token)), words)
    }

    fn penn(&self, token: usize) -> Option<Penn> {
        self.tagged.tokens().get(token).map(|it| it.penn())
    }

    /// Some tokens on one line, without asides, and without the capital that opens a sentence.
    fn quote(&self, tokens: Range<usize>) -> String {
        let (text, first) = (self.tagged.text_of(tokens.clone()), self.tagged.word(tokens.start));
        let is_name = matches!(self.penn(tokens.start), Some(Penn::Nnp | Penn::Nnps));
        without_brackets(&text.replacen(
            first,
            &if is_name { first.into() } else { first.to_lowercase() },
            1,
        ))
    }

    /// *One plate sinks under another, a process called subduction.*
    fn before_process(&self) -> Option<Range<usize>> {
        let (all, opening) = (self.parse.tokens(), self.opening(""));
        let process = (opening.saturating_sub(5)..opening).rfind(|&at| self.is(at, "process"))?;
        let is_named =
            self.is(opening - 1, "call called termed as") && self.is(self.next(), ". , ;");
        let joint = process
            .checked_sub(2)
            .filter(|&at| self.is(at, ", — – in by through") && self.is(at + 1, "a"))?;
        let end = joint - usize::from(self.is(joint.checked_sub(1)?, ","));
        let start =
            (all.start..end).rfind(|&at| self.is(at, ", ; :")).map_or(all.start, |at| at + 1);
        let has_verb = (start..end).any(|at| self.penn(at).is_some_and(Penn::is_finite));
        let leans = (start..end).any(|at| self.is(at, "it they them this these"));
        let opens_noun = matches!(
            self.tagged.tokens()[start].upos(),
            Upos::Det | Upos::Noun | Upos::Adj | Upos::Num
        );
        (is_named && has_verb && opens_noun && !leans && end - start <= MOST_WORDS)
            .then_some(start..end)
    }

    /// The token after the term and any closing quotation mark.
    fn next(&self) -> usize {
        self.term.tokens.end + usize::from(self.is(self.term.tokens.end, "\" ” ’"))
    }

    /// The token that opens the term, with its article and any quotation mark.
    fn opening(&self, articles: &str) -> usize {
        let mut at = self.term.tokens.start;
        for words in ["\" “ ‘", articles] {
            at -= usize::from(at > 0 && self.is(at - 1, words));
        }
        at
    }

    /// Whether it is a noun with no other word to narrow it.
    fn is_bare_noun(&self) -> bool {
        let narrows = |(child, relation): (usize, Relation)| {
            child < self.term.tokens.start
                && matches!(relation, Relation::Amod | Relation::Compound)
        };
        self.term.pos() == Some(PartOfSpeech::Noun)
            && !self.parse.children(self.term.head).any(narrows)
    }

    /// From a token to the end of its clause.
    fn rest(&self, start: usize) -> Range<usize> {
        let ends = |&at: &usize| {
            let opens_clause = self.is(at + 1, "and but so which while although such as like");
            self.is(at, ". ! ; : — – --")
                || (self.is(at, ",") && opens_clause && !self.is_in_list(at))
        };
        let all = self.parse.tokens();
        start..(start..all.end).find(ends).unwrap_or(all.end).max(start)
    }

    /// Whether a comma is the last of a list.
    fn is_in_list(&self, comma: usize) -> bool {
        self.is(comma + 1, "and") && (comma.saturating_sub(4)..comma).any(|at| self.is(at, ","))
    }

    /// *Nocturnal means active at night.*
    fn after_means(&self) -> Option<Range<usize>> {
        let (mut at, opening) = (self.next(), self.opening("a an term word"));
        let is_aside = self.is(at, ",") && self.is(at + 1, "which");
        at += 2 * usize::from(is_aside);
        let is_named = self.is(opening, "term word \" “ ‘");
        let length = if self.is(at, "refers") && self.is(at + 1, "to") {
            // "The author refers to a storm" is about the author.
            (is_named || !self.is(opening, "the")).then_some(2)?
        } else if self.is(at, "is are") && self.is(at + 1, "defined") && self.is(at + 2, "as") {
            3
        } else {
            // "Drought means hunger" is no definition.
            let is_noun = self.term.pos() == Some(PartOfSpeech::Noun);
            let is_clause = self.is(at + 1, "that it they we you he she there the");
            let defines = is_named || !is_noun || self.is(at + 1, "to");
            (self.is(at, "means") && !is_clause && defines).then_some(1)?
        };
        let mut rest = self.rest(at + length);
        if self.is(rest.start, "\" “") {
            rest = rest.start + 1
                ..rest.clone().skip(1).find(|&at| self.is(at, "\" ” ,")).unwrap_or(rest.end);
        }
        (is_named || is_aside || opening == self.parse.tokens().start).then_some(rest)
    }

    /// *Animals that eat only plants are called herbivores.*
    fn before_called(&self) -> Option<Range<usize>> {
        let mut at = self.opening("a an the").checked_sub(1)?;
        if self.is(at, "as") && at > 0 && self.is(at - 1, "known") {
            at -= 1;
        } else if !self.is(at, "called termed") {
            return None;
        }
        let is_whole = self
            .tagged
            .tokens()
            .get(self.next())
            .is_none_or(|it| !matches!(it.upos(), Upos::Noun | Upos::Propn));
        let phrase = if self.is(at.checked_sub(1)?, "is are") {
            let whole = self.parse.tokens().start..at - 1;
            // The parser can end a subject early, at a participle that it takes for a verb.
            if self.is(whole.start, "this these") && whole.len() <= 4 {
                whole
            } else {
                self.parse.subtree(self.parse.child(at, Relation::Nsubj)?)
            }
        } else {
            let head = self.parse.dependency(at).filter(|it| it.relation == Relation::Acl)?.head?;
            let mut start = self.parse.subtree(head).start;
            let is_outside = |at: usize| {
                self.parse.dependency(at).is_some_and(|it| {
                    it.head == Some(head)
                        && matches!(it.relation, Relation::Case | Relation::Cc | Relation::Punct)
                })
            };
            while start < head && is_outside(start) {
                start += 1;
            }
            let is_predicate = self.parse.child(head, Relation::Cop).is_some();
            (!is_predicate).then_some(start..at)?
        };
        let phrase = phrase.start..phrase.end.min(at);
        let phrase =
            phrase.start..phrase.end - usize::from(self.is(phrase.end.checked_sub(1)?, ", ("));
        // Things that are called *dormant* are not what the adjective means.
        let is_adjective = !self.term.senses.is_empty()
            && self.term.senses.iter().all(|it| it.pos() != PartOfSpeech::Noun);
        // "This melted rock" says enough without its first word, and "this process" does not.
        let points = self.is(phrase.start, "this these");
        let phrase = phrase.start + usize::from(points)..phrase.end;
        let is_enough = match self.content_words(&phrase) {
            0 | 1 => false,
            2 => {
                points
                    && !self.is(phrase.end - 1, "process kind type")
                    && self.is_of_its_kind(&phrase, self.tagged.text_of(phrase.clone()))
            }
            _ => true,
        };
        (is_whole && !is_adjective && is_enough).then_some(phrase)
    }

    /// *Kelp, a giant seaweed, grows fast*, or the same with *or*, brackets or dashes.
    fn in_apposition(&self) -> Option<Range<usize>> {
        let mark = self.next();
        let skipped = match () {
            () if self.is(mark + 1, "which") && self.is(mark + 2, "is are") => 2,
            () => usize::from(self.is(mark + 1, "or")),
        };
        let start = mark + 1 + skipped;
        let closers = match self.tagged.word(mark) {
            "(" => ")",
            "—" | "–" | "--" => "— – -- .",
            "," => ", . ; :",
            _ => return None,
        };
        let mut end = (start..self.parse.tokens().end).find(|&at| self.is(at, closers))?;
        // A comma between adjectives closes nothing.
        while self.is(end, ",") && self.penn(end - 1) == Some(Penn::Jj) {
            end = (end + 1..self.parse.tokens().end).find(|&at| self.is(at, closers))?;
        }
        let is_apposed = self
            .parse
            .child(self.term.head, Relation::Appos)
            .is_some_and(|it| (start..end).contains(&it));
        let is_listed = self.is(end, ",") && self.is(end + 1, "and or a an") && !is_apposed
            || (self.opening("a an the").checked_sub(1))
                .is_some_and(|at| self.is(at, ",") && !is_apposed);
        let is_marked = !self.is(mark, ",")
            || skipped > 0
            || is_apposed
            || self.is(start, "a an")
            || self.is(start + 1, RELATIVES);
        // The tagger can take the *melted* of "melted rock" for a verb.
        let is_participle = self.penn(start) == Some(Penn::Vbn)
            || (skipped == 1 && self.penn(start) == Some(Penn::Vbd));
        let opens_noun = (is_participle && (skipped == 1 || !self.is(mark, ",")))
            || matches!(
                self.tagged.tokens().get(start)?.upos(),
                Upos::Det | Upos::Adj | Upos::Noun
            );
        let has_clause = (start + 1..end)
            .take_while(|&at| !self.is(at, RELATIVES))
            .any(|at| self.penn(at).is_some_and(Penn::is_finite));
        (self.is_bare_noun() && is_marked && opens_noun && !is_listed && !has_clause)
            .then_some(start..end)
    }

    /// *A glacier is a river of ice.*
    fn after_is(&self) -> Option<Range<usize>> {
        let (verb, opening) = (self.next(), self.opening("a an the"));
        let opens = opening == self.parse.tokens().start || self.is(opening - 1, ",");
        let predicate =
            self.parse.dependency(verb).filter(|it| it.relation == Relation::Cop)?.head?;
        let rest = self.rest(verb + 1);
        let is_noun = self.tagged.tokens()[predicate].upos() == Upos::Noun
            && self.parse.child(predicate, Relation::Case).is_none();
        // "The glacier is a long walk away" is about one glacier.
        let is_general = !self.is(opening, "the") || self.is(verb + 1, "the");
        (opens
            && self.is(verb, "is are")
            && is_noun
            && is_general
            && self.content_words(&rest) >= 2)
            .then_some(rest)
    }

    fn content_words(&self, tokens: &Range<usize>) -> usize {
        tokens.clone().filter(|&at| self.tagged.tokens()[at].upos().is_content()).count()
    }

    /// Whether the words say what the dictionary says of the term, as far as that knows it.
    fn is_of_its_kind(&self, tokens: &Range<usize>, text: &str) -> bool {
        let is_alike = |sense: &Sense<'_>| {
            let mut known = vec![sense.definition()];
            known.extend(Plain::of(*sense).map(|it| it.definition.to_owned()));
            known.extend(sense.synonyms());
            let similarity =
                |it: &String| WordVectors::english().similarity(it, text).unwrap_or(0.0);
            known.iter().any(|it| similarity(it) >= LEAST_SIMILARITY)
        };
        let senses = &self.term.senses;
        if senses.is_empty() {
            self.content_words(tokens) >= 2
        } else {
            senses.iter().any(is_alike)
        }
    }
}
