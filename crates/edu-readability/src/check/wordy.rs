//! Phrases that fewer words would replace.
//!
//! A line of `wordy.txt` is a phrase, `>` and what replaces it, which may be nothing. `?` marks a
//! replacement that the writer must fit in. `(of)` is kept before a determiner or a pronoun.
//! A longer phrase comes before one that it opens with.

use std::sync::LazyLock;

use edu_text_core::WordKind;
use edu_text_core::support::english::capitalised;
use edu_text_core::support::fingerprint;
use rustc_hash::FxHashMap;

use super::words::{DETERMINERS, List, Words};
use super::{Edit, Finding, Kind, Suggestion};

static PRONOUNS: List = List::new("us you them it which whom what whose");
static SINGULAR_VERBS: List = List::new("is was has does isn't wasn't hasn't doesn't");
/// After a form of one of these verbs, "in order" means "tidy" or "in sequence".
static ORDERING: List = List::new(
    "put puts putting keep keeps kept arrange arranged place placed list listed is are was were be",
);
/// A phrase that ends in one of these must lead on to more.
static OPEN_ENDS: List = List::new("to of for with on upon into that as");
/// Before these a replacement would not join up, as in "able to or willing to".
static LOOSE_ENDS: List = List::new("and or but");

struct Phrase {
    words: Vec<u64>,
    plain: &'static str,
}

/// By their first two words.
static PHRASES: LazyLock<FxHashMap<[u64; 2], Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases = FxHashMap::<_, Vec<_>>::default();
    for (wordy, plain) in include_str!("wordy.txt").lines().filter_map(|it| it.split_once(" >")) {
        let words = Vec::from_iter(wordy.split(' ').map(fingerprint));
        phrases
            .entry([words[0], words[1]])
            .or_default()
            .push(Phrase { words, plain: plain.trim() });
    }
    phrases
});

pub(super) fn findings(words: Words<'_>) -> impl Iterator<Item = Finding> {
    let (keys, mut end) = (move |at| words.all[at..].iter().map(|it| it.entry().fingerprint()), 0);
    words.all.windows(2).enumerate().filter_map(move |(at, pair)| {
        let phrases = PHRASES.get(&[0, 1].map(|it| pair[it].entry().fingerprint()))?;
        let is_here = |phrase: &&Phrase| {
            let length = phrase.words.len();
            at >= end
                && keys(at).take(length).eq(phrase.words.iter().copied())
                && words.are_joined(at..at + length)
        };
        let phrase = phrases.iter().find(is_here)?;
        end = at + phrase.words.len();
        (!is_literal(words, at, end)).then(|| finding(words, at, phrase))
    })
}

/// Whether its noun has its own sense, as in "put them in order to" and "a daily basis of pay".
fn is_literal(words: Words<'_>, at: usize, end: usize) -> bool {
    words.is_word(at + 1, "order") && (at.saturating_sub(3)..at).any(|it| words.is(it, &ORDERING))
        || words.is_word(end - 1, "basis") && words.is_word(end, "of")
}

/// Whether the words around a phrase let its replacement stand as it is.
fn fits(words: Words<'_>, at: usize, end: usize, phrase: &Phrase) -> bool {
    let breaks_agreement = phrase.plain.ends_with("(of)")
        && !words.is_word(at + 2, "deal")
        && (end..end + 8).any(|verb| words.is(verb, &SINGULAR_VERBS));
    // Only where a clause opens is it sure that *that* is no relative pronoun.
    let may_be_a_noun = words.is_word(at + 2, "event") && at > 0 && words.gap(at).trim().is_empty();
    !(phrase.plain.starts_with('?') || breaks_agreement || may_be_a_noun)
}

fn finding(words: Words<'_>, at: usize, phrase: &Phrase) -> Finding {
    let end = at + phrase.words.len();
    let is_sure = fits(words, at, end, phrase);
    let keeps_of = words.is(end, &DETERMINERS)
        || words.is(end, &PRONOUNS)
        || words
            .all
            .get(end)
            .is_some_and(|next| next.is_capitalised() || next.kind() != WordKind::Letters);
    let mut plain =
        phrase.plain.trim_start_matches('?').replace(" (of)", if keeps_of { " of" } else { "" });
    let is_capitalised = words.all[at].is_capitalised();
    if !words.text(at..end).contains(char::is_lowercase) {
        plain = plain.to_uppercase();
    } else if is_capitalised {
        plain = capitalised(&plain);
    }
    let advice = match (plain.is_empty(), is_sure) {
        (true, _) => "Leave it out".into(),
        (false, true) => format!("Write “{plain}”"),
        (false, false) => format!("Try “{plain}”"),
    };
    let message = format!("{} is wordy. {advice}.", words.quoted(at..end));
    let mut finding = Finding::new(Kind::WordyPhrase, words.range(at..end), message);

    let is_followed = words.are_joined(end - 1..end + 1) && !words.is(end, &LOOSE_ENDS);
    let edit = if plain.is_empty() && is_followed {
        let next = words.text(end..end + 1);
        let is_plain = words.all[end].kind() == WordKind::Letters && next == next.to_lowercase();
        let text = if is_capitalised && is_plain { capitalised(next) } else { next.into() };
        Some(Edit { range: words.range(at..end + 1), text })
    } else {
        let needs_more = words.is(end - 1, &OPEN_ENDS);
        let is_safe = is_sure && !plain.is_empty() && (is_followed || !needs_more);
        is_safe.then(|| Edit { range: finding.range.clone(), text: plain.clone() })
    };
    finding.suggestions.extend(edit.map(|edit| Suggestion { wording: plain, edit }));
    finding
}
