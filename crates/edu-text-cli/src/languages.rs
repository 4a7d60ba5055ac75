//! The `--language` option, and the refusal of text in another language.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use edu_text::languages::{Detected, LanguagePack, detect};
use edu_text::readability::GradeModel;
use edu_text::{Abbreviation, English, Language, Layout, Unreadable, Vocabulary};
use serde::Serialize;

use crate::models::{self, Models};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// en, de, es, fr, it, pt, nl, or auto to detect each text's [default: en, or that of --model]
    #[arg(long, value_name = "CODE", value_parser = Wanted::parse)]
    language: Option<Wanted>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Auto,
    English,
    Pack(&'static LanguagePack),
}

impl Wanted {
    fn parse(name: &str) -> Result<Self, &'static str> {
        match name.trim().to_lowercase().split(['-', '_']).next() {
            Some("auto") => Ok(Self::Auto),
            Some("en" | "english") => Ok(Self::English),
            _ => (LanguagePack::named(name).map(Self::Pack))
                .or(Err("the language must be en, de, es, fr, it, pt, nl or auto")),
        }
    }
}

impl Options {
    /// The languages as `options` change them. `english` is the one that `options` has opened.
    pub fn open(
        &self,
        english: English,
        options: &models::Options,
        models: &Models,
    ) -> Result<Languages> {
        let of_model = models.language()?;
        let wanted = match (self.language, &of_model) {
            (Some(wanted), _) => wanted,
            (None, None) => Wanted::English,
            (None, Some((_, code))) => Wanted::parse(code).map_err(anyhow::Error::msg)?,
        };
        let vocabulary = Some(english.vocabulary()).filter(|_| models.gave(Vocabulary::FORMAT));
        ensure!(
            vocabulary.is_none() || !matches!(wanted, Wanted::Auto),
            "a vocabulary is of one language; name it with --language"
        );
        let adapt = |pack: &LanguagePack| {
            let add = |pack: LanguagePack, word: &String| {
                pack.with_abbreviation(word, Abbreviation::Leading)
            };
            let pack = options.abbreviations().iter().fold(pack.clone(), add);
            vocabulary.cloned().into_iter().fold(pack, LanguagePack::with_vocabulary)
        };
        let packs = match wanted {
            Wanted::Auto => LanguagePack::all().map(adapt).collect(),
            Wanted::English => Vec::new(),
            Wanted::Pack(pack) => vec![adapt(pack)],
        };
        let is_auto = matches!(wanted, Wanted::Auto);
        let languages = Languages {
            english,
            packs,
            is_auto,
            has_model: of_model.is_some(),
            is_named: self.language.is_some(),
        };
        if let Some(((path, code), language)) = of_model.zip(languages.only()) {
            let asked = language.code();
            ensure!(
                code == asked,
                "{path}: this model is for the language `{code}`, and not `{asked}`"
            );
        }
        Ok(languages)
    }
}

/// The languages that texts may be in.
pub struct Languages {
    english: English,
    packs: Vec<LanguagePack>,
    is_auto: bool,
    /// Whether a model was given, which is of one language.
    has_model: bool,
    /// Whether `--language` was given.
    pub is_named: bool,
}

impl Languages {
    /// The one language of all the texts, unless each text's is detected.
    pub fn only(&self) -> Option<&dyn Language> {
        (!self.is_auto).then(|| self.packs.first().map_or(&self.english as _, |pack| pack as _))
    }

    /// Those other than English.
    pub fn packs(&self) -> &[LanguagePack] {
        &self.packs
    }

    /// [`Self::only`], for a command that cannot detect.
    pub fn one(&self) -> Result<&dyn Language> {
        let Some(language) = self.only() else {
            bail!("name the one language of the texts, not auto")
        };
        Ok(language)
    }

    /// The language to analyse a text in, or the refusal of one that is not built in.
    pub fn of(&self, text: &str, layout: Option<&Layout>) -> Result<&dyn Language, Refusal> {
        if let Some(language) = self.only() {
            return Ok(language);
        }
        match detect(&body(text, layout)) {
            Detected::Pack(found) => {
                let own = self.packs.iter().find(|pack| pack.code() == found.code());
                Ok(own.unwrap_or(found))
            }
            found @ Detected::Other(_) => Err(Refusal::of_detected(None, found, self.has_model)),
            _ => Ok(&self.english),
        }
    }

    /// Says why a text has nothing in `language`, and what it has.
    pub fn refusal(
        &self,
        language: &dyn Language,
        reason: Unreadable,
        text: &str,
        layout: Option<&Layout>,
    ) -> Refusal {
        let asked = (!self.is_auto).then(|| language.name());
        let found = (reason == Unreadable::OtherLanguage).then(|| detect(&body(text, layout)));
        match found.filter(|it| it.language().is_none_or(|it| it.code() != language.code())) {
            Some(found) => Refusal::of_detected(asked, found, self.has_model),
            None => Refusal::new(asked, reason, None, &reason.to_string()),
        }
    }
}

/// A text without its code, tables and notes.
fn body<'t>(text: &'t str, layout: Option<&Layout>) -> Cow<'t, str> {
    let Some(layout) = layout else { return text.into() };
    let blocks = layout.blocks.iter().filter(|block| block.kind().is_body());
    Vec::from_iter(blocks.map(|block| &text[block.body()])).join("\n\n").into()
}

/// The model that was given, or else the embedded one of the language.
pub fn grade_model<'m>(
    given: Option<&'m GradeModel>,
    language: &dyn Language,
) -> Result<&'m GradeModel> {
    Ok(given.map_or_else(|| GradeModel::for_language(language), Ok)?)
}

/// Why a text has no grade.
#[derive(Serialize)]
pub struct Refusal {
    pub reason: Unreadable,
    /// The name of the language that it seems to be in.
    #[serde(skip_serializing_if = "Option::is_none")]
    detected: Option<&'static str>,
    pub message: String,
}

impl Refusal {
    fn new(
        asked: Option<&str>,
        reason: Unreadable,
        detected: Option<&'static str>,
        why: &str,
    ) -> Self {
        let lack = asked.map_or("Nothing".into(), |name| format!("No {name}"));
        Self { reason, detected, message: format!("{lack} to grade: {why}.") }
    }

    fn of_detected(asked: Option<&str>, found: Detected, has_model: bool) -> Self {
        let reason = Unreadable::OtherLanguage;
        let (name, remedy) = match (found.language(), found) {
            (Some(it), _) if has_model => {
                (it.name(), format!("; give --language {} and a model of it, or none", it.code()))
            }
            (Some(it), _) => (it.name(), format!("; give --language {}", it.code())),
            (None, Detected::Other(name)) => (name, ", which is not built in".into()),
            (None, _) => return Self::new(asked, reason, None, &reason.to_string()),
        };
        Self::new(asked, reason, Some(name), &format!("the text seems to be in {name}{remedy}"))
    }
}
