use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use anyhow::Result;
use edu_text::{Document, English};
use serde::Serialize;

use crate::batch::Row;
use crate::models;
use crate::task::{self, Task, counted, one_line};

/// Show a text's paragraphs, sentences, words and syllables
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text analyze --json story.txt")]
pub struct Arguments {
    #[command(flatten)]
    options: task::Options,
    #[command(flatten)]
    models: models::Options,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let (english, models) = self.models.open()?;
        models.finish()?;
        self.options.run(&Analyze { english })
    }
}

struct Analyze {
    english: English,
}

#[derive(Serialize)]
struct Analysis {
    paragraphs: Vec<Range<usize>>,
    sentences: Vec<Range<usize>>,
    words: Vec<Word>,
}

#[derive(Serialize)]
struct Word {
    start: usize,
    end: usize,
    syllables: u8,
}

impl Task for Analyze {
    type Output = Analysis;

    fn run(&self, row: &Row<'_>) -> Result<Analysis> {
        let document = Document::with_language(&row.text, &self.english)?;
        let word = |word: &edu_text::Word| {
            let Range { start, end } = word.range();
            Word { start, end, syllables: word.syllables() }
        };
        Ok(Analysis {
            paragraphs: document.paragraphs().iter().map(|paragraph| paragraph.range()).collect(),
            sentences: document.sentences().iter().map(|sentence| sentence.range()).collect(),
            words: document.words().iter().map(word).collect(),
        })
    }

    fn describe(&self, text: &str, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
        let Analysis { paragraphs, sentences, words } = analysis;
        let totals =
            [(paragraphs.len(), "paragraph"), (sentences.len(), "sentence"), (words.len(), "word")];
        writeln!(out, "  {}", totals.map(|(count, noun)| counted(count, noun)).join(", "))?;
        if !sentences.is_empty() {
            writeln!(out, "\n  Words  Syllables  Sentence")?;
        }
        let (mut words, mut paragraphs) = (&words[..], paragraphs.iter().skip(1).peekable());
        for sentence in sentences {
            if paragraphs.next_if(|paragraph| paragraph.start <= sentence.start).is_some() {
                writeln!(out)?;
            }
            let own;
            (own, words) = words.split_at(words.partition_point(|word| word.start < sentence.end));
            let syllables: usize = own.iter().map(|word| usize::from(word.syllables)).sum();
            writeln!(
                out,
                "  {:5}  {syllables:9}  {}",
                own.len(),
                one_line(&text[sentence.clone()])
            )?;
        }
        Ok(())
    }
}
