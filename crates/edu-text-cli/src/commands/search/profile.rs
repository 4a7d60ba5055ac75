//! Profiles of pages, and their merging by site.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use edu_text::readability::search::{Level, Profile};
use serde::{Deserialize, Serialize};

use super::Grader;
use crate::batch::{self, Row};
use crate::input::Input;
use crate::languages::{self, Refusal};
use crate::models;
use crate::task::{self, Task, write_json_line};

/// Label pages with their levels, and with profiles that `merge-profiles` adds up
///
/// With --jsonl, a row has `text`, and perhaps `site` and `topics`, such as {"science": 0.8}.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text profile --jsonl pages.jsonl > labels.jsonl")]
pub struct Arguments {
    #[command(flatten)]
    options: task::Options,
    #[command(flatten)]
    language: languages::Options,
    #[command(flatten)]
    models: models::Options,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        self.options.run(&Label(Grader::open(&self.language, &self.models)?))
    }
}

struct Label(Grader);

#[derive(Default, Deserialize)]
struct About {
    site: Option<String>,
    topics: Option<BTreeMap<String, f64>>,
}

#[derive(Serialize)]
struct Labelled {
    site: Option<String>,
    grade: Option<f64>,
    variance: Option<f64>,
    /// Empty if there is nothing to grade.
    profile: Profile,
    #[serde(flatten)]
    refusal: Option<Refusal>,
}

impl Label {
    fn level(&self, row: &Row<'_>) -> Result<Result<Level, Refusal>> {
        let (languages, text, layout) = (&self.0.languages, row.text()?, row.layout());
        let language = match languages.of(text, layout) {
            Ok(language) => language,
            Err(refusal) => return Ok(Err(refusal)),
        };
        Ok(match Level::with_model(&row.document(language)?, self.0.model(language)?) {
            Ok(level) => Ok(level),
            Err(error) => {
                Err(languages.refusal(language, error.unreadable().ok_or(error)?, text, layout))
            }
        })
    }
}

impl Task for Label {
    type Output = Labelled;

    fn run(&self, row: &Row<'_>) -> Result<Labelled> {
        let About { site, topics } = if row.is_json() { row.fields()? } else { About::default() };
        let (level, refusal) =
            self.level(row)?.map_or_else(|it| (None, Some(it)), |it| (Some(it), None));
        let profile = level.map(Profile::from).unwrap_or_default();
        Ok(Labelled {
            site,
            grade: level.map(Level::grade),
            variance: level.map(Level::variance),
            profile: profile.with_topics(topics.unwrap_or_default())?,
            refusal,
        })
    }

    fn describe(&self, _: &str, labelled: &Labelled, out: &mut dyn Write) -> io::Result<()> {
        let Some(levels) = labelled.profile.distribution() else {
            return labelled.refusal.iter().try_for_each(|it| writeln!(out, "  {}", it.message));
        };
        let (mean, variance, entropy) = (levels.mean(), levels.variance(), levels.entropy());
        writeln!(out, "  Mean {mean:.1}, variance {variance:.1}, entropy {entropy:.2} bits\n")?;
        levels.iter().try_for_each(|(grade, chance)| {
            let bar = "#".repeat((40.0 * chance).round() as usize);
            writeln!(out, "  {grade:2} {:3.0}% {bar}", 100.0 * chance)
        })
    }
}

/// Add up profiles, and print one row for each site, in order of name
///
/// Reads the JSON Lines of `profile`, or of this command, so shards can be merged in any grouping.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    edu-text profile --jsonl pages.jsonl | edu-text merge-profiles > sites.jsonl")]
pub struct MergeArguments {
    #[command(flatten)]
    input: Input,
}

#[derive(Deserialize)]
struct Part {
    site: Option<String>,
    profile: Option<Profile>,
    /// Why `profile` could not label the page. It has said so already.
    error: Option<String>,
}

#[derive(Serialize)]
struct Site {
    site: Option<String>,
    pages: u64,
    mean: Option<f64>,
    variance: Option<f64>,
    variance_across_pages: Option<f64>,
    entropy: Option<f64>,
    topic_entropy: Option<f64>,
    profile: Profile,
}

impl MergeArguments {
    pub fn run(self) -> Result<ExitCode> {
        let (mut sites, mut failed) = (BTreeMap::<Option<String>, Profile>::new(), 0);
        for source in self.input.sources()? {
            batch::for_each_row(&source, |row| {
                let Part { site, profile, error } = row.fields()?;
                ensure!(
                    profile.is_some() || error.is_some(),
                    "the row has no `profile`; make one with `edu-text profile --jsonl`"
                );
                match profile {
                    Some(profile) => sites.entry(site).or_default().merge(&profile),
                    None => failed += 1,
                }
                Ok(())
            })?;
        }
        let mut out = crate::printing::stdout();
        for (site, profile) in sites {
            let levels = profile.distribution();
            let row = Site {
                site,
                pages: profile.pages(),
                mean: levels.as_ref().map(|levels| levels.mean()),
                variance: levels.as_ref().map(|levels| levels.variance()),
                variance_across_pages: profile.variance_across_pages(),
                entropy: levels.as_ref().map(|levels| levels.entropy()),
                topic_entropy: profile.topic_entropy(),
                profile,
            };
            write_json_line(&mut out, &row)?;
        }
        out.flush()?;
        ensure!(failed == 0, "left out {} with an `error`", task::counted(failed, "row"));
        Ok(ExitCode::SUCCESS)
    }
}
