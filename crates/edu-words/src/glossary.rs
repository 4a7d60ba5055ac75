//! Chooses the words of a text that a reader should learn.

use std::ops::Range;

use edu_dictionary::PartOfSpeech;
use edu_text_core::{Document, Passage, Word, WordFlags, WordKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::difficulty::Reader;
use crate::in_text::{Definitions, defined_at};
use crate::meaning::meanings;
use crate::plain::{Plain, may_hide_a_meaning};
use crate::senses::{TERMS_AT_ONCE, cue_strength};
use crate::term::Term;
use crate::{Error, Meaning, Options};

/// How many uses of each form are looked at.
const FIRST_USES: usize = 4;
/// A word is worth learning from this many years below the reader's age, as some will not know it.
const MARGIN: f32 = 1.0;
/// Years taken off that for a term which the text troubles to define.
const DEFINED_YEARS: f32 = 3.0;
/// Years added for a set phrase, which is harder than its words.
const PHRASE_YEARS: f32 = 2.0;
/// The age at which a subject's own sense of an everyday word is learned.
const TECHNICAL_AGE: f32 = 12.0;

/// Up to `count` words and set phrases to learn from a text, with their meanings, in its order.
///
/// ```
/// let text = "The map has a legend that explains each symbol. We camped beside a small glacier.";
/// let terms: Vec<_> = edu_words::glossary(text, 5)?.into_iter().map(|it| it.term).collect();
/// assert!(terms.contains(&"legend".into()) && !terms.contains(&"map".into()));
/// # Ok::<(), edu_words::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
pub fn glossary(text: &str, count: usize) -> Result<Vec<Meaning>, Error> {
    glossary_in(&Document::new(text)?, count, &Options::default())
}

/// [`glossary`], for a passage and a reader. It has hard words, terms that the text defines, and
/// everyday words in a technical sense, but only those with a sure and plain meaning.
///
/// # Errors
///
/// If an option is out of range, the passage has no English prose, or a model fails.
pub fn glossary_in<'d>(
    passage: impl Into<Passage<'d>>,
    count: usize,
    options: &Options<'_>,
) -> Result<Vec<Meaning>, Error> {
    let passage = passage.into();
    passage.check_language()?;
    explain(passage, candidates(passage, options), count, options)
}

/// The everyday words that a passage uses in a subject's own sense, such as the *scale* of a map.
///
/// # Errors
///
/// If an option is out of range, the passage has no English prose, or a model fails.
pub fn technical_words_in<'d>(
    passage: impl Into<Passage<'d>>,
    options: &Options<'_>,
) -> Result<Vec<Meaning>, Error> {
    let passage = passage.into();
    let mut candidates = candidates(passage, &Options { grade: Some(0.0), cefr: None, ..*options });
    candidates.retain(|it| it.is_cued);
    let mut found = explain(passage, candidates, usize::MAX, options)?;
    found.retain(|it| it.is_technical);
    Ok(found)
}

/// Every use in a passage's prose of a word that the reader is unlikely to know, but for names.
///
/// # Errors
///
/// If an option is out of range, or the passage has no English prose.
pub fn hard_words_in<'d>(
    passage: impl Into<Passage<'d>>,
    options: &Options<'_>,
) -> Result<Vec<Range<usize>>, Error> {
    let passage = passage.into();
    options.check()?;
    passage.check_language()?;
    let document = passage.document();
    let reader = Reader::new(document.language().vocabulary(), options);
    let ranges = passage.prose_words().filter(|word| is_ordinary(word)).map(Word::range);
    Ok(ranges
        .filter(|it| reader.age_of(&document.text()[it.clone()]) > reader.age_or_usual())
        .collect())
}

fn is_ordinary(word: &Word) -> bool {
    word.kind() == WordKind::Letters
        && word.characters() > 2
        && !word.is_name()
        && !word.entry().is(WordFlags::FUNCTION)
}

/// A term that may be worth learning, at one of its uses.
struct Candidate {
    range: Range<usize>,
    worth: f32,
    /// If not, only a technical sense makes it worth learning.
    is_hard: bool,
    /// Whether words near it point to a technical sense.
    is_cued: bool,
}

/// The best use of each term, the worthiest first.
fn candidates(passage: Passage<'_>, options: &Options<'_>) -> Vec<Candidate> {
    let document = passage.document();
    let reader = Reader::new(document.language().vocabulary(), options);
    let mut forms = FxHashMap::<u64, usize>::default();
    let mut terms = FxHashMap::<String, (Candidate, FxHashSet<usize>)>::default();
    let may_be_worthy = |word: &&Word| {
        let is_hard =
            || reader.age_of_entry(word.entry()) > reader.age_or_usual() - MARGIN - DEFINED_YEARS;
        is_ordinary(word) && (is_hard() || may_hide_a_meaning(word.entry()))
    };
    for word in passage.prose_words().filter(may_be_worthy) {
        let seen = forms.entry(word.entry().fingerprint()).or_default();
        *seen += 1;
        if *seen > FIRST_USES {
            continue;
        }
        let Some(term) = Term::around(document, word.range(), options.dictionary) else { continue };
        let Some(candidate) = judge(&term, reader).filter(|_| !term.is_name) else { continue };
        let range = candidate.range.clone();
        let (best, uses) = (terms.entry(term.lemma())).or_insert_with(|| {
            (Candidate { range: range.clone(), ..candidate }, FxHashSet::default())
        });
        uses.insert(range.start);
        if candidate.worth > best.worth {
            *best = candidate;
        }
    }
    let with_uses = |(it, uses): (Candidate, FxHashSet<usize>)| Candidate {
        worth: it.worth + (uses.len() as f32).ln(),
        ..it
    };
    let mut candidates = Vec::from_iter(terms.into_values().map(with_uses));
    candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth).then(a.range.start.cmp(&b.range.start)));
    candidates
}

fn judge(term: &Term<'_>, reader: Reader<'_>) -> Option<Candidate> {
    let plain = Vec::from_iter(term.senses.iter().filter_map(|&sense| Plain::of(sense)));
    let is_cued = plain.iter().any(|it| cue_strength(it, term) > 0.0);
    let is_idiom = term.text().contains(char::is_whitespace) && !plain.is_empty();
    let age = match term.senses.first().filter(|_| term.is_split) {
        Some(sense) => reader.age_of(&sense.lemma()),
        None => reader.age_of(&term.lemma()).min(reader.age_of(term.text())),
    };
    let years = |age: f32| age - reader.age_or_usual() + MARGIN;
    let own = years(match term.pos() {
        _ if !is_idiom => age,
        // Native speakers pick up phrasal verbs early.
        Some(PartOfSpeech::Verb) if !reader.is_learner => age + PHRASE_YEARS,
        _ => (age + PHRASE_YEARS).max(TECHNICAL_AGE - 1.0),
    });
    let is_defined = own > -DEFINED_YEARS && defined_at(term).is_some();
    let over = if is_cued { own.max(years(TECHNICAL_AGE)) } else { own };
    (over > 0.0 || is_defined).then(|| Candidate {
        range: term.range(),
        worth: over.clamp(0.0, 4.0) / 2.0 + f32::from(is_defined) * 1.5 + f32::from(is_cued) * 0.5,
        is_hard: own > 0.0 || is_defined,
        is_cued,
    })
}

/// The first `count` candidates that have a sure and plain meaning, in the order of the text.
fn explain(
    passage: Passage<'_>,
    candidates: Vec<Candidate>,
    count: usize,
    options: &Options<'_>,
) -> Result<Vec<Meaning>, Error> {
    options.check()?;
    let least = options.min_confidence.unwrap_or(Options::GLOSSARY_CONFIDENCE);
    let definitions = Definitions::new(passage, options.dictionary);
    let (mut found, mut rest, mut seen) = (Vec::new(), candidates.as_slice(), FxHashSet::default());
    while found.len() < count && !rest.is_empty() {
        let wanted = (count - found.len()).min(TERMS_AT_ONCE).min(rest.len());
        let with_term = |it: &'_ Candidate| {
            Some((
                Term::around(passage.document(), it.range.clone(), options.dictionary)?,
                it.is_hard,
            ))
        };
        let terms =
            Vec::from_iter(rest.split_off(..wanted).into_iter().flatten().filter_map(with_term));
        let meanings =
            meanings(&Vec::from_iter(terms.iter().map(|it| &it.0)), &definitions, options)?;
        found.extend(meanings.into_iter().zip(&terms).filter_map(|(meaning, &(_, is_hard))| {
            meaning.filter(|it| {
                (is_hard || it.is_technical)
                    && it.is_plain
                    && it.confidence >= least
                    && seen.insert(it.term.clone())
            })
        }));
    }
    found.sort_by_key(|it| it.range.start);
    Ok(found)
}
