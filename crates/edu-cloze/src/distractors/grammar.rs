//! Distractors that test grammar.

use edu_text_core::Vocabulary;
use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::is_one_of;

use super::function_words::confusable_with;
use super::{Candidates, DistractorSource, Request};
use crate::classes::class_of;
use crate::words::{stem, zipf};
use crate::{Error, Slot};

/// Derived words that are rarer than this Zipf frequency are not offered.
const RAREST_DERIVED: f32 = 3.0;

/// Other forms of a content word, or function words that learners confuse with the answer.
///
/// A form that would only change the tense or the degree is not offered, as it may be right too.
///
/// ```
/// use edu_cloze::{Distractors, Grammar};
///
/// let distractors = Distractors { source: &Grammar, ..Distractors::default() };
/// let found = distractors.find("She has written a letter.", &[8..15])?;
/// assert!(found[0].iter().all(|word| word.starts_with("wr")) && found[0].len() == 3);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Grammar;

impl DistractorSource for Grammar {
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error> {
        let Request { tagged, slot, models, .. } = request;
        if slot.is_function_word() {
            let words = confusable_with(slot, &slot.neighbour(tagged, 1));
            return Ok(Box::new(words.into_iter().map(String::from)));
        }
        let (wrong, also_right): (&[Penn], &[Penn]) = match slot.penn {
            Penn::Vbd => match has_singular_subject(request) {
                Some(true) => (&[Penn::Vb, Penn::Vbn, Penn::Vbg], &[]),
                Some(false) => (&[Penn::Vbz, Penn::Vbn, Penn::Vbg], &[Penn::Vb]),
                None => (&[Penn::Vbn, Penn::Vbg], &[Penn::Vb]),
            },
            Penn::Vbz | Penn::Vbp => (&[Penn::Vb, Penn::Vbz, Penn::Vbg, Penn::Vbn], &[Penn::Vbd]),
            Penn::Vb | Penn::Vbg | Penn::Vbn => {
                (&[Penn::Vb, Penn::Vbd, Penn::Vbg, Penn::Vbn, Penn::Vbz], &[])
            }
            Penn::Nn | Penn::Nns => (&[Penn::Nn, Penn::Nns], &[]),
            Penn::Jjr | Penn::Jjs => (&[Penn::Jj, Penn::Jjr, Penn::Jjs], &[]),
            _ => (&[], &[]),
        };
        let forms = |tags: &[Penn]| -> Vec<String> {
            tags.iter().filter_map(|&tag| inflect(&slot.lemma, tag)).collect()
        };
        let (mut words, also_right) = (forms(wrong), forms(also_right));
        words.retain(|word| !also_right.contains(word));

        // Words of the same family and another class: "decide", "decision", "decisive".
        let root = stem(&slot.lemma);
        let is_other_class = |word: &str| {
            let mut classes = models.classes.forms(word).map(class_of).peekable();
            classes.peek().is_some() && classes.all(|class| class != class_of(slot.penn))
        };
        let mut family: Vec<_> = (root.len() >= 4)
            .then(|| Vocabulary::english().starting_with(&root))
            .into_iter()
            .flatten()
            .map(|(word, _)| word)
            .collect();
        let is_derived = |word: &str| {
            stem(word) == root
                || word
                    .strip_prefix(&slot.lemma)
                    .is_some_and(|end| is_one_of(end, "er r ly ness ment ful less"))
        };
        family.retain(|word| {
            zipf(word) >= RAREST_DERIVED && is_derived(word) && is_other_class(word)
        });
        family.sort_by(|a, b| zipf(b).total_cmp(&zipf(a)));
        words.extend(family);
        Ok(Box::new(words.into_iter()))
    }

    fn tests_grammar(&self, _: &Slot) -> bool {
        true
    }
}

/// Whether a verb's subject is third person singular, if that is plain.
fn has_singular_subject(Request { tagged, slot, .. }: Request<'_>) -> Option<bool> {
    let parse = tagged.parse(slot.sentence)?;
    let subject = parse.child(slot.tokens.start, Relation::Nsubj)?;
    let (token, word) = (tagged.tokens()[subject], tagged.word(subject).to_lowercase());
    match (token.upos(), token.penn()) {
        _ if parse.child(subject, Relation::Conj).is_some() => None,
        (Upos::Pron, Penn::Prp) => Some(is_one_of(&word, "he she it")),
        (_, Penn::Nn | Penn::Nnp) => Some(true),
        (_, Penn::Nns) => Some(false),
        _ => None,
    }
}
