//! The evidence that a candidate keeps a term's meaning and fits its sentence.

use std::ops::Range;

use edu_lm::{ContextModel, Embeddings, Filler, Gap, GapModel, MaskedModel, WordVectors};
use edu_text_core::Document;

use super::candidates::Candidate;
use super::fit;
use crate::Error;
use crate::difficulty::zipf_of;
use crate::term::Term;

pub(super) const COUNT: usize = 19;
/// The features before this place need no encoder.
#[cfg(feature = "train")]
pub(super) const QUICK: usize = 17;
pub(super) type Features = [f32; COUNT];

/// How many words the encoder reads on each side, twice over.
const WORDS_EACH_SIDE: usize = 9;
/// How many of the encoder's fillers are looked through.
const FILLERS: usize = 600;
/// Log-probabilities are cut off this far below the best, and divided by it.
const DEPTH: f32 = 12.0;

pub(super) fn features(
    term: &Term<'_>,
    candidates: &[Candidate],
    encoder: Option<&MaskedModel>,
) -> Result<Vec<Features>, Error> {
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let (document, lemma) = (term.document(), term.lemma());
    let zipf = |words: &str| zipf_of(words, document.language().vocabulary());
    // The article is hidden too, so that it does not choose between vowels and consonants.
    let hidden = fit::article(term).map_or(term.range().start, |it| it.start)..term.range().end;
    let in_place = |word: &str| {
        let (range, replacement) = fit::edit(term, word);
        [&document.text()[hidden.start..range.start], &replacement].concat()
    };
    let gap = Gap::new(hidden.clone()).with_options(candidates.iter().map(|it| in_place(&it.word)));
    let fits = ContextModel::english().compare(document, &[gap])?.concat();
    let best_fit = fits.iter().copied().fold(f32::MIN, f32::max);
    let fillers = encoder.map(|it| fillers(it, term)).transpose()?.unwrap_or_default();
    let chance = |word: &str| fillers.iter().find(|it| it.word == word).map(|it| it.p.ln());
    let best_other = fillers.iter().find(|it| !it.word.eq_ignore_ascii_case(term.text()));

    let lemmas = candidates.iter().map(|it| it.lemma.as_str());
    let vectors = WordVectors::english().text_vectors(&Vec::from_iter(lemmas.chain([&*lemma])))?;
    let similarity = vectors.dot(&vectors.row(candidates.len()));
    let below = |score: f32, best: f32| (1.0 + (score - best) / DEPTH).clamp(0.0, 1.0);
    let row = |(at, it): (usize, &Candidate)| {
        let is_phrase = it.word.contains(' ');
        let filler = chance(it.word.split(' ').next().unwrap_or_default()).zip(best_other);
        let filler = filler.map_or(0.0, |(own, best)| below(own, best.p.ln()));
        [
            1.0,
            it.listed.sqrt(),
            it.listed_first,
            f32::from(it.listed > 0.0),
            it.passed_over,
            it.listed_for_synonym.sqrt(),
            it.synonym.sqrt(),
            it.usual_synonym,
            it.broader.sqrt(),
            it.defining.sqrt(),
            similarity[at],
            similarity[at] * f32::from(it.listed == 0.0),
            f32::from(is_phrase),
            f32::from(shares_stem(document, &it.lemma, &lemma)),
            zipf(&it.lemma).min(5.0) - 4.0,
            (zipf(&it.lemma) - 5.0).max(0.0),
            below(fits[at], best_fit),
            filler,
            if is_phrase { filler } else { 0.0 },
        ]
    };
    Ok(candidates.iter().enumerate().map(row).collect())
}

/// What the encoder would put in the term's place, when it has read the sentence as it stands.
fn fillers(encoder: &MaskedModel, term: &Term<'_>) -> Result<Vec<Filler>, Error> {
    let (document, range) = (term.document(), term.range());
    let Some(article) = fit::article(term) else { return fillers_at(encoder, document, range) };
    // After *an*, it would put only words that start with a vowel.
    let (sentence, text) = (term.tagged.passage().range(), document.text());
    let before =
        [&text[sentence.start..article.start], "the", &text[article.end..range.start]].concat();
    let changed = [&before, &text[range.start..sentence.end]].concat();
    fillers_at(encoder, &Document::new(&changed)?, before.len()..before.len() + range.len())
}

fn fillers_at(
    encoder: &MaskedModel,
    document: &Document<'_>,
    range: Range<usize>,
) -> Result<Vec<Filler>, Error> {
    let mut encoder = encoder.clone();
    encoder.set_words_each_side(WORDS_EACH_SIDE);
    Ok(encoder
        .substitutes(document, &[Gap::new(range)], FILLERS)?
        .pop()
        .unwrap_or_default()
        .fillers)
}

fn shares_stem(document: &Document<'_>, first: &str, second: &str) -> bool {
    document.language().stem(first) == document.language().stem(second)
}
