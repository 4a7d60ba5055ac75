//! Makes a word fit a term's place: its form, its capitals and its article.

use std::ops::Range;

use edu_dictionary::{PartOfSpeech, Sense};
use edu_text_core::grammar::{Morphology, Penn, Upos, inflect};
use edu_text_core::lookup_key;
use edu_text_core::support::english::{Pronoun, cased_as, indefinite_article};
use edu_text_core::support::is_one_of;

use crate::term::Term;

const PARTICLES: &str = "up down out off away back aside together apart";
/// Nouns that take no plural and no *a* in the senses in which they are offered.
const UNCOUNTED: &str = "advice aid anger blame clothing damage equipment evidence food fun harm help \
    information knowledge land luck money music news pay praise progress proof research respect \
    stuff support trash trust waste water weather work";

/// A lemma in the form that the term has, if it has that form and can stand there.
pub(super) fn inflected(term: &Term<'_>, sense: Sense<'_>, lemma: &str) -> Option<String> {
    let next = lookup_key(term.tagged.word(term.tokens.end));
    let last = lemma.rsplit(' ').next()?;
    if lemma.contains(' ') {
        let is_pronoun = Pronoun::object(&next).is_some();
        let is_preposition =
            |at: usize| term.tagged.tokens().get(at).is_some_and(|it| it.upos() == Upos::Adp);
        let dangles = is_one_of(last, "of to with for at from about into")
            && (is_preposition(term.tokens.end) || !next.contains(char::is_alphanumeric));
        if last == next || dangles || (is_pronoun && is_one_of(last, PARTICLES)) {
            return None;
        }
    }
    // *More easy* is not English, and *so* can only open a clause.
    let before = lookup_key(term.tagged.word(term.tokens.start.wrapping_sub(1)));
    let is_graded = is_one_of(&before, "more most") && sense.pos() == PartOfSpeech::Adjective;
    let opens_clause = !before.contains(char::is_alphanumeric) || before == "and";
    if (is_graded && inflect(lemma, Penn::Jjr).is_some())
        || (is_one_of(lemma, "so yet") && !opens_clause)
    {
        return None;
    }
    let form = form_of(term, sense);
    let is_counted = form == Some(Penn::Nns) || article(term).is_some();
    if sense.pos() == PartOfSpeech::Noun && is_counted && is_one_of(lemma, UNCOUNTED) {
        return None;
    }
    let Some(form) = form else { return Some(lemma.into()) };
    let (before, head, after) = match (sense.pos(), lemma.split_once(' ')) {
        (_, None) => ("", lemma, ""),
        (PartOfSpeech::Verb, Some((first, _))) => ("", first, &lemma[first.len()..]),
        (PartOfSpeech::Noun, _) => {
            let end = lemma.find(" of ").unwrap_or(lemma.len());
            let start = lemma[..end].rfind(' ').map_or(0, |space| space + 1);
            (&lemma[..start], &lemma[start..end], &lemma[end..])
        }
        _ => return None,
    };
    // A list may give the plural already, for a lemma such as *bacteria*.
    let head = Morphology::english().lemma(
        head,
        if form == Penn::Nns && head.ends_with('s') && !head.ends_with("ss") {
            form
        } else {
            Penn::Nn
        },
    );
    // The forms of *be* depend on its subject, and a form that nobody writes is a mass noun's plural.
    let head = inflect(&head, form).filter(|_| head != "be" || form == Penn::Vbz)?;
    let vocabulary = term.document().language().vocabulary();
    vocabulary.get(&head).map(|_| [before, &head, after].concat())
}

/// The term's inflection as a word of this sense, if it has one.
fn form_of(term: &Term<'_>, sense: Sense<'_>) -> Option<Penn> {
    let (text, tag) = (lookup_key(term.text()), term.penn());
    let is_bare = text.replace('-', " ") == lookup_key(&sense.lemma()).replace('-', " ");
    let first = text.split(' ').next()?;
    let is_as_tagged = inflect(&sense.lemma(), tag).is_some_and(|form| form == text);
    match (sense.pos(), tag) {
        (PartOfSpeech::Noun, Penn::Nns) => Some(tag),
        (PartOfSpeech::Verb, Penn::Vbd | Penn::Vbn) if is_as_tagged => Some(tag),
        _ if is_bare => None,
        (PartOfSpeech::Noun, _) => Some(Penn::Nns),
        (PartOfSpeech::Verb, _) if first.ends_with("ing") => Some(Penn::Vbg),
        (PartOfSpeech::Verb, _) if first.ends_with('s') => Some(Penn::Vbz),
        (PartOfSpeech::Verb, Penn::Vbd) => Some(tag),
        (PartOfSpeech::Verb, _) => Some(Penn::Vbn),
        _ => Some(if text.ends_with("st") { Penn::Jjs } else { Penn::Jjr }),
    }
}

/// The bytes to replace so that `word` takes the term's place, and what to put there.
pub(super) fn edit(term: &Term<'_>, word: &str) -> (Range<usize>, String) {
    let (range, cased) = (term.range(), cased_as(term.text(), word));
    let needed = indefinite_article(word);
    match article(term) {
        Some(old) if !term.document().text()[old.clone()].eq_ignore_ascii_case(needed) => {
            let text = term.document().text();
            let is_shouted = !text[old.start..range.end].contains(char::is_lowercase);
            let new = if is_shouted {
                needed.to_uppercase()
            } else {
                cased_as(&text[old.start..=old.start], needed)
            };
            (old.start..range.end, [&new, &text[old.end..range.start], &cased].concat())
        }
        _ => (range, cased),
    }
}

/// The bytes of an *a* or *an* before the term, with any opening marks between them.
pub(super) fn article(term: &Term<'_>) -> Option<Range<usize>> {
    let tagged = &term.tagged;
    let at =
        (0..term.tokens.start).rfind(|&at| !is_one_of(tagged.word(at), "\" “ ‘ ' ( * _ **"))?;
    let token = tagged.tokens()[at];
    (is_one_of(&lookup_key(tagged.word(at)), "a an") && token.upos() == Upos::Det)
        .then(|| token.range())
}
