//! A text's scores in English or another language, or the reason that it has none.

use std::io::{self, Write};

use anyhow::Result;
use edu_text::languages::LanguagePack;
use edu_text::readability::{Assessment, Counts, Distribution, Error, Formula, Totals, languages};
use edu_text::{Cefr, English, Language};
use serde::Serialize;

use super::formulas::Scores;
use crate::batch::Row;
use crate::languages::{Languages, Refusal};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Report<T> {
    Scored {
        /// Only for English that was asked for. Other languages' scores carry their own.
        #[serde(skip_serializing_if = "Option::is_none")]
        language: Option<&'static str>,
        #[serde(flatten)]
        scores: T,
        /// The name of the language, if it was detected.
        #[serde(skip)]
        detected: Option<&'static str>,
    },
    Refused {
        #[serde(skip_serializing_if = "Option::is_none")]
        language: Option<Option<&'static str>>,
        grade: (),
        interval: (),
        cefr: (),
        formulas: (),
        #[serde(flatten)]
        refusal: Refusal,
        counts: AnyCounts,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum AnyCounts {
    English(Counts),
    Other(languages::Counts),
}

impl<T> Report<T> {
    /// `score` is given the row's language. Its inner error may be that there is nothing to grade.
    pub fn new(
        row: &Row<'_>,
        languages: &Languages,
        score: impl FnOnce(&dyn Language) -> Result<Result<T, Error>>,
    ) -> Result<Self> {
        let (text, layout) = (row.text()?, row.layout());
        let (language, refusal) = match languages.of(text, layout) {
            Err(refusal) => (None, refusal),
            Ok(language) => match score(language)? {
                Ok(scores) => {
                    let detected = languages.only().is_none().then(|| language.name());
                    let language =
                        Some(language.code()).filter(|&it| languages.is_named && it == "en");
                    return Ok(Self::Scored { language, scores, detected });
                }
                Err(error) => {
                    let reason = error.unreadable().ok_or(error)?;
                    (languages.only(), languages.refusal(language, reason, text, layout))
                }
            },
        };
        let document = row.document(language.unwrap_or(English::embedded()))?;
        let code = language.map(Language::code);
        let counts = match code {
            Some("en") => AnyCounts::English(Counts::of(&document)),
            _ => AnyCounts::Other(languages::Counts::of(&document)),
        };
        let language = (languages.is_named || code != Some("en")).then_some(code);
        Ok(Self::Refused {
            language,
            grade: (),
            interval: (),
            cefr: (),
            formulas: (),
            refusal,
            counts,
        })
    }

    pub fn describe(
        &self,
        out: &mut dyn Write,
        scored: impl FnOnce(&T, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Scored { scores, detected, .. } => {
                detected.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
                scored(scores, out)
            }
            Self::Refused { refusal, .. } => writeln!(out, "  {}", refusal.message),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Assessed {
    English(Assessment),
    Other(languages::Assessment),
}

impl Assessed {
    /// Its grade, interval, CEFR level and distribution.
    pub fn estimate(&self) -> (f64, [f64; 2], Option<Cefr>, &Distribution) {
        match self {
            Self::English(it) => (it.grade, it.interval, it.cefr, &it.distribution),
            Self::Other(it) => (it.grade, it.interval, it.cefr, &it.distribution),
        }
    }

    pub fn scores(&self) -> Scores {
        match self {
            Self::English(Assessment { counts, formulas, .. }) => {
                let Counts { sentences, words, syllables, .. } = *counts;
                let scores = Formula::ALL.iter().map(|&formula| (formula, formulas.get(formula)));
                Scores::of_english(Totals { sentences, words, syllables }, scores)
            }
            Self::Other(languages::Assessment { language, counts, .. }) => {
                let pack =
                    LanguagePack::named(language).expect("the command's languages are packs");
                Scores::of_pack(pack, counts, |_| true)
            }
        }
    }
}
