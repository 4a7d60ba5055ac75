//! The options of a question on what a word means: its plain definition, and those of words that
//! contrast with it.

use edu_lm::Embeddings;
use edu_text_core::grammar::{Upos, inflect};
use edu_text_core::{Document, Vocabulary, WordFlags, is_sensitive, lookup_key};
use rand_chacha::ChaCha8Rng;

use super::options::{Options, WRONG_OPTIONS};
use super::syntax::Syntax;
use crate::distractors::{Contrasts, Patterns};
use crate::meaning::Meaning;
use crate::words::{share_root, stem};
use crate::{Error, Models, Slot};

/// The cosine that a wrong definition, and its word, must stay under with the right ones.
const MOST_LIKENESS: f32 = 0.45;
/// How many of a word's nearest words lend their contrasts, if it has none.
const LENDERS: usize = 8;
/// How many definitions are found, of which those nearest in length to the right one are taken.
const SHORTLIST: usize = 6;

/// The definition of the word at a token, if it has one that does not give itself away.
pub(super) fn definition(syntax: &Syntax<'_>, token: usize) -> Option<&'static str> {
    let lemma = syntax.lemma(token);
    let found = Contrasts::english().definition(&lemma, syntax.upos(token))?;
    let stems = content_stems(found)?;
    (!stems.iter().any(|word| share_root(word, &lemma))).then_some(found)
}

/// The options for the word at a token, if it has a definition and enough words contrast with it.
pub(super) fn options(
    syntax: &Syntax<'_>,
    models: Models<'_>,
    token: usize,
    random: &mut ChaCha8Rng,
) -> Result<Option<Options>, Error> {
    let (lemma, class) = (syntax.lemma(token), syntax.upos(token));
    let Some(right) = definition(syntax, token) else { return Ok(None) };
    let (meaning, mut used) =
        (Meaning::of(&lemma, class), content_stems(right).unwrap_or_default());
    let slot = Slot::at(syntax.tagged, syntax.tagged.bytes_of(token..token + 1));
    let Some(patterns) = slot.map(|it| Patterns::of(syntax.tagged, &it)) else { return Ok(None) };
    let mut wrong = Vec::new();
    for other in contrasting(&lemma, class, models)? {
        let Some(text) = Contrasts::english().definition(other, class) else { continue };
        let Some(stems) = content_stems(text) else { continue };
        let is_unlike = |first, second| {
            Ok::<_, Error>(models.vectors().similarity(first, second)? < MOST_LIKENESS)
        };
        let suits_grammar = inflect(other, syntax.penn(token)).is_some_and(|it| patterns.allow(&it));
        if suits_grammar
            && is_countable(text) == is_countable(right)
            && is_person(text) == is_person(right)
            && !stems.iter().any(|it| used.contains(it) || share_root(it, &lemma))
            && is_unlike(other, &lemma)?
            && is_unlike(text, right)?
            && is_unlike(text, &lemma)?
            && !Meaning::of(other, class).overlaps(&meaning)
        {
            used.extend(stems);
            wrong.push(text.to_owned());
        }
        if wrong.len() == SHORTLIST {
            break;
        }
    }
    // The longest option must not be the right one more often than any other.
    wrong.sort_by_key(|text| text.len().abs_diff(right.len()) / 8);
    wrong.truncate(WRONG_OPTIONS);
    Ok((wrong.len() == WRONG_OPTIONS).then(|| Options::shuffled(right.into(), wrong, random)))
}

/// A word's contrasts, and then theirs.
fn contrasting(lemma: &str, class: Upos, models: Models<'_>) -> Result<Vec<&'static str>, Error> {
    let lists = Contrasts::english();
    let listed = |word: &str| {
        let own = lists.senses(word, class).take(1).flat_map(|list| list.split(' '));
        own.chain(lists.reverse(word, class))
    };
    let mut words = Vec::from_iter(listed(lemma));
    if words.is_empty() {
        let nearest = models.vectors().neighbours(lemma, LENDERS)?;
        words.extend(nearest.iter().flat_map(|it| listed(&it.word)));
    }
    let further = Vec::from_iter(words.iter().flat_map(|word| listed(word)));
    Ok([words, further].concat())
}

fn is_person(definition: &str) -> bool {
    definition.contains("person who")
}

fn is_countable(definition: &str) -> bool {
    definition.starts_with("a ") || definition.starts_with("an ")
}

/// The stems of a definition's content words. `None` if one is sensitive.
fn content_stems(definition: &str) -> Option<Vec<String>> {
    let document = Document::new(definition).ok()?;
    let words = document.words().iter().filter(|word| !word.entry().is(WordFlags::FUNCTION));
    let keys = words.map(|word| lookup_key(&definition[word.range()]));
    let keys = keys.filter(|key| key != "person");
    keys.map(|key| (!is_sensitive(&key)).then(|| stem(&key).into_owned())).collect()
}

/// The age at which a word is usually learnt.
pub(super) fn age(word: &str) -> Option<f32> {
    Vocabulary::english().get(word)?.age_of_acquisition()
}
