//! The evidence for each sense of a term that needs no encoder.

use std::ops::Range;

use edu_dictionary::{PartOfSpeech, Sense};
use edu_lm::{Embeddings, Error, WordVectors};
use edu_text_core::grammar::Penn;
use edu_text_core::{Document, Word, WordFlags, lookup_key};
use ndarray::Axis;

use crate::plain::Plain;
use crate::term::Term;

pub(super) const COUNT: usize = 14;
/// The places of the features that the encoder gives.
pub(super) const ENCODER: Range<usize> = 12..COUNT;
pub(super) type Features = [f32; COUNT];

/// How many words on each side are a term's neighbours, and how many give its topic.
const NEAR: usize = 12;
const FAR: usize = 60;

/// A row for each sense. `count` gives a sense's uses in tagged text.
pub(super) fn features(
    term: &Term<'_>,
    count: impl Fn(Sense<'_>) -> u32,
) -> Result<Vec<Features>, Error> {
    let (document, lemma) = (term.document(), term.lemma());
    let [near, far] = [NEAR, FAR].map(|reach| {
        let others = around(term, reach).filter(|word| !word.entry().is(WordFlags::FUNCTION));
        let texts = others.map(|word| &document.text()[word.range()]);
        Vec::from_iter(texts.filter(|text| !text.eq_ignore_ascii_case(term.text()))).join(" ")
    });
    let mut texts = vec![near, far];
    texts.extend(term.senses.iter().map(|&sense| gloss(sense)));
    let vectors =
        WordVectors::english().text_vectors(&Vec::from_iter(texts.iter().map(String::as_str)))?;
    let (contexts, glosses) = vectors.view().split_at(Axis(0), 2);
    let similarity = glosses.dot(&contexts.t());

    let row = |(at, &sense): (usize, &Sense<'_>)| {
        let (own, uses) = (sense.lemma(), count(sense) as f32);
        let is_tagged_so = Some(sense.pos()) == term.pos();
        let is_participle = matches!(
            (term.penn(), sense.pos()),
            (Penn::Vbn | Penn::Vbg, PartOfSpeech::Adjective) | (Penn::Jj, PartOfSpeech::Verb)
        );
        let has_capital = own.contains(char::is_uppercase);
        let plain = Plain::of(sense);
        [
            (uses + 0.7 / (1.0 + sense.rank() as f32)).ln(),
            f32::from(uses > 0.0),
            f32::from(is_tagged_so),
            f32::from(is_participle),
            f32::from(lookup_key(&own) == lemma),
            f32::from(has_capital && !term.text().contains(char::is_uppercase)),
            f32::from(has_capital && term.is_name),
            f32::from(!sense.synset().usage().is_empty()),
            f32::from(plain.is_some_and(|it| !it.is_technical())),
            f32::from(plain.is_some_and(Plain::is_technical)),
            similarity[[at, 0]],
            similarity[[at, 1]],
            0.0,
            0.0,
        ]
    };
    Ok(term.senses.iter().enumerate().map(row).collect())
}

/// Adds the encoder's score for a sense, which deserves more trust the more uses it learned from.
pub(super) fn add_encoder_score(row: &mut Features, score: f32) {
    let was_seen = row[1];
    row[ENCODER].copy_from_slice(&[score, score * was_seen]);
}

/// The words that tell a sense from the others of its lemma.
pub(super) fn gloss(sense: Sense<'_>) -> String {
    let synset = sense.synset();
    let mut parts = vec![sense.definition()];
    parts.extend(Plain::of(sense).map(|it| it.definition.to_owned()));
    parts.extend(sense.synonyms().into_iter().take(4));
    let related = synset.hypernyms().into_iter().chain(synset.similar()).take(2);
    parts.extend(related.filter_map(|it| it.lemmas().into_iter().next()));
    parts.join(", ")
}

/// How strongly the words around a term point to a technical sense, from 0 to 2.
pub(crate) fn cue_strength(plain: &Plain, term: &Term<'_>) -> f32 {
    let document: &Document<'_> = term.document();
    let is_within = |cue: &str, reach| {
        around(term, reach).any(|word| {
            let text = &document.text()[word.range()];
            // A cue stands for its inflections too.
            text.split_at_checked(cue.len()).is_some_and(|(stem, ending)| {
                stem.eq_ignore_ascii_case(cue)
                    && matches!(ending, "" | "s" | "es" | "d" | "ed" | "ing" | "'s" | "’s")
            })
        })
    };
    let strength = |cue| match () {
        () if !is_within(cue, FAR) => 0.0,
        () if is_within(cue, NEAR) => 1.0,
        () => 0.5,
    };
    plain.cues().map(strength).sum::<f32>().min(2.0)
}

/// Up to `reach` words on each side of a term.
fn around<'d>(term: &Term<'d>, reach: usize) -> impl Iterator<Item = &'d Word> + use<'d> {
    let (words, own) = (term.document().words(), term.document().words_in(term.range()));
    words[own.start.saturating_sub(reach)..own.start]
        .iter()
        .chain(words[own.end..].iter().take(reach))
}
