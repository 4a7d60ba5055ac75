//! The word lists and norms that the vocabulary draws on.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use edu_text_core::grammar::Inflection;
use edu_text_core::{Cefr, lookup_key};
use serde::Deserialize;

use crate::data::Data;
use crate::grammar::inflections;
use crate::syllables::Pronounced;

#[derive(Deserialize)]
struct Listed {
    word: String,
    #[serde(default)]
    level: u8,
    #[serde(default)]
    aoa_band: f64,
}

/// A word's grade, from 0 (before school) to 18, and its CEFR level, from 1 (A1) to 7 (beyond C2).
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Judged {
    pub grade: f64,
    pub cefr: f64,
}

impl Judged {
    /// Combines the grades, and the CEFR levels, of two words.
    pub fn zip(self, other: Self, choose: fn(f64, f64) -> f64) -> Self {
        Self { grade: choose(self.grade, other.grade), cefr: choose(self.cefr, other.cefr) }
    }
}

#[derive(Deserialize)]
struct JudgedRow {
    word: String,
    #[serde(flatten)]
    levels: Judged,
}

#[derive(Default)]
pub struct Lists {
    pub pronounced: BTreeMap<String, Pronounced>,
    /// The lemmas that each inflected form may belong to.
    lemmas: BTreeMap<String, BTreeSet<String>>,
    /// The inflected forms of each lemma.
    pub forms: BTreeMap<String, BTreeSet<String>>,
    pub dale_chall: BTreeSet<String>,
    pub spache: BTreeSet<String>,
    pub cefr: BTreeMap<String, Cefr>,
    /// Rated ages of acquisition in years, for a word's earliest sense.
    pub ages: BTreeMap<String, f64>,
    /// Model-labelled levels, for a word's commonest sense.
    pub judged: BTreeMap<String, Judged>,
}

impl Lists {
    pub fn read(data: &Data) -> Result<Self> {
        let mut lists = Self::default();
        for row in data.rows::<Pronounced>("text/syllables.train")? {
            lists.pronounced.insert(row.word.clone(), row);
        }
        for Inflection { lemma, word, .. } in inflections::read_with(data, |_| 0.0)? {
            let (lemma, word) = (key(&lemma), key(&word));
            let family = lists.forms.entry(lemma.clone()).or_default();
            if word != lemma {
                family.insert(word.clone());
                lists.lemmas.entry(word).or_default().insert(lemma);
            }
        }

        let easy = |name| -> Result<BTreeSet<String>> {
            Ok(data.rows::<Listed>(name)?.iter().map(|row| key(&row.word)).collect())
        };
        lists.dale_chall = easy("text/easy-dale-chall")?;
        lists.spache = easy("text/easy-spache")?;
        for row in data.rows::<Listed>("readability/cefr-words")? {
            let Some(level) = Cefr::from_number(row.level) else { continue };
            for spelling in row.word.split('/').filter(|spelling| !spelling.contains([' ', '.'])) {
                let lowest = lists.cefr.entry(key(spelling)).or_insert(level);
                *lowest = level.min(*lowest);
            }
        }
        for row in data.rows::<Listed>("readability/aoa-glasgow")? {
            // Bands are two years wide; senses are marked as in "toast (bread)".
            let age = 2.18 * row.aoa_band - 0.4;
            let word = row.word.split(" (").next().unwrap_or_default();
            let earliest = lists.ages.entry(key(word)).or_insert(age);
            *earliest = age.min(*earliest);
        }
        for line in include_str!("more-words.txt").lines().filter(|line| !line.starts_with('#')) {
            let mut fields = line.split(' ');
            let mut number = || fields.next().unwrap_or_default().parse();
            let levels = Judged { grade: number()?, cefr: number()? };
            lists.judged.extend(fields.map(|word| (key(word), levels)));
        }
        let judged = data.rows::<JudgedRow>("judged/words")?.into_iter();
        lists.judged.extend(judged.map(|row| (key(&row.word), row.levels)));
        Ok(lists)
    }

    /// The lists without wordfreq's frequencies and the published levels, some of which are
    /// share-alike. The model-labelled levels stand in for those.
    pub fn without_share_alike(mut self) -> Self {
        self.pronounced.values_mut().for_each(|row| row.zipf = 0.0);
        self.ages.clear();
        self.cefr = (self.judged.iter())
            .filter_map(|(word, it)| Some((word.clone(), Cefr::from_number(it.cefr as u8)?)))
            .collect();
        self
    }

    pub fn lemmas_of(&self, form: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.lemmas.get(form).into_iter().flatten().map(String::as_str)
    }

    pub fn inflects(&self, word: &str) -> bool {
        self.forms.contains_key(word) || self.lemmas.contains_key(word)
    }

    /// Whether `word` is a headword of a list made for learners.
    pub fn is_taught(&self, word: &str) -> bool {
        self.dale_chall.contains(word) || self.spache.contains(word) || self.cefr.contains_key(word)
    }

    /// Whether `word` is on `list`, or is a listed word with one of the regular `endings`.
    pub fn is_easy(&self, word: &str, list: &BTreeSet<String>, endings: &[&str]) -> bool {
        let is_regular = |lemma: &str| {
            let root = lemma.strip_suffix(['e', 'y']).unwrap_or(lemma);
            word.len() > lemma.len()
                && word.starts_with(root.strip_suffix('i').unwrap_or(root))
                && endings.iter().any(|ending| word.ends_with(ending))
        };
        list.contains(word)
            || self.lemmas_of(word).any(|lemma| list.contains(lemma) && is_regular(lemma))
    }

    /// The lowest level of the word and its lemmas.
    pub fn level(&self, word: &str) -> Option<Cefr> {
        let inherited = self.lemmas_of(word).filter_map(|lemma| self.cefr.get(lemma));
        self.cefr.get(word).into_iter().chain(inherited).min().copied()
    }
}

fn key(word: &str) -> String {
    lookup_key(word.trim_end_matches('.')).into_owned()
}
