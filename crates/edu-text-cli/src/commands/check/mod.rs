mod outcome;
mod printing;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, bail, ensure};
use edu_text::check::{Checker, Target, add_simpler_words};
use edu_text::formats::{DocumentFormat, Extraction, extract};
use edu_text::readability::{AcquisitionModel, GradeModel, Reader};
use edu_text::{Cefr, FamiliarTerms, Language, Unreadable, words};
use outcome::Outcome;

use crate::batch::{self, Row};
use crate::input::{Input, Source};
use crate::languages::{self, Languages};
use crate::models;
use crate::task::{OfFile, Task, write_json_line};

/// The exit status when a text is above the target. 1 is for a bad file, and 2 for a bad option.
const TOO_HARD: u8 = 3;

/// The files of a folder that are checked. Its pictures, styles and programs are passed over.
const DOCUMENTS: [&str; 16] = [
    "txt", "md", "markdown", "mdown", "mkd", "mdx", "rmd", "qmd", "html", "htm", "xhtml", "srt",
    "vtt", "docx", "epub", "pdf",
];

/// Find what is too hard for a reader, with its place in the file and ways to mend it
///
/// The exit status is 3 if a file is above --max-grade or --max-cefr, and 1 if one cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  edu-text check --max-grade 8 docs/\n  \
    edu-text check --max-cefr B1 --familiar terms.txt leaflet.docx\n  \
    edu-text check --max-grade 10 --github --no-suggestions README.md")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The reader's grade, which no file may be above [default: findings for grade 8, and no file fails]
    #[arg(long, value_name = "GRADE")]
    max_grade: Option<f64>,
    /// The reader's CEFR level, A1 to C2, which no file may be above
    #[arg(long, value_name = "LEVEL", conflicts_with = "max_grade")]
    max_cefr: Option<Cefr>,
    /// A list of words and phrases that your readers know, one a line; may be repeated
    #[arg(long, value_name = "FILE")]
    familiar: Vec<PathBuf>,
    /// Suggest no simpler words, which take nearly all of the time; only English has them
    #[arg(long)]
    no_suggestions: bool,
    /// Take simpler words from the fast models and not the transformer
    #[arg(long, conflicts_with = "no_suggestions")]
    quick: bool,
    /// Print one JSON object for each file
    #[arg(long, group = "form")]
    json: bool,
    /// Read rows such as {"id": 1, "text": "..."}, one a line, and print one for each, in order
    #[arg(long, group = "form")]
    jsonl: bool,
    /// Print annotations for GitHub Actions
    #[arg(long, group = "form")]
    github: bool,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    language: languages::Options,
    #[command(flatten)]
    models: models::Options,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let gate = self.max_cefr.map(Target::Cefr).or(self.max_grade.map(Target::Grade));
        let (english, mut models) = self.models.open()?;
        let languages = self.language.open(english, &self.models, &models)?;
        let model = models.take(GradeModel::FORMAT, GradeModel::from_bytes)?;
        let words = models.take(AcquisitionModel::FORMAT, AcquisitionModel::from_bytes)?;
        models.finish()?;
        let checker = Checker {
            target: gate.unwrap_or_default(),
            words: words.as_ref().unwrap_or_else(|| AcquisitionModel::english()),
            ..Checker::default()
        };
        Reader::with_model(checker.target.grade(), checker.words).context("--max-grade")?;
        let (familiar, is_too_hard) = (self.familiar(&languages)?, AtomicBool::new(false));
        let tier = if self.quick { words::Options::quick } else { words::Options::default };
        let simpler = (!self.no_suggestions).then(tier);
        let task =
            Check { languages, model: model.as_ref(), familiar, checker, simpler, is_too_hard };

        let out = crate::printing::stdout;
        let status = if self.jsonl {
            batch::run(&task, &self.input.documents()?, self.threads, &mut out())?
        } else {
            let work = || self.check_files(&task, gate, out());
            // Only the encoder has a use for threads.
            if task.simpler.is_some() { batch::pool(self.threads)?.install(work) } else { work() }?;
            ExitCode::SUCCESS
        };
        let fails = status == ExitCode::SUCCESS && gate.is_some() && task.is_too_hard.into_inner();
        Ok(if fails { TOO_HARD.into() } else { status })
    }

    fn check_files(
        &self,
        task: &Check<'_>,
        gate: Option<Target>,
        mut out: impl Write,
    ) -> Result<()> {
        for source in self.documents()? {
            let done = source.read_all(|file| {
                let (name, outcome) = (source.to_string(), task.check(&file)?);
                Ok(if self.json {
                    write_json_line(&mut out, &OfFile { file: name, output: outcome })
                } else if self.github {
                    printing::annotate(&name, &outcome, gate, &mut out)
                } else {
                    printing::describe(&name, &file, &outcome, task.checker.target, &mut out)
                })
            });
            match done.with_context(|| source.to_string()).map(|it| it.and_then(|()| out.flush())) {
                // The status must tell of every file, though nobody reads on.
                Ok(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
                Ok(written) => written?,
                Err(error) => crate::report(&error),
            }
        }
        Ok(())
    }

    /// The terms, with the endings of each language.
    fn familiar(&self, languages: &Languages) -> Result<BTreeMap<&'static str, FamiliarTerms>> {
        let read = |path: &PathBuf| {
            let source = self.input.source(path);
            source.read_text().with_context(|| source.to_string())
        };
        let lists = self.familiar.iter().map(read).collect::<Result<Vec<_>>>()?;
        let list = lists.join("\n");
        let others = languages.packs().iter().map(|it| (it.code(), it.familiar_terms(&list)));
        let all = others.chain([("en", FamiliarTerms::from_list(&list))]);
        all.map(|(code, terms)| Ok((code, terms.context("--familiar")?))).collect()
    }

    fn documents(&self) -> Result<Vec<Source>> {
        let mut documents = Vec::new();
        for source in self.input.sources()? {
            let Some(folder) = source.folder() else {
                documents.push(source);
                continue;
            };
            let mut found = self.input.sources_in(folder)?;
            let is_list = |it: &Source| {
                let real = |path: &std::path::Path| path.canonicalize().ok();
                self.familiar.iter().any(|list| real(list) == it.path().and_then(real))
            };
            found.retain(|it| it.has_extension(&DOCUMENTS) && !is_list(it));
            ensure!(!found.is_empty(), "{source}: the folder has no documents");
            documents.extend(found);
        }
        Ok(documents)
    }
}

struct Check<'m> {
    languages: Languages,
    /// `None` for the embedded model of each text's language.
    model: Option<&'m GradeModel>,
    familiar: BTreeMap<&'static str, FamiliarTerms>,
    checker: Checker<'m>,
    simpler: Option<words::Options<'m>>,
    /// Whether any text has been above the target.
    is_too_hard: AtomicBool,
}

impl Check<'_> {
    fn check(&self, file: &Extraction<'_>) -> Result<Outcome> {
        let (text, layout) = (file.text(), Some(file.layout()));
        let language = self.languages.of(text, layout).map_err(|it| anyhow!(it.message))?;
        let document = file.document_with(language).with_familiar(&self.familiar[language.code()]);
        let checker =
            Checker { model: languages::grade_model(self.model, language)?, ..self.checker };
        match checker.check_in(&document) {
            Ok(mut report) => {
                if let Some(options) = self.simpler.as_ref().filter(|_| language.code() == "en") {
                    add_simpler_words(
                        &mut report.findings,
                        &document,
                        self.checker.target,
                        options,
                    )?;
                }
                self.is_too_hard.fetch_or(!report.passed, Ordering::Relaxed);
                let is_told = self.languages.is_named || language.code() != "en";
                Ok(Outcome::of(report, file, is_told.then(|| language.code())))
            }
            // A page of code or tables has nothing to fail on. One in another language is not known to pass.
            Err(error) => match error.unreadable().ok_or(error)? {
                reason @ Unreadable::OtherLanguage => {
                    bail!(self.languages.refusal(language, reason, text, layout).message)
                }
                reason => Ok(Outcome::without_prose(reason)),
            },
        }
    }
}

impl Task for Check<'_> {
    type Output = Outcome;

    fn run(&self, row: &Row<'_>) -> Result<Outcome> {
        self.check(&extract(row.text()?.as_bytes(), DocumentFormat::Text, None)?)
    }

    fn describe(&self, _: &str, outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", outcome.verdict(self.checker.target))
    }
}
