//! Makes each language's vocabulary and syllable model.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use edu_text_core::model::Card;
use edu_text_core::support::without_accents;
use edu_text_core::{Entry, Language, Vocabulary, VocabularyBuilder, WordFacts, WordFlags};
use edu_text_languages::LanguagePack;
use edu_text_languages::rules::{self, Rules};

use super::levels::{EVERYDAY, Families, Levels, PRIMARY};
use super::lists::{Frequencies, WordLists, frequencies};
use super::{syllables, write_model};
use crate::data::{Data, card};

/// So many words keep a language under [`MOST_BYTES`], with its grade model.
const WORDS: usize = 44_000;
const MOST_BYTES: usize = 990_000;
/// The frequency of a word of our lists that the frequency list lacks.
const UNCOUNTED: f32 = 2.6;
/// A word is another language's if, on the Zipf scale, it is this common there and this much
/// commoner than here. A rarer one needs a wider gap, as it may be a loan.
const BORROWED: [[f32; 2]; 2] = [[5.5, 1.3], [4.5, 1.7]];
/// One that is at most this much rarer there does not tell the two apart.
const SHARED: f32 = 0.4;
/// A word that is this much commoner here than in any other language is no name.
const NATIVE: f32 = 1.2;

const SOURCES: [(&str, &str); 3] = [
    ("wordfreq 3.1, Robyn Speer", "CC BY-SA 4.0"),
    ("Wiktionary's pronunciations, through WikiPron, Lee and others 2020", "CC BY-SA"),
    ("Model-written word lists, and the English vocabulary", "CC BY-SA 4.0"),
];

pub fn train(data: &Data) -> Result<()> {
    let read = |rules: &&Rules| Ok((rules.code(), frequencies(data, rules.code())?));
    let all = rules::ALL.iter().map(read).collect::<Result<BTreeMap<_, _>>>()?;
    let levels = Levels::fit()?;
    for rules in rules::ALL {
        let others = all.iter().filter(|(code, _)| **code != rules.code()).map(|it| it.1).collect();
        let sources = Sources { rules, lists: WordLists::of(rules.code())?, others };
        let pack = sources.build(data, &all[rules.code()], &levels)?;
        let name = format!("{} words and syllables", rules.name());
        let file = pack.to_file(&card(&name, "language-words", &SOURCES));
        ensure!(file.as_bytes().len() <= MOST_BYTES, "{name}: {} bytes", file.as_bytes().len());
        write_model(rules, "words", &file)?;
    }
    Ok(())
}

struct Sources<'f> {
    rules: &'static Rules,
    lists: WordLists,
    /// The frequencies of the other languages but English.
    others: Vec<&'f Frequencies>,
}

impl Sources<'_> {
    fn build(&self, data: &Data, counted: &Frequencies, levels: &Levels) -> Result<LanguagePack> {
        let Self { rules, lists, .. } = self;
        let (mut pronounced, model) = syllables::train(data, rules)?;
        let divided = |word: &&str| (word.replace('.', ""), word.split('.').count() as u8);
        pronounced.extend(lists.syllables.iter().map(divided));
        let pack = |words: &BTreeMap<&str, WordFacts>| {
            let mut builder = VocabularyBuilder::new();
            words.iter().try_for_each(|(word, &facts)| builder.insert(word, facts))?;
            anyhow::Ok(LanguagePack::new(rules, builder.build(&Card::default()), model.clone()))
        };
        let frequencies = self.chosen(counted);
        // A function word is no form of another: "unter" is not one of "unten".
        let families = Families::new(&frequencies, |word| {
            if lists.is_function(word) {
                return vec![word.into()];
            }
            let bases = rules.bases(word).chain([word]).filter(|it| !lists.is_function(it));
            bases.flat_map(|base| spellings(base, rules.code())).collect()
        });

        let mut words = BTreeMap::new();
        for (word, &zipf) in &frequencies {
            let is_in =
                |list: &BTreeSet<_>| families.forms[&**word].iter().any(|it| list.contains(it));
            let (age, cefr) = match levels.of(word, &families) {
                _ if is_in(&lists.everyday) || lists.is_function(word) && zipf >= 5.3 => EVERYDAY,
                (age, cefr) if is_in(&lists.primary) => (age.min(PRIMARY.0), cefr.min(PRIMARY.1)),
                estimated => estimated,
            };
            let is_listed = lists.everyday.contains(&**word) || lists.primary.contains(&**word);
            let flags = self.flags(word, zipf, is_listed, families.forms[&**word].len() > 1);
            let facts =
                WordFacts { syllables: 0, zipf, age_of_acquisition: Some(age), cefr, flags };
            words.insert(word.as_str(), facts);
        }

        // Compounds and some syllables depend on which other words there are.
        let draft = pack(&words)?;
        for (&word, facts) in &mut words {
            facts.syllables =
                pronounced.get(word).copied().unwrap_or_else(|| draft.syllables(word));
            let forms = families.forms[word].iter().filter_map(|form| draft.compound(form, false));
            if let Some(compound) = forms.min_by_key(|it| it.age_of_acquisition.map(f32::to_bits)) {
                if compound.age_of_acquisition < facts.age_of_acquisition {
                    facts.age_of_acquisition = compound.age_of_acquisition;
                    facts.cefr = facts.cefr.into_iter().chain(compound.cefr).min();
                }
                facts.flags |= compound.flags & WordFlags::OFFENSIVE;
            }
        }
        pack(&words)
    }

    /// The commonest words, without elisions, and those of our lists.
    fn chosen(&self, counted: &Frequencies) -> Frequencies {
        let is_word = |word: &str| {
            word.chars().all(|c| c == '\'' || c.is_alphabetic() && c < '\u{250}')
                && word.split_once('\'').is_none_or(|(before, _)| !self.rules.is_elision(before))
        };
        // Left out, "ueber" is read as "über".
        let is_makeshift = |word: &str, zipf: f32| {
            let proper = self.rules.without_digraphs(word).and_then(|it| counted.get(&it));
            proper.is_some_and(|&proper| proper > zipf)
        };
        let words =
            counted.iter().filter(|&(word, &zipf)| is_word(word) && !is_makeshift(word, zipf));
        let mut words = Vec::from_iter(words);
        words.sort_by(|a, b| b.1.total_cmp(a.1));
        let commonest = words.into_iter().take(WORDS).map(|(word, &zipf)| (word.clone(), zipf));
        let mut chosen = Frequencies::from_iter(commonest);
        let WordLists { linking, function, everyday, primary, offensive, .. } = &self.lists;
        for word in [linking, function, everyday, primary, offensive].into_iter().flatten() {
            chosen.entry(word.to_string()).or_insert(UNCOUNTED);
        }
        chosen
    }

    fn flags(&self, word: &str, zipf: f32, is_everyday: bool, inflects: bool) -> WordFlags {
        let (lists, english) = (&self.lists, Vocabulary::english().get(word));
        let abroad = Vec::from_iter(self.others.iter().filter_map(|it| it.get(word).copied()));
        let most_abroad =
            abroad.iter().copied().chain(english.map(Entry::zipf)).fold(0.0, f32::max);
        let is_english = |flags| english.is_some_and(|entry| entry.is(flags));

        let is_function = lists.is_function(word);
        let is_ours = is_function || is_everyday || lists.openers.contains(word);
        // Names are spelled alike in many languages.
        let least_abroad = if inflects { 4 } else { 2 };
        let is_name = !is_ours
            && zipf < most_abroad + NATIVE
            && (is_english(WordFlags::NAME) && !is_english(WordFlags::FOREIGN)
                || abroad.len() >= least_abroad
                    && !is_english(WordFlags::DICTIONARY)
                    && most_abroad < 5.0);
        let is_theirs = |[least, gap]: [f32; 2]| most_abroad >= least.max(zipf + gap);
        let is_borrowed = !is_ours && BORROWED.into_iter().any(is_theirs);
        let classes = [
            (WordFlags::DICTIONARY, !is_borrowed),
            (
                WordFlags::FOREIGN,
                is_borrowed && !is_name || !is_borrowed && most_abroad >= zipf - SHARED,
            ),
            (WordFlags::NAME, is_name),
            (WordFlags::FUNCTION, is_function),
            (WordFlags::LINKING, lists.linking.contains(word)),
            (WordFlags::OPENER, is_function || lists.openers.contains(word)),
            (WordFlags::OFFENSIVE, lists.offensive.contains(word)),
        ];
        classes.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag).collect()
    }
}

/// A base without what inflection changes in it: accents ("lança"), a doubled last letter
/// ("appelle"), Dutch's doubled vowels, and the "ge" of a participle, which gives a second base.
fn spellings(base: &str, code: &str) -> Vec<String> {
    let mut letters =
        Vec::from_iter(if base.len() > 4 { without_accents(base) } else { base.into() }.chars());
    if code == "nl" {
        letters.dedup();
    } else if matches!(letters[..], [_, _, _, .., a, b] if a == b) {
        letters.pop();
    }
    let plain = String::from_iter(letters);
    let particles = match code {
        "de" => &["", "ab", "an", "auf", "aus", "ein", "mit", "um", "vor", "weg", "zu"][..],
        "nl" => &["", "an", "af", "in", "me", "op", "uit", "weg"],
        _ => &[],
    };
    let verb = particles.iter().find_map(|particle| {
        let rest =
            plain.strip_prefix(particle)?.strip_prefix("ge").filter(|rest| rest.len() > 3)?;
        Some([particle, rest].concat())
    });
    verb.into_iter().chain([plain]).collect()
}
