//! Sentences that the text around them does not stand behind.

use edu_text_core::grammar::Tagged;
use edu_text_core::lookup_key;
use edu_text_core::support::is_one_of;

use crate::compressor::MAX_SENTENCE_TOKENS;
use crate::lexicon::Class;

/// How many bytes back the start of a quotation is looked for.
const LONGEST_QUOTATION: usize = 2000;

/// Whether a sentence lies inside a quotation that opened before it, and so is someone's claim.
pub(crate) fn is_quoted(tagged: &Tagged<'_>, sentence: usize) -> bool {
    let document = tagged.document();
    let (text, start) = (document.text(), document.sentences()[sentence].range().start);
    let Some(own) = document.paragraph_of(sentence).map(|at| &document.paragraphs()[at]) else {
        return false;
    };
    let from = text.ceil_char_boundary(start.saturating_sub(LONGEST_QUOTATION));
    let mut marks = text[own.range().start.max(from)..start].rmatch_indices(['"', '“', '”']);
    marks.next().is_some_and(|(at, mark)| {
        let after = &text[own.range().start.max(from) + at + mark.len()..];
        mark != "”" && after.starts_with(char::is_alphanumeric)
    })
}

/// Whether the sentences around one take it back ("That is a myth.") or only suppose it.
pub(crate) fn is_retracted(tagged: &Tagged<'_>, sentence: usize) -> bool {
    let keys = |sentence: usize| -> Vec<_> {
        let tokens = tagged.sentence_tokens(sentence).take(MAX_SENTENCE_TOKENS);
        tokens.map(|token| lookup_key(tagged.word(token))).collect()
    };
    let refutes = |sentence: usize| {
        let keys = keys(sentence);
        let is_negated = keys.iter().any(|key| Class::of(key).contains(Class::NEGATOR));
        keys.iter().any(|key| match key.trim_end_matches('s') {
            "mistaken" if keys.iter().any(|key| key == "for") => false,
            "myth" | "misconception" | "false" | "untrue" | "wrong" | "incorrect" | "mistaken"
            | "hoax" | "fallacy" | "nonsense" | "disproved" | "debunked" | "legend"
            | "superstition" | "rumour" | "rumor" => true,
            "true" | "correct" | "happened" => is_negated && keys.len() < 16,
            "case" | "so" => is_negated && keys.iter().rev().nth(1) == Some(key),
            "believed" | "thought" | "claim" | "belief" | "story" => {
                let points = |key: &str| is_one_of(key, "that this so such once");
                keys.len() < 12 && keys.iter().any(|key| points(key))
            }
            _ => false,
        })
    };
    let supposes = |sentence: usize| {
        keys(sentence)
            .iter()
            .take(4)
            .any(|key| matches!(&**key, "suppose" | "imagine" | "assume" | "pretend"))
    };
    let before = |steps: usize| sentence.wrapping_sub(steps);
    let paragraph = |sentence: usize| tagged.document().paragraph_of(sentence);
    let is_in_paragraph = paragraph(sentence.saturating_sub(1)) == paragraph(sentence);
    let excepts =
        keys(sentence + 1).iter().take(2).any(|key| matches!(&**key, "except" | "unless"));
    excepts
        || refutes(sentence + 1)
        || is_in_paragraph && refutes(before(1))
        || (1..=3).any(|steps| supposes(before(steps)))
}
