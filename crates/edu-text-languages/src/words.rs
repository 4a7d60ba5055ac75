//! Works out the facts of a word that the vocabulary lacks: an elision, a compound, an inflected
//! form or a number.

use edu_text_core::support::{is_one_of, join_facts, without_accents};
use edu_text_core::{Cefr, Entry, Language, WordFacts, WordFlags};

use crate::LanguagePack;

/// No longer word is taken apart.
const LONGEST_WORD: usize = 72;
const LONGEST_ELISION: usize = 9;
/// The fewest bytes in the first and in the last part of a compound.
const SHORTEST_PARTS: [usize; 2] = [3, 4];
/// A rarer word is taken to be in a compound by chance.
const RAREST_PART: f32 = 3.1;
/// The vocabulary lists every word that is commoner than this.
const UNLISTED_ZIPF: f32 = 2.7;
/// A compound is learned this many years after its hardest part, and a rare form after a common one.
const COMPOUND_YEARS: f32 = 1.5;
const FORM_YEARS: f32 = 0.5;

impl LanguagePack {
    /// The *l* and the *eau* of *l'eau*, or nothing and the whole key.
    pub(crate) fn split_elision<'k>(&self, key: &'k str) -> (&'k str, &'k str) {
        let apostrophe = key.bytes().take(LONGEST_ELISION).position(|byte| byte == b'\'');
        let parts = apostrophe.map(|at| (&key[..at], &key[at + 1..]));
        parts.filter(|it| !it.1.is_empty() && self.rules.is_elision(it.0)).unwrap_or(("", key))
    }

    pub(crate) fn unlisted_facts<'k>(&self, key: &'k str) -> (&'k str, WordFacts) {
        let (elided, key) = self.split_elision(key);
        let listed = if elided.is_empty() { None } else { self.listed(key) };
        let mut facts = listed.unwrap_or_else(|| match key.chars().all(char::is_alphabetic) {
            true => self.unlisted_letters(key),
            false => self.of_parts(key),
        });
        facts.syllables = facts.syllables.saturating_add(vowel_runs(elided.trim_end_matches("qu")));
        // An elision is a function word, and so speaks for the language.
        facts
            .flags
            .set(WordFlags::FOREIGN, elided.is_empty() && facts.flags.contains(WordFlags::FOREIGN));
        (key, facts)
    }

    fn listed(&self, key: &str) -> Option<WordFacts> {
        self.vocabulary().get_key(key).map(|entry| self.with_syllables(entry.facts(), key))
    }

    fn with_syllables(&self, facts: WordFacts, key: &str) -> WordFacts {
        if facts.syllables > 0 {
            facts
        } else {
            WordFacts { syllables: self.syllables(key), ..facts }
        }
    }

    fn unlisted_letters(&self, key: &str) -> WordFacts {
        if !key.is_ascii() && key.contains(['ß', 'œ']) {
            let plain = key.replace('ß', "ss").replace('œ', "oe");
            return self.listed(&plain).unwrap_or_else(|| self.unlisted_letters(&plain));
        }
        let respelt = self.rules.without_digraphs(key);
        (respelt.as_deref().and_then(|it| self.listed(it)))
            .or_else(|| self.derived(key))
            .or_else(|| self.derived(respelt.as_deref()?))
            .unwrap_or_else(|| self.with_syllables(WordFacts::default(), key))
    }

    fn derived(&self, key: &str) -> Option<WordFacts> {
        let key = Some(key).filter(|key| key.len() <= LONGEST_WORD)?;
        let facts = self.inflected(key).or_else(|| self.compound(key, true))?;
        Some(self.with_syllables(WordFacts { zipf: facts.zipf.min(UNLISTED_ZIPF), ..facts }, key))
    }

    /// The facts of a word that is made of listed ones. With `takes_particles`, its first part may
    /// be a function word, as in *hinaufklettern*.
    #[doc(hidden)]
    pub fn compound(&self, key: &str, takes_particles: bool) -> Option<WordFacts> {
        let mut facts = self.joined(key, takes_particles, true)?;
        facts.age_of_acquisition = facts.age_of_acquisition.map(|age| age + COMPOUND_YEARS);
        facts.cefr = facts.cefr.and_then(|level| Cefr::from_number(level as u8 + 1));
        Some(WordFacts {
            flags: WordFlags::DICTIONARY | facts.flags & WordFlags::OFFENSIVE,
            ..facts
        })
    }

    fn joined(&self, key: &str, takes_particles: bool, may_nest: bool) -> Option<WordFacts> {
        let (vocabulary, [first, last]) = (self.vocabulary(), SHORTEST_PARTS);
        let part = |part: &str, may_be_function: bool| {
            let is_part = |entry: &Entry| {
                entry.flags() & (WordFlags::DICTIONARY | WordFlags::NAME) == WordFlags::DICTIONARY
                    && entry.zipf() >= RAREST_PART
                    && (!part.is_ascii() || vowel_runs(part) > 0)
                    && (may_be_function || !entry.is(WordFlags::FUNCTION))
            };
            vocabulary.get_key(part).filter(is_part).map(|it| self.with_syllables(it.facts(), part))
        };
        self.rules.linkers.first()?;
        (first..=key.len().checked_sub(last)?).find_map(|at| {
            let (before, after) = key.split_at_checked(at)?;
            let head = part(after, false)?;
            let modifiers = self.rules.linkers.iter().filter_map(|linker| {
                Some((before.strip_suffix(linker).filter(|it| it.len() >= first)?, *linker))
            });
            let nested = |it| may_nest.then(|| self.joined(it, takes_particles, false)).flatten();
            let (modifier, linker) =
                (modifiers.clone().find_map(|(it, by)| Some((part(it, takes_particles)?, by))))
                    .or_else(|| modifiers.clone().find_map(|(it, by)| Some((nested(it)?, by))))?;
            let mut facts = join(modifier, head);
            facts.syllables = facts.syllables.saturating_add(vowel_runs(linker));
            Some(facts)
        })
    }

    /// The facts of the commonest listed word that differs only in its ending, without syllables.
    fn inflected(&self, key: &str) -> Option<WordFacts> {
        let (vocabulary, mut form) = (self.vocabulary(), String::new());
        let mut commonest: Option<Entry> = None;
        for base in self.rules.bases(key).filter(|base| base.len() > 3 || key.len() > 5) {
            // An ending may add an accent: "Äffchen", "dándole".
            let plain = (!base.is_ascii()).then(|| without_accents(base));
            let bases = [base].into_iter().chain(plain.as_deref());
            for (base, ending) in
                bases.flat_map(|it| self.rules.base_endings.iter().map(move |end| (it, end)))
            {
                form.clear();
                form.extend([base, ending]);
                let found = vocabulary.get_key(&form).filter(|entry| {
                    entry.is(WordFlags::DICTIONARY) && !entry.is(WordFlags::FUNCTION)
                });
                if found.map(Entry::zipf) > commonest.map(Entry::zipf) {
                    commonest = found;
                }
            }
        }
        let facts = commonest?.facts();
        let age_of_acquisition = facts.age_of_acquisition.map(|age| age + FORM_YEARS);
        Some(WordFacts { syllables: 0, age_of_acquisition, ..facts })
    }

    /// Joins the facts of the runs of letters and the numbers in a key.
    fn of_parts(&self, key: &str) -> WordFacts {
        let (mut rest, mut whole, mut follows_number) = (key, None, false);
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let (gap, from_part) = rest.split_at(start);
            let is_letters = from_part.starts_with(char::is_alphabetic);
            rest = from_part.trim_start_matches(|c: char| match is_letters {
                true => c.is_alphabetic(),
                false => c.is_numeric() || c == '.' || c == ',',
            });
            let part = &from_part[..from_part.len() - rest.len()];
            let spoken = |count: usize| WordFacts {
                syllables: count.try_into().unwrap_or(u8::MAX),
                ..WordFacts::default()
            };
            let facts = if !is_letters {
                let numerals = &self.rules.numerals;
                let percent = if rest.starts_with('%') { numerals.percent } else { 0 };
                spoken(numerals.syllables(part.trim_end_matches(['.', ','])) + percent)
            } else if follows_number && is_one_of(part, self.rules.ordinal_endings) {
                spoken(1)
            } else if is_clitic(gap, part, rest) {
                continue;
            } else {
                self.listed(part).unwrap_or_else(|| self.unlisted_letters(part))
            };
            follows_number = !is_letters;
            whole = Some(whole.map_or(facts, |before| join(before, facts)));
        }
        whole.unwrap_or_default()
    }
}

fn join(a: WordFacts, b: WordFacts) -> WordFacts {
    let facts = join_facts(a, b);
    WordFacts { flags: facts.flags | (a.flags | b.flags) & WordFlags::OFFENSIVE, ..facts }
}

/// Consonants that are said with a neighbour: those of *auto's*, *va-t'en* and *a-t-il*.
fn is_clitic(before: &str, part: &str, after: &str) -> bool {
    let is_tied = before == "'" || after.starts_with('\'') || (part == "t" && before == "-");
    is_tied && part.is_ascii() && vowel_runs(part) == 0
}

/// The syllables of a few ASCII letters.
fn vowel_runs(letters: &str) -> u8 {
    let is_vowel = |letter: &u8| matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y');
    let runs = letters.as_bytes().chunk_by(|a, b| is_vowel(a) == is_vowel(b));
    runs.filter(|run| is_vowel(&run[0])).take(u8::MAX.into()).count() as u8
}
