use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use edu_text::English;
use edu_text::formats::{Column, read_table};
use edu_text::readability::GradeModel;
use edu_text::readability::learning::{Learner, Planner, ReadingList, Topic};
use edu_text::support::one_line;
use edu_text::{Document, Layout};
use serde::Serialize;

use super::pages::{check_one_person, is_yes};
use crate::batch::Row;
use crate::input::{Input, Source};
use crate::task::{counted, write_json_line};
use crate::{batch, corpus, models};

/// A quiz is taken to have four options to a question.
const GUESS: f64 = 0.25;

/// Choose the texts that teach a topic's words to one learner for the least effort
///
/// Chooses among documents, folders of them, and the rows of tables and .jsonl files.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    edu-text reading-list library/ --example volcanoes.txt --grade 5\n  \
    edu-text reading-list pages.jsonl --words 'magma, tectonic plate' --grade 5 --quiz pretest.csv")]
#[command(group = clap::ArgGroup::new("topic").required(true))]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// A text on the topic, or a folder of them, whose key words are to be learned; may be repeated
    #[arg(long = "example", value_name = "PATH", group = "topic")]
    examples: Vec<PathBuf>,
    /// The words or phrases to learn, with commas between them
    #[arg(long, value_name = "LIST", group = "topic", value_delimiter = ',')]
    words: Vec<String>,
    /// How many key words to take from the examples
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "words")]
    count: usize,
    /// The learner's school grade
    #[arg(long, value_parser = super::grade)]
    grade: f64,
    /// A table of the learner's answers, with `word` and `correct`
    #[arg(long, value_name = "FILE")]
    quiz: Option<PathBuf>,
    /// A text that the learner has read since any quiz, or a folder of them; may be repeated
    #[arg(long, value_name = "PATH")]
    read: Vec<PathBuf>,
    /// The chance of knowing a word that is aimed for [default: 0.8]
    #[arg(long, value_name = "CHANCE")]
    mastery: Option<f64>,
    /// The most words in all the texts together
    #[arg(long, value_name = "N")]
    max_words: Option<usize>,
    /// Read every FILE as JSON Lines, whatever its name
    #[arg(long)]
    jsonl: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    models: models::Options,
}

#[derive(Serialize)]
struct Report {
    /// The file or `id` of each of the readings.
    names: Vec<String>,
    complete: bool,
    #[serde(flatten)]
    list: ReadingList,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (english, mut models) = self.models.open()?;
        let model = models.take(GradeModel::FORMAT, GradeModel::from_bytes)?;
        models.finish()?;
        let topic = self.topic(&english)?;
        let mut learner = Learner::of_grade(self.grade)?;
        if let Some(quiz) = self.quiz.as_ref().map(|path| self.input.source(path)) {
            take_quiz(&quiz, &topic, &mut learner).with_context(|| quiz.to_string())?;
        }
        let read = self.texts(&self.read)?;
        let read = documents(&read, &english)?;
        read.iter().for_each(|document| learner.read(&topic, document));

        let mut planner = Planner::new(&topic, &learner)
            .with_model(model.as_ref().unwrap_or_else(|| GradeModel::english()))
            .with_most_words(self.max_words.unwrap_or(usize::MAX));
        if let Some(mastery) = self.mastery {
            planner = planner.with_mastery(mastery)?;
        }
        read.iter().for_each(|document| planner.exclude(document));
        let mut names = std::collections::HashMap::new();
        for file in self.input.documents()? {
            for_each_named(&file, self.jsonl, |name, row| {
                let candidate = planner.offer(&row.document(&english)?)?;
                names.extend(candidate.map(|reading| (reading.index, name)));
                Ok(())
            })?;
        }

        let list = planner.plan();
        let names = list.readings.iter().filter_map(|reading| names.remove(&reading.index));
        let report = Report { names: names.collect(), complete: list.is_complete(), list };
        let mut out = crate::printing::stdout();
        if self.json { write_json_line(&mut out, &report) } else { describe(&report, &mut out) }?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    fn topic(&self, english: &English) -> Result<Topic> {
        if self.examples.is_empty() {
            let words = self.words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
            return Ok(Topic::from_words(words)?);
        }
        let texts = self.texts(&self.examples)?;
        let examples = documents(&texts, english)?;
        Topic::from_examples(&examples, self.count).context("cannot take key words from --example")
    }

    fn texts(&self, paths: &[PathBuf]) -> Result<Vec<Kept>> {
        let sources = paths.iter().map(|path| self.input.source(path)).collect();
        let mut texts = Vec::new();
        corpus::for_each_text(&self.input.open_folders(sources)?, false, |row| {
            texts.push((row.text()?.into(), row.layout().cloned()));
            Ok(())
        })?;
        Ok(texts)
    }
}

/// A text, with its blocks if it came from a file.
type Kept = (String, Option<Layout>);

fn documents<'t>(texts: &'t [Kept], english: &'t English) -> Result<Vec<Document<'t>>> {
    let analyse = |(text, layout): &'t Kept| match layout {
        Some(layout) => Ok(Document::with_layout(text, layout, english)?),
        None => Ok(Document::with_language(text, english)?),
    };
    texts.iter().map(analyse).collect()
}

/// Visits a document with its path, or each row of a table with its `id` or else its place.
fn for_each_named(
    file: &Source,
    is_jsonl: bool,
    mut visit: impl FnMut(String, &Row<'_>) -> Result<()>,
) -> Result<()> {
    if is_jsonl || file.has_extension(&["jsonl", "ndjson"]) {
        let mut rows = 0;
        return batch::for_each_row(file, |row| {
            rows += 1;
            visit(row.name().unwrap_or_else(|| format!("{file}, row {rows}")), row)
        });
    }
    for_each_in_text(file, visit).with_context(|| file.to_string())
}

fn for_each_in_text(
    file: &Source,
    mut visit: impl FnMut(String, &Row<'_>) -> Result<()>,
) -> Result<()> {
    if !file.has_extension(&["csv", "tsv"]) {
        return file.read_body(|row| visit(file.to_string(), row));
    }
    let columns = [Column::optional(&["id", "url", "title"]), Column::required(&["text"])];
    read_table(&file.read_text()?, columns)?.iter().try_for_each(|[id, text]| match id.text() {
        "" => visit(format!("{file}, line {}", id.line()), &Row::of(text.text())),
        name => visit(name.into(), &Row::of(text.text())),
    })
}

fn take_quiz(quiz: &Source, topic: &Topic, learner: &mut Learner) -> Result<()> {
    let columns = [
        Column::required(&["word", "term"]),
        Column::required(&["correct", "right"]),
        Column::optional(&["student", "learner", "user", "name"]),
    ];
    let rows = read_table(&quiz.read_text()?, columns)?;
    ensure!(!rows.is_empty(), "the table has no answers");
    check_one_person(rows.iter().map(|[.., name]| name), "give one learner's answers")?;
    let others = Vec::from_iter(rows.iter().filter(|[word, ..]| !topic.contains(word.text())));
    if let Some([first, ..]) = others.first() {
        let (answers, first) = (counted(others.len(), "answer"), one_line(first.text()));
        crate::warn(format_args!(
            "{quiz}: {answers} on words outside the topic, such as {first:.40}"
        ));
    }
    for [word, correct, _] in rows {
        learner.answer(word.text(), is_yes(&correct)?, GUESS)?;
    }
    Ok(())
}

fn describe(Report { names, complete, list }: &Report, out: &mut impl Write) -> io::Result<()> {
    if list.goals.iter().all(|goal| goal.needed == 0) {
        writeln!(out, "The learner probably knows these words already. A --quiz would tell.")?;
    } else if names.is_empty() {
        writeln!(
            out,
            "No unread text on the topic, and within any --max-words, has the needed words."
        )?;
    } else {
        let (texts, words) = (counted(names.len(), "text"), counted(list.words, "word"));
        writeln!(out, "Read {texts}, {words} in all:\n\n  Grade  Words")?;
        for (name, reading) in names.iter().zip(&list.readings) {
            writeln!(out, "  {:5.1} {:6}  {}", reading.grade, reading.words, one_line(name))?;
        }
    }
    writeln!(out, "\n  Weight  Known  Needs  Gets  After")?;
    for goal in &list.goals {
        let [known, after] = [goal.known, goal.expected].map(|chance| 100.0 * chance);
        let short = if goal.supplied < goal.needed { " (short)" } else { "" };
        write!(out, "  {:6.2} {known:5.0}% {:6} {:5}", goal.weight, goal.needed, goal.supplied)?;
        writeln!(out, " {after:5.0}%  {}{short}", one_line(&goal.word))?;
    }
    if !complete && !names.is_empty() {
        writeln!(out, "\nWords marked short need more texts, or a higher --max-words.")?;
    }
    Ok(())
}
