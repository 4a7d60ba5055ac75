//! Lexical simplification: simpler words that can stand in a word's place.

mod candidates;
mod features;
mod fit;
mod model;
mod preposition;
#[cfg(feature = "train")]
mod training;

use std::ops::Range;

use edu_dictionary::Dictionary;
use edu_text_core::support::serde_struct;
use edu_text_core::{Document, Passage, is_sensitive};
pub use model::SubstituteModel;
#[cfg(feature = "train")]
pub use training::SubstituteTrainer;

use crate::difficulty::Reader;
use crate::senses::TERMS_AT_ONCE;
use crate::term::{Term, check_ranges};
use crate::{Error, Options};
use candidates::Candidate;

const MOST: usize = 3;
/// The share of the least confidence that a second or third word needs.
const RUNNER_UP: f32 = 0.5;
/// How many years sooner a word must be learned, to be called simpler.
const EASIER_BY: f32 = 0.25;
/// A word that is commoner by this much Zipf is simpler even if it is learned about as late.
const COMMONER_BY: f32 = 0.5;
/// How many years above the reader's age a simpler word may be.
const STRETCH: f32 = 1.0;

/// A simpler word, and the edit that puts it in the text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Substitute {
    /// The word or short phrase, inflected to fit, in lower case.
    pub word: String,
    /// The bytes to replace: the hard word's, with an *a* or *an* that must change.
    pub range: Range<usize>,
    /// What to put there, with capitals as the text has them.
    pub replacement: String,
    /// The estimated chance that people would offer it as keeping the meaning.
    pub confidence: f32,
}

serde_struct!(Substitute { word, range: Range { start, end }, replacement, confidence });

/// Up to three simpler words for the one at some bytes of a text, best first. A name has none,
/// and nor has a word for which nothing simpler fits.
///
/// ```
/// let mut text = String::from("It was an enormous dog.");
/// let best = &edu_words::simpler(&text, 10..18)?[0];
/// text.replace_range(best.range.clone(), &best.replacement);
/// assert_eq!(text, "It was a huge dog.");
/// # Ok::<(), edu_words::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, or the range is not whole words of it.
pub fn simpler(text: &str, range: Range<usize>) -> Result<Vec<Substitute>, Error> {
    Ok(simpler_in(&Document::new(text)?, &[range], &Options::default())?.pop().unwrap_or_default())
}

/// [`simpler`], for each of some ranges of a document, and for a reader.
///
/// # Errors
///
/// If an option is out of range, a range is not whole words of the document, or a model fails.
pub fn simpler_in<'d>(
    passage: impl Into<Passage<'d>>,
    ranges: &[Range<usize>],
    options: &Options<'_>,
) -> Result<Vec<Vec<Substitute>>, Error> {
    let passage = passage.into();
    options.check()?;
    check_ranges(passage.document(), ranges)?;
    let mut found = Vec::new();
    for ranges in ranges.chunks(TERMS_AT_ONCE) {
        let term =
            |it: &Range<usize>| replaceable(passage.document(), it.clone(), options.dictionary);
        let terms = Vec::from_iter(ranges.iter().map(term));
        let known = Vec::from_iter(terms.iter().flatten());
        let mut chances = options.senses.weigh(&known, options.encoder)?.into_iter();
        for term in &terms {
            found.push(match term {
                Some(term) => best(term, &chances.next().unwrap_or_default(), options)?,
                None => Vec::new(),
            });
        }
    }
    Ok(found)
}

/// The term at a range, unless it is a name or cannot be taken out of its phrase.
fn replaceable<'d>(
    document: &'d Document<'d>,
    range: Range<usize>,
    dictionary: &'d Dictionary,
) -> Option<Term<'d>> {
    let term = Term::around(document, range, dictionary)?;
    let (range, words) = (term.range(), document.words_in(term.range()));
    let is_part_of_word = document.words().get(words.start)?.range().start < range.start
        || document.text()[range.end..]
            .starts_with(|c: char| c.is_alphabetic() || matches!(c, '-' | '‐'));
    (!term.is_name && !term.is_split && !is_part_of_word && !term.senses.is_empty()).then_some(term)
}

fn best(term: &Term<'_>, chances: &[f32], options: &Options<'_>) -> Result<Vec<Substitute>, Error> {
    let reader = Reader::new(term.document().language().vocabulary(), options);
    let (own_age, own_zipf) = (reader.age_of(&term.lemma()), reader.zipf_of(&term.lemma()));
    let is_simpler = |it: &Candidate| {
        let age = reader.age_of(&it.lemma);
        // The ages are those of a word's commonest sense, and a listed word was judged in this one.
        let is_favoured = it.listed > 0.3 || reader.zipf_of(&it.lemma) >= own_zipf + COMMONER_BY;
        let is_easier = age <= own_age + if is_favoured { 1.0 } else { -EASIER_BY };
        is_easier && reader.age.is_none_or(|known| age <= known + STRETCH)
    };
    let is_proper = |it: &Candidate| !is_sensitive(&it.word) || is_sensitive(term.text());
    let mut candidates = candidates::related(term, chances, options.dictionary);
    candidates.retain(|it| {
        is_simpler(it) && is_proper(it) && edu_text_core::is_fit_for_children(&it.word)
    });

    preposition::keep_those_that_take_it(term, &mut candidates)?;

    let least = options.min_confidence.unwrap_or(Options::SUBSTITUTE_CONFIDENCE);
    let rows = features::features(term, &candidates, options.encoder)?;
    let confidence = |row| options.substitutes.chance(options.encoder.is_some(), row);
    let mut ranked = Vec::from_iter(rows.iter().map(confidence).zip(candidates));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(if ranked.first().is_some_and(|best| best.0 >= least) { MOST } else { 0 });
    let sure = ranked.into_iter().filter(|(confidence, _)| *confidence >= least * RUNNER_UP);
    let substitute = |(confidence, Candidate { word, .. })| {
        let (range, replacement) = fit::edit(term, &word);
        Substitute { word, range, replacement, confidence }
    };
    Ok(sure.map(substitute).collect())
}
