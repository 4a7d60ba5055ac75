//! What a word or set phrase means in its sentence.

use std::ops::Range;

use edu_dictionary::{PartOfSpeech, Sense, SynsetId};
use edu_lm::{Embeddings, WordVectors};
use edu_text_core::support::serde_struct;
use edu_text_core::{Document, Passage};

use crate::difficulty::Reader;
use crate::in_text::Definitions;
use crate::plain::Plain;
use crate::term::{Term, check_ranges};
use crate::wording::{Wording, wording};
use crate::{Error, Options};

/// Senses whose definitions are this alike would serve a reader equally.
const ALIKE: f32 = 0.55;
/// Less likely senses are not compared.
const NEGLIGIBLE: f32 = 0.02;

/// What a word or set phrase means where it stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meaning {
    /// Its bytes in the text. For a word of a set phrase, those of the whole phrase.
    pub range: Range<usize>,
    /// Its dictionary form.
    pub term: String,
    /// Its part of speech.
    pub pos: PartOfSpeech,
    /// The definition.
    pub meaning: String,
    /// The dictionary's id for the sense. A term that only the text defines has none.
    pub synset: Option<SynsetId>,
    /// Whether the definition is the text's own.
    pub is_from_text: bool,
    /// Whether the definition is short, and in words easier than the term.
    pub is_plain: bool,
    /// Whether this is a subject's own sense of an everyday word.
    pub is_technical: bool,
    /// The estimated chance that this sense, or one much like it, is meant.
    pub confidence: f32,
}

serde_struct!(Meaning {
    range: Range { start, end },
    term,
    pos,
    meaning,
    synset,
    is_from_text,
    is_plain,
    is_technical,
    confidence
});

/// The meaning of the word or phrase at some bytes of a text. It is `None` for a name, an unknown
/// word, or a sense that is in doubt.
///
/// ```
/// let text = "Otters hide in kelp, a giant seaweed.";
/// assert_eq!(edu_words::define(text, 15..19)?.unwrap().meaning, "a giant seaweed");
/// # Ok::<(), edu_words::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, or the range is not whole words of it.
pub fn define(text: &str, range: Range<usize>) -> Result<Option<Meaning>, Error> {
    Ok(define_in(&Document::new(text)?, &[range], &Options::default())?.pop().flatten())
}

/// [`define`], for each of some ranges of a document. The passage is searched for definitions.
///
/// # Errors
///
/// If an option is out of range, a range is not whole words of the document, or a model fails.
pub fn define_in<'d>(
    passage: impl Into<Passage<'d>>,
    ranges: &[Range<usize>],
    options: &Options<'_>,
) -> Result<Vec<Option<Meaning>>, Error> {
    let passage = passage.into();
    options.check()?;
    check_ranges(passage.document(), ranges)?;
    let definitions = Definitions::new(passage, options.dictionary);
    let least = options.min_confidence.unwrap_or(Options::MEANING_CONFIDENCE);
    let mut found = Vec::new();
    for ranges in ranges.chunks(crate::senses::TERMS_AT_ONCE) {
        let term =
            |it: &Range<usize>| Term::around(passage.document(), it.clone(), options.dictionary);
        let terms = Vec::from_iter(ranges.iter().map(term));
        let known = Vec::from_iter(terms.iter().flatten());
        let mut meanings = meanings(&known, &definitions, options)?.into_iter();
        let each = terms.iter().map(|term| term.as_ref().and_then(|_| meanings.next()?));
        found.extend(each.map(|meaning| meaning.filter(|it| it.confidence >= least)));
    }
    Ok(found)
}

/// The likeliest meaning of each term, however doubtful.
pub(crate) fn meanings(
    terms: &[&Term<'_>],
    definitions: &Definitions<'_>,
    options: &Options<'_>,
) -> Result<Vec<Option<Meaning>>, Error> {
    let chances = options.senses.weigh(terms, options.encoder)?;
    let meaning = |(term, chances): (&&Term<'_>, Vec<f32>)| {
        let reader = Reader::new(term.document().language().vocabulary(), options);
        let own = definitions.of(term);
        let sense = likeliest(&term.senses, &chances);
        let (is_from_text, Wording { text, is_plain }) = match own {
            Some(text) => (true, Wording { text, is_plain: true }),
            None => (false, wording(sense?, reader)),
        };
        Some(Meaning {
            range: term.range(),
            term: sense.map_or_else(|| term.lemma(), Sense::lemma),
            pos: sense.map(Sense::pos).or(term.pos())?,
            meaning: text,
            synset: sense.map(|it| it.synset().id()),
            is_from_text,
            is_plain,
            is_technical: sense.and_then(Plain::of).is_some_and(Plain::is_technical),
            confidence: match sense {
                Some(sense) if !is_from_text => confidence(sense, &term.senses, &chances),
                _ => 1.0,
            },
        })
    };
    Ok(terms.iter().zip(chances).map(meaning).collect())
}

/// The likeliest sense of the likeliest definition, as several senses can share a plain one.
fn likeliest<'d>(senses: &[Sense<'d>], chances: &[f32]) -> Option<Sense<'d>> {
    let rows = Vec::from_iter(senses.iter().map(|&sense| Plain::of(sense)));
    let pooled = |at: usize| {
        let shares =
            |&other: &usize| other == at || (rows[at].is_some() && rows[other] == rows[at]);
        (0..senses.len()).filter(shares).map(|other| chances[other]).sum::<f32>()
    };
    let best = (0..senses.len())
        .max_by(|&a, &b| pooled(a).total_cmp(&pooled(b)).then(chances[a].total_cmp(&chances[b])));
    best.map(|at| senses[at])
}

/// The chance of a sense, with those of the senses that are much like it.
fn confidence(chosen: Sense<'_>, senses: &[Sense<'_>], chances: &[f32]) -> f32 {
    let (plain, definition) = (Plain::of(chosen), chosen.definition());
    let is_alike = |other: Sense<'_>| match plain.zip(Plain::of(other)) {
        Some((own, other)) => own == other,
        None => {
            let similarity = WordVectors::english().similarity(&definition, &other.definition());
            other == chosen || similarity.is_ok_and(|it| it >= ALIKE)
        }
    };
    let alike = senses.iter().zip(chances).filter(|&(&it, &p)| p > NEGLIGIBLE && is_alike(it));
    alike.map(|(_, chance)| chance).sum::<f32>().min(1.0)
}
