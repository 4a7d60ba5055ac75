//! Builds the embedded English vocabulary.

pub mod basic;
mod classes;
mod levels;
mod lists;
pub mod usage;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use edu_lm::WordVectors;
use edu_text_core::{
    Abbreviation, English, Language, SyllableModel, Vocabulary, VocabularyBuilder, WordFacts,
    WordFlags,
};
use levels::LevelModel;
use lists::Lists;
use usage::Corpus;

use crate::data::{Data, card, read_model, write_model};
use crate::syllables::CMU_DICTIONARY;

pub const CORPUS: (&str, &str) = (
    "Wikipedia, Simple English Wikipedia, Standard Ebooks, OpenStax, Tatoeba and the other \
     corpora named in NOTICE",
    "CC BY-SA 3.0, CC BY, CC0 and public domain",
);

pub const VECTORS: (&str, &str) =
    ("Word vectors distilled from sentence-transformers/all-MiniLM-L6-v2", "Apache-2.0");

pub const JUDGED_WORDS: (&str, &str) =
    ("Model-labelled grades and CEFR levels of words, made for this project", "MIT OR Apache-2.0");

const EASY_WORDS: (&str, &str) =
    ("New Dale-Chall and revised Spache lists, as published by Titus Wormer", "MIT");

const SOURCES: [(&str, &str); 10] = [
    JUDGED_WORDS,
    CORPUS,
    VECTORS,
    CMU_DICTIONARY,
    ("wordfreq, Robyn Speer", "CC BY-SA 4.0"),
    crate::grammar::inflections::SOURCE,
    EASY_WORDS,
    ("CEFR-J Wordlist 1.5, Yukio Tono, Tokyo University of Foreign Studies", "free use if cited"),
    ("Octanove Vocabulary Profile C1/C2", "CC BY-SA 4.0"),
    ("Glasgow Norms, Scott, Keitel, Becirspahic, Yao and Sereno 2019", "CC BY"),
];

struct Sources<'m> {
    corpus: Corpus,
    lists: Lists,
    syllable_model: &'m SyllableModel,
    classes: BTreeMap<&'static str, WordFlags>,
}

pub fn train(data: &Data) -> Result<()> {
    let syllables = SyllableModel::from_bytes(read_model("edu-text-english", "syllables")?)?;
    let vectors = WordVectors::from_bytes(read_model("edu-lm-vectors", "vectors")?)?;
    write_model("edu-text-english", "vocabulary", build(data, &syllables, &vectors)?.file())
}

/// Makes the vocabulary from the data and these models.
pub fn build(
    data: &Data,
    syllable_model: &SyllableModel,
    vectors: &WordVectors,
) -> Result<Vocabulary> {
    let sources = Sources::new(Corpus::count(data)?, Lists::read(data)?, syllable_model);
    let levels = LevelModel::fit(&sources, vectors)?;

    let mut builder = VocabularyBuilder::new();
    for word in sources.words() {
        let mut facts = sources.facts(word);
        // A name's frequency says nothing about when it is learned.
        if facts.flags.contains(WordFlags::DICTIONARY) || !facts.flags.contains(WordFlags::NAME) {
            let (age, cefr) = levels.facts(word);
            (facts.age_of_acquisition, facts.cefr) = (Some(age as f32), cefr);
        }
        builder.insert(word, facts)?;
    }
    let mut card = card("English vocabulary", "vocabulary", &SOURCES);
    for (name, correlation) in ["grades", "CEFR levels"].into_iter().zip(levels.correlations) {
        println!("Estimated {name} follow the judged ones at Spearman {correlation:.3}.");
        card.scores.insert(format!("estimated {name}, cross-validated Spearman"), correlation);
    }
    Ok(builder.build(&card))
}

fn closed_classes() -> BTreeMap<&'static str, WordFlags> {
    let function = WordFlags::FUNCTION | WordFlags::DICTIONARY;
    let english = [
        (classes::LINKING, function | WordFlags::LINKING),
        (classes::OTHER_FUNCTION, function),
        (classes::SPEECH_VERBS, WordFlags::SPEECH_VERB),
    ];
    let mut flags = BTreeMap::new();
    for (words, class) in
        english.into_iter().chain(classes::FOREIGN.map(|words| (words, WordFlags::FOREIGN)))
    {
        for word in words.split_whitespace() {
            *flags.entry(word).or_default() |= class;
        }
    }
    flags
}

impl<'m> Sources<'m> {
    fn new(corpus: Corpus, lists: Lists, syllable_model: &'m SyllableModel) -> Self {
        Self { corpus, lists, syllable_model, classes: closed_classes() }
    }

    /// All that is known of a word but its levels.
    fn facts(&self, word: &str) -> WordFacts {
        WordFacts {
            syllables: self.syllables(word),
            zipf: self.zipf(word) as f32,
            age_of_acquisition: None,
            cefr: None,
            flags: self.flags(word),
        }
    }

    /// Every word worth its bytes: those in use, those on a list, and those that the syllable
    /// model gets wrong.
    fn words(&self) -> BTreeSet<&str> {
        let Self { corpus, lists, .. } = self;
        let in_use = corpus.words.iter().filter(|(word, usage)| {
            usage.documents >= 6 || (usage.lower_case >= 1 && lists.inflects(word))
        });
        let pronounced = lists.pronounced.iter().filter(|(word, row)| {
            row.zipf >= 2.8
                || (row.zipf >= 1.5 && lists.inflects(word))
                || !row.syllables.contains(&self.syllable_model.count(word))
        });
        let headwords = (lists.dale_chall.iter().chain(&lists.spache))
            .chain(lists.cefr.keys())
            .chain(lists.ages.keys());
        let easy_forms = (lists.dale_chall.iter().chain(&lists.spache))
            .filter_map(|word| lists.forms.get(word))
            .flatten();

        let is_word = |word: &&str| {
            let is_spelled = word.chars().all(|c| c.is_alphabetic() || c == '\'' || c == '-');
            // Possessives and most compounds are looked up by their parts.
            let has_parts = English::embedded().split_clitic(word).is_some() || word.contains('-');
            is_spelled
                && word.starts_with(char::is_alphabetic)
                && word.ends_with(char::is_alphabetic)
                && (!has_parts || lists.is_taught(word) || word.ends_with("n't"))
        };
        (in_use.map(|(word, _)| word).chain(pronounced.map(|(word, _)| word)))
            .chain(headwords.chain(easy_forms))
            .map(String::as_str)
            .filter(is_word)
            .chain(self.classes.keys().copied())
            .collect()
    }

    fn syllables(&self, word: &str) -> u8 {
        // "Dr" is listed as "drive" first, but before a name it is the longer "doctor".
        let is_title = English::embedded().abbreviation(word) == Some(Abbreviation::Leading);
        let listed = self.lists.pronounced.get(word).and_then(|row| {
            let main = row.syllables.first()?;
            // Of two pronunciations, dictionaries count the shorter: "hour", "every", "our".
            // A contraction keeps its syllabic ending: "didn't".
            let shorter =
                row.syllables.iter().find(|&&count| count + 1 == *main && !word.contains('\''));
            if is_title { row.syllables.iter().max() } else { shorter.or(Some(main)) }
        });
        match (listed, English::embedded().split_clitic(word)) {
            (Some(&count), _) => count.max(1),
            _ if word.contains('-') => word.split('-').map(|part| self.syllables(part)).sum(),
            (None, Some((base, added))) if !word.ends_with("n't") => self.syllables(base) + added,
            _ => self.syllable_model.count(word),
        }
    }

    /// The corpus's figure, averaged with wordfreq's where there is one.
    fn zipf(&self, word: &str) -> f64 {
        if word.contains('-') {
            return word.split('-').map(|part| self.zipf(part)).fold(f64::MAX, f64::min);
        }
        let counted = (self.corpus.balanced_rate(&self.corpus.usage(word)) + 10.0).log10();
        match self.lists.pronounced.get(word) {
            Some(row) if row.zipf > 0.0 => f64::midpoint(counted, row.zipf),
            _ => counted,
        }
    }

    fn flags(&self, word: &str) -> WordFlags {
        let (lists, usage) = (&self.lists, self.corpus.usage(word));
        let mut flags = self.classes.get(word).copied().unwrap_or_default();
        let is_name =
            usage.capital_inside > 4 * usage.lower_case && !flags.contains(WordFlags::FUNCTION);
        let is_ordinary = if flags.contains(WordFlags::FOREIGN) {
            lists.level(word).is_some_and(|level| level as u8 <= 3) && word.len() > 2
        } else {
            let is_attested = usage.lower_case >= 20 && usage.documents >= 10;
            lists.is_taught(word)
                || (word.len() > 2 && (lists.inflects(word) || is_attested) && !is_name)
        };
        let plain_endings = ["s", "ed", "ing"];
        let all_endings = ["s", "ed", "ing", "er", "est"];
        for (flag, holds) in [
            (WordFlags::DALE_CHALL, lists.is_easy(word, &lists.dale_chall, &all_endings)),
            (WordFlags::SPACHE, lists.is_easy(word, &lists.spache, &plain_endings)),
            (WordFlags::SHORT_PARTS, self.has_short_parts(word)),
            (WordFlags::DICTIONARY, is_ordinary),
            (WordFlags::NAME, is_name),
            (WordFlags::OPENER, word == "i" || usage.capital_first > 2 * usage.capital_inside + 2),
        ] {
            if holds {
                flags |= flag;
            }
        }
        flags
    }

    /// Gunning's exceptions: "created" and "trespasses"; "bookkeeper" and "butterfly".
    fn has_short_parts(&self, word: &str) -> bool {
        let is_short = |part: &str| self.syllables(part) < 3;
        let is_listed = |part: &str| self.lists.is_easy(part, &self.lists.dale_chall, &["s", "ed"]);
        let is_easy = |part: &str| {
            // "Keeper" and "hoppers" are as easy as "keep" and "hopped".
            let doer = part.strip_suffix("er").or_else(|| part.strip_suffix("ers"));
            let is_doer = doer.is_some_and(|root| {
                root.len() > 2 && (is_listed(root) || is_listed(&format!("{root}ed")))
            });
            part.len() >= 3 && is_short(part) && (is_listed(part) || is_doer)
        };
        // "Less", "ant" and their like are words, but end other words only as suffixes.
        let is_suffix = |part: &str| {
            [
                "less", "able", "ant", "ants", "age", "ages", "ate", "ship", "ships", "ally",
                "ring", "ice", "ices",
            ]
            .contains(&part)
        };
        let is_inflected = word.ends_with("ed") || word.ends_with("es");
        !is_short(word)
            && ((is_inflected && self.lists.lemmas_of(word).any(is_short))
                || (word.contains('-') && word.split('-').all(is_short))
                || (1..word.len()).filter_map(|at| word.split_at_checked(at)).any(
                    |(first, second)| {
                        is_easy(first)
                            && is_easy(second)
                            && !is_suffix(second)
                            && self.syllables(first) + self.syllables(second)
                                == self.syllables(word)
                    },
                ))
    }
}
