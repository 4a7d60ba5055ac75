//! The formulas' scores, and `--only`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Result, bail};
use edu_text::Language;
use edu_text::languages::LanguagePack;
use edu_text::readability::{Counts, Error, Formula, Totals, languages};
use serde::{Serialize, Serializer};

use super::report::Report;
use crate::batch::Row;
use crate::languages::Languages;
use crate::task::{Task, counted};

/// The names of the formulas of a language, by its code.
fn names_in(code: &str) -> Vec<&'static str> {
    match LanguagePack::named(code) {
        Ok(pack) => pack.rules().formulas().iter().map(|formula| formula.name).collect(),
        Err(_) => Formula::ALL.iter().map(|formula| formula.name()).collect(),
    }
}

/// Reads the name of a formula of any language.
pub fn name(given: &str) -> Result<&'static str, String> {
    let wanted = given.trim().to_lowercase().replace('-', "_");
    let mut others = LanguagePack::all().flat_map(|pack| names_in(pack.code()));
    given.parse().map(Formula::name).or_else(|error| {
        others
            .find(|name| *name == wanted)
            .ok_or(format!("{error}, or those of another --language"))
    })
}

#[derive(Serialize)]
pub struct Scores {
    /// `None` for English.
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'static str>,
    counts: Totals,
    #[serde(serialize_with = "by_name")]
    formulas: Vec<(Named, f64)>,
}

enum Named {
    English(Formula),
    Other(&'static languages::Formula),
}

fn by_name<S: Serializer>(scores: &[(Named, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    let named = scores.iter().map(|(formula, score)| match formula {
        Named::English(formula) => (formula.name(), score),
        Named::Other(formula) => (formula.name, score),
    });
    BTreeMap::from_iter(named).serialize(serializer)
}

impl Scores {
    pub fn of_english(counts: Totals, scores: impl Iterator<Item = (Formula, f64)>) -> Self {
        let formulas = scores.map(|(formula, score)| (Named::English(formula), score)).collect();
        Self { language: None, counts, formulas }
    }

    pub fn of_pack(
        pack: &LanguagePack,
        counts: &languages::Counts,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let languages::Counts { sentences, words, syllables, .. } = *counts;
        let wanted = pack.rules().formulas().iter().filter(|formula| is_wanted(formula.name));
        let formulas =
            wanted.map(|it| (Named::Other(it), it.score(|of| counts.measure(of)))).collect();
        Self {
            language: Some(pack.code()),
            counts: Totals { sentences, words, syllables },
            formulas,
        }
    }

    pub fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let Totals { sentences, words, syllables } = self.counts;
        let totals = [(sentences, "sentence"), (words, "word"), (syllables, "syllable")];
        writeln!(out, "  {}\n", totals.map(|(count, noun)| counted(count, noun)).join(", "))?;
        if self.formulas.is_empty() {
            writeln!(out, "  None of those formulas is for this language.")?;
        }
        self.formulas.iter().try_for_each(|(formula, score)| match formula {
            Named::English(it) => writeln!(out, "  {it:20}{score:6.1}  {}", scale(*it)),
            Named::Other(it) => writeln!(out, "  {:20}{score:6.1}  {}", it.title, it.scale),
        })
    }
}

/// How to read a score.
fn scale(formula: Formula) -> &'static str {
    match formula {
        Formula::FleschReadingEase => "0 is very hard, 100 very easy",
        Formula::DaleChall => "under 5 is grade 4 or below, 9 is college",
        Formula::NewDaleChall => "58 and up is grade 1, under 22 is college",
        Formula::Spache => "grade, meant for 1 to 4",
        Formula::Lix => "under 30 is very easy, over 60 very hard",
        Formula::Rix => "1.8 is grade 6, 7.2 is college",
        Formula::McalpineEflaw => "up to 20 is very easy, 30 is confusing",
        _ => "grade",
    }
}

pub struct OnlyFormulas {
    languages: Languages,
    names: Vec<&'static str>,
    /// Those of them that are for English.
    english: Vec<Formula>,
}

impl OnlyFormulas {
    /// Where each text's language is detected, it gets those of the formulas that are its own.
    pub fn new(names: Vec<&'static str>, languages: Languages) -> Result<Self> {
        if let Some(language) = languages.only() {
            let own = names_in(language.code());
            if let Some(name) = names.iter().find(|name| !own.contains(name)) {
                let (language, own) = (language.name(), own.join(", "));
                bail!(
                    "`{name}` is no formula for {language}; choose from {own}, or give its --language"
                );
            }
        }
        let english = names.iter().filter_map(|name| name.parse().ok()).collect();
        Ok(Self { languages, names, english })
    }

    fn count(&self, row: &Row<'_>, english: &dyn Language) -> Result<Result<Counts, Error>> {
        let Some(layout) = row.layout() else {
            return Ok(Formula::count_for(&self.english, row.text()?, english));
        };
        let (counts, objection) = if self.english.iter().all(|it| it.needs_only_totals()) {
            let (totals, objection) = Totals::count_with_layout(row.text()?, layout, english)?;
            (totals.into(), objection)
        } else {
            let document = row.document(english)?;
            (Counts::of(&document), document.check_language().err())
        };
        Ok(objection.map_or(Ok(counts), |reason| Err(reason.into())))
    }
}

impl Task for OnlyFormulas {
    type Output = Report<Scores>;

    fn run(&self, row: &Row<'_>) -> Result<Self::Output> {
        Report::new(row, &self.languages, |language| {
            if language.code() != "en" {
                let (document, pack) =
                    (row.document(language)?, LanguagePack::named(language.code())?);
                let counts = document.check_language().map(|()| languages::Counts::of(&document));
                let scores =
                    counts.map(|it| Scores::of_pack(pack, &it, |name| self.names.contains(&name)));
                return Ok(scores.map_err(Error::from));
            }
            Ok(self.count(row, language)?.and_then(|counts| {
                let score = |&formula: &Formula| Ok((formula, formula.of(&counts)?));
                let scores = self.english.iter().map(score).collect::<Result<Vec<_>, Error>>()?;
                let Counts { sentences, words, syllables, .. } = counts;
                Ok(Scores::of_english(Totals { sentences, words, syllables }, scores.into_iter()))
            }))
        })
    }

    fn describe(&self, _: &str, report: &Self::Output, out: &mut dyn Write) -> io::Result<()> {
        report.describe(out, Scores::describe)
    }
}
