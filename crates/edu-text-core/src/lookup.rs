//! Finds or works out the facts of a word whether or not the vocabulary lists it whole.

use crate::key::without_accents;
use crate::table::fingerprint;
use crate::vocabulary::PackedFacts;
use crate::{Entry, Language, WordFacts, WordFlags};

/// The facts of the word whose lookup key is `key`.
pub(crate) fn look_up(key: &str, language: &dyn Language) -> Entry {
    let mut entry = language.vocabulary().get_key(key).unwrap_or_else(|| {
        if let Some((key, facts)) = language.unlisted(key) {
            return Entry::new(fingerprint(key), PackedFacts::new(facts, false));
        }
        let facts = if key.chars().all(char::is_alphabetic) {
            unlisted_letters(key, language)
        } else {
            parts(key).map(|part| part_facts(part, language)).reduce(join).unwrap_or_default()
        };
        Entry::new(fingerprint(key), PackedFacts::new(facts, false))
    });
    if entry.packed.syllables == 0 {
        entry.packed.syllables = language.syllables(key).max(1);
    }
    entry
}

/// Cuts a key into runs of letters (with inner apostrophes) and numbers (with their signs and
/// endings, as in *$1,200* and *21st*).
fn parts(key: &str) -> impl Iterator<Item = &str> {
    let mut rest = key;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && !is_currency(c));
        let first = rest.chars().next()?;
        let after_first = &rest[first.len_utf8()..];
        let after = if first.is_alphabetic() {
            after_first.trim_start_matches(|c: char| c.is_alphabetic() || c == '\'')
        } else {
            let after =
                after_first.trim_start_matches(|c: char| c.is_numeric() || c == ',' || c == '.');
            let endings = ["%", "st", "nd", "rd", "th", "'s", "s"];
            (endings.iter().filter_map(|ending| after.strip_prefix(ending)))
                .find(|after| !after.starts_with(char::is_alphabetic))
                .unwrap_or(after)
        };
        let part = &rest[..rest.len() - after.len()];
        rest = after;
        Some(part.trim_end_matches(['\'', ',', '.']))
    })
}

pub(crate) fn is_currency(c: char) -> bool {
    matches!(c, '$' | '£' | '€' | '¥')
}

fn part_facts(part: &str, language: &dyn Language) -> WordFacts {
    if !part.starts_with(char::is_alphabetic) {
        return WordFacts { syllables: language.syllables(part), ..WordFacts::default() };
    }
    let listed = |key| language.vocabulary().get_key(key).map(Entry::facts);
    let (base, added, facts) = match (listed(part), language.split_clitic(part)) {
        (None, Some((base, added))) => (base, added, listed(base)),
        (facts, _) => (part, 0, facts),
    };
    let mut facts = facts.unwrap_or_else(|| unlisted_letters(base, language));
    if facts.syllables == 0 {
        facts.syllables = language.syllables(base);
    }
    facts.syllables = facts.syllables.saturating_add(added);
    facts
}

/// An accented word borrows the facts of its plain spelling, but an accent may add a syllable.
fn unlisted_letters(key: &str, language: &dyn Language) -> WordFacts {
    let mut facts = WordFacts::default();
    if !key.is_ascii() {
        // A short match, as of "thé" with "the", is chance: the word is another language's.
        let plain = without_accents(key);
        let borrowed = language.vocabulary().get_key(&plain).filter(|_| plain.len() > 3);
        facts = borrowed.map_or(WordFacts { flags: WordFlags::FOREIGN, ..facts }, Entry::facts);
    }
    facts.syllables = facts.syllables.max(language.syllables(key));
    facts
}

/// A compound is as hard as its hardest part, and easy only if all its parts are.
pub fn join(a: WordFacts, b: WordFacts) -> WordFacts {
    let is_short =
        |part: WordFacts| part.syllables < 3 || part.flags.contains(WordFlags::SHORT_PARTS);
    let shared =
        WordFlags::DALE_CHALL | WordFlags::SPACHE | WordFlags::DICTIONARY | WordFlags::NAME;
    let mut flags = a.flags & b.flags & shared;
    flags.set(WordFlags::SHORT_PARTS, is_short(a) && is_short(b));
    WordFacts {
        syllables: a.syllables.saturating_add(b.syllables),
        zipf: a.zipf.min(b.zipf),
        age_of_acquisition: a.age_of_acquisition.zip(b.age_of_acquisition).map(|(a, b)| a.max(b)),
        cefr: a.cefr.zip(b.cefr).map(|(a, b)| a.max(b)),
        flags,
    }
}
