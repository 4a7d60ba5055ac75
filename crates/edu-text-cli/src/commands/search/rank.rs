use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use edu_text::readability::search::{
    ClickLog, Features, Hit, Level, Query, Reranker, Snippet, UserLevel,
};
use edu_text::support::one_line;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Grader;
use super::pages::{Clicked, Found, check_levels, read_history, read_results};
use crate::batch::{self, Row};
use crate::input::Input;
use crate::languages;
use crate::models;
use crate::task::{Task, counted, write_json_line};

const SNIPPET_WORDS: usize = 40;

/// Put a search engine's results in order for one reader
///
/// FILE is a table of results, with `id`, `relevance`, and `grade` or `text`, and perhaps `variance`,
/// `snippet` and `on_topic`. With --jsonl, a row is a whole search:
/// {"results": [...], "history": [...] or "grade": 4, "query": "..."}.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  edu-text rank results.csv --grade 4\n  \
    edu-text rank results.csv --history clicks.csv --query 'insect diet'\n  \
    edu-text rank --jsonl --features searches.jsonl")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The reader's school grade, if you know it
    #[arg(long, value_parser = super::grade, conflicts_with = "history")]
    grade: Option<f64>,
    /// A table of the reader's clicks, with `time`, and `grade` or `text`, and perhaps `dwell`
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Whose clicks to use, where the history has a `user` column
    #[arg(long, value_name = "NAME", requires = "history")]
    user: Option<String>,
    /// What was searched for, which snippets are chosen to match
    #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
    query: String,
    /// The share that a perfect fit adds to a page's relevance
    #[arg(long, value_name = "SHARE", default_value_t = Reranker::default().lift)]
    lift: f64,
    /// The same, for a page that is marked `on_topic`
    #[arg(long, value_name = "SHARE", default_value_t = Reranker::default().on_topic_lift)]
    on_topic_lift: f64,
    /// Add each result's features to the JSON, for a ranker of your own
    #[arg(long)]
    features: bool,
    /// Print one JSON object
    #[arg(long, conflicts_with = "jsonl")]
    json: bool,
    /// Read one search a line, and print one ranking for each, in order
    #[arg(long)]
    jsonl: bool,
    /// How many searches to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    language: languages::Options,
    #[command(flatten)]
    models: models::Options,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let grader = Grader::open(&self.language, &self.models)?;
        let reranker = Reranker { lift: self.lift, on_topic_lift: self.on_topic_lift };
        reranker.check()?;
        let history = self.history.as_ref().map(|path| {
            let source = self.input.source(path);
            let read = || read_history(&source.read_text()?, self.user.as_deref());
            let user = read().and_then(|clicks| user_level(&clicks, &grader));
            user.with_context(|| source.to_string())
        });
        let user = match self.grade {
            Some(grade) => UserLevel::of_grade(grade)?,
            None => history.transpose()?.unwrap_or_default(),
        };
        let rank = Rank { grader, reranker, user, arguments: &self };
        let (sources, mut out) = (self.input.sources()?, crate::printing::stdout());
        if self.jsonl {
            return batch::run(&rank, &sources, self.threads, &mut out);
        }
        let [table] = &sources[..] else { bail!("give one table of results, or --jsonl") };
        let report = table.read_text().and_then(|text| rank.run(&Row::of(&text)));
        let report = report.with_context(|| table.to_string())?;
        if self.json {
            write_json_line(&mut out, &report)
        } else {
            rank.describe("", &report, &mut out)
        }?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn user_level(clicks: &[Clicked], grader: &Grader) -> Result<UserLevel> {
    check_levels(clicks.iter().map(|clicked| &clicked.page), "click")?;
    let clicks: Result<Vec<_>> = clicks.iter().map(|clicked| clicked.click(grader)).collect();
    Ok(ClickLog::new(clicks?)?.user_level())
}

struct Rank<'a> {
    grader: Grader,
    reranker: Reranker,
    user: UserLevel,
    arguments: &'a Arguments,
}

/// What a row leaves out, the options give.
#[derive(Deserialize)]
struct Search {
    results: Vec<Found>,
    query: Option<String>,
    grade: Option<f64>,
    history: Option<Vec<Clicked>>,
}

#[derive(Serialize)]
struct Report {
    user: User,
    results: Vec<Placed>,
}

#[derive(Serialize)]
struct User {
    grade: Option<f64>,
    interval: Option<[f64; 2]>,
    confidence: f64,
    satisfied_clicks: usize,
}

#[derive(Serialize)]
struct Placed {
    id: Value,
    /// Its place in the input, from 0.
    index: usize,
    relevance: f64,
    score: f64,
    grade: Option<f64>,
    fit: Option<f64>,
    snippet_misleads: bool,
    /// Chosen from the page's text, where it had no snippet or one that misleads.
    #[serde(skip_serializing_if = "Option::is_none")]
    snippet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Features>,
}

impl Rank<'_> {
    fn hit(&self, found: &Found) -> Result<Hit> {
        let grade = |text: &String| self.grader.level(text);
        Ok(Hit::new(found.relevance, found.page.level(&self.grader)?)
            .with_snippet(found.snippet.as_ref().map(grade).transpose()?.flatten())
            .with_on_topic(found.on_topic))
    }

    fn query(&self, text: &str) -> Result<Query> {
        let analysed = self.grader.analyse(text)?;
        Ok(analysed
            .map_or_else(|| Query::new(text), |(it, model)| Ok(Query::with_model(&it, model)))?)
    }

    fn snippet(&self, text: &str, query: &str) -> Option<String> {
        let (page, model) = self.grader.analyse(text).ok()??;
        let snippet = Snippet::choose_with(&page, query, SNIPPET_WORDS, model).ok()?;
        Some(text[snippet.range.clone()].into())
    }
}

impl Task for Rank<'_> {
    type Output = Report;

    fn run(&self, row: &Row<'_>) -> Result<Report> {
        let Search { results, query, grade, history } = if row.is_json() {
            row.fields()?
        } else {
            Search { results: read_results(row.text()?)?, query: None, grade: None, history: None }
        };
        check_levels(results.iter().map(|found| &found.page), "result")?;
        ensure!(grade.is_none() || history.is_none(), "give `grade` or `history`, and not both");
        let user = match (grade, history) {
            (Some(grade), _) => UserLevel::of_grade(grade)?,
            (_, Some(clicks)) => user_level(&clicks, &self.grader)?,
            _ => self.user,
        };
        let query = query.as_ref().unwrap_or(&self.arguments.query);
        let measured = self.arguments.features.then(|| self.query(query)).transpose()?;
        let hits = results.iter().map(|found| self.hit(found)).collect::<Result<Vec<_>>>()?;

        let placed = self.reranker.rerank(&hits, &user)?.into_iter().map(|ranked| {
            let (found, hit) = (&results[ranked.index], &hits[ranked.index]);
            let wants_snippet = found.snippet.is_none() || hit.snippet_misleads();
            let text = found.page.text.as_ref().filter(|_| wants_snippet);
            Placed {
                id: found.id.clone(),
                index: ranked.index,
                relevance: hit.relevance,
                score: ranked.score,
                grade: hit.page.map(Level::grade),
                fit: ranked.fit,
                snippet_misleads: hit.snippet_misleads(),
                snippet: text.and_then(|text| self.snippet(text, query)),
                features: measured.map(|query| Features::of(&query, hit, &user)),
            }
        });
        Ok(Report {
            results: placed.collect(),
            user: User {
                grade: user.grade(),
                interval: user.interval(),
                confidence: user.confidence(),
                satisfied_clicks: user.satisfied_clicks(),
            },
        })
    }

    fn describe(&self, _: &str, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match report.user {
            User { grade: Some(grade), satisfied_clicks: 0, .. } => {
                writeln!(out, "For a reader of grade {grade:.1}.")?;
            }
            User { grade: Some(grade), interval: Some([low, high]), satisfied_clicks, .. } => {
                let clicks = counted(satisfied_clicks, "satisfied click");
                let sure = format!("80% sure: {low:.1} to {high:.1}");
                writeln!(out, "For a reader of grade {grade:.1} ({sure}), from {clicks}.")?;
            }
            _ => writeln!(out, "Nothing is known of the reader, so this is by relevance alone.")?,
        }
        writeln!(out, "\n  Rank  Was  Relevance  Grade   Fit")?;
        for (place, result) in (1..).zip(&report.results) {
            let Placed { index, relevance, .. } = result;
            let grade = result.grade.map_or("-".into(), |grade| format!("{grade:.1}"));
            let fit = result.fit.map_or("-".into(), |fit| format!("{fit:.2}"));
            let id = one_line(result.id.as_str().unwrap_or_default());
            let was = index + 1;
            writeln!(out, "  {place:4} {was:4} {relevance:10.2} {grade:>6} {fit:>5}  {id}")?;
            if result.snippet_misleads {
                writeln!(out, "{:36}Its snippet is much easier than the page.", "")?;
            }
            if let Some(snippet) = &result.snippet {
                writeln!(out, "{:36}\"{}\"", "", one_line(snippet))?;
            }
        }
        Ok(())
    }
}
