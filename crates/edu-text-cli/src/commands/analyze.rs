use std::io::{self, Write};
use std::ops::Range;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use edu_text::ParagraphKind;
use edu_text::grammar::{Morphology, Penn, Tagger, Upos};
use edu_text::support::{one_line, overlapping};
use serde::Serialize;

use crate::batch::Row;
use crate::languages::{self, Languages};
use crate::models;
use crate::task::{self, Task, counted};

/// Show a text's paragraphs, sentences, words and syllables, and for English its tags and lemmas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  edu-text analyze --json story.txt")]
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
        let (english, mut models) = self.models.open()?;
        let languages = self.language.open(english, &self.models, &models)?;
        let tagger = models.take(Tagger::FORMAT, Tagger::from_bytes)?;
        let morphology = models.take(Morphology::FORMAT, Morphology::from_bytes)?;
        models.finish()?;
        self.options.run(&Analyze {
            languages,
            tagger: tagger.as_ref().unwrap_or_else(|| Tagger::english()),
            morphology: morphology.as_ref().unwrap_or_else(|| Morphology::english()),
        })
    }
}

struct Analyze<'m> {
    languages: Languages,
    tagger: &'m Tagger,
    morphology: &'m Morphology,
}

#[derive(Serialize)]
struct Analysis {
    paragraphs: Vec<Paragraph>,
    sentences: Vec<Range<usize>>,
    words: Vec<Word>,
    tokens: Vec<Token>,
}

#[derive(Serialize)]
struct Paragraph {
    #[serde(flatten)]
    range: Range<usize>,
    kind: ParagraphKind,
}

#[derive(Serialize)]
struct Token {
    start: usize,
    end: usize,
    upos: Upos,
    penn: Penn,
    lemma: String,
}

#[derive(Serialize)]
struct Word {
    start: usize,
    end: usize,
    syllables: u8,
}

impl Analyze<'_> {
    fn tokens(&self, document: &edu_text::Document<'_>) -> Vec<Token> {
        let tagged = self.tagger.tag(document);
        let token = |(i, token): (usize, &edu_text::grammar::Token)| {
            let Range { start, end } = token.range();
            let lemma = self.morphology.lemma_in(&tagged, i).into_owned();
            Token { start, end, upos: token.upos(), penn: token.penn(), lemma }
        };
        tagged.tokens().iter().enumerate().map(token).collect()
    }
}

impl Task for Analyze<'_> {
    type Output = Analysis;

    fn run(&self, row: &Row<'_>) -> Result<Analysis> {
        let language =
            self.languages.of(row.text()?, row.layout()).map_err(|it| anyhow!(it.message))?;
        let document = row.document(language)?;
        let word = |word: &edu_text::Word| {
            let Range { start, end } = word.range();
            Word { start, end, syllables: word.syllables() }
        };
        let tokens = if language.code() == "en" { self.tokens(&document) } else { Vec::new() };
        Ok(Analysis {
            paragraphs: document
                .paragraphs()
                .iter()
                .map(|it| Paragraph { range: it.range(), kind: it.kind() })
                .collect(),
            sentences: document.sentences().iter().map(|sentence| sentence.range()).collect(),
            words: document.words().iter().map(word).collect(),
            tokens,
        })
    }

    fn describe(&self, text: &str, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
        let Analysis { paragraphs, sentences, words, tokens } = analysis;
        let totals =
            [(paragraphs.len(), "paragraph"), (sentences.len(), "sentence"), (words.len(), "word")];
        writeln!(out, "  {}", totals.map(|(count, noun)| counted(count, noun)).join(", "))?;
        for sentence in sentences {
            let words = &words[overlapping(words, sentence.clone(), |word| word.start..word.end)];
            let syllables = words.iter().map(|word| usize::from(word.syllables)).sum();
            let (words, syllables) = (counted(words.len(), "word"), counted(syllables, "syllable"));
            writeln!(out, "\n  {}\n    {words}, {syllables}", one_line(&text[sentence.clone()]))?;
            for Token { start, end, upos, penn, lemma } in
                &tokens[overlapping(tokens, sentence.clone(), |token| token.start..token.end)]
            {
                writeln!(
                    out,
                    "    {:18} {upos:5} {penn:5} {}",
                    one_line(&text[*start..*end]),
                    one_line(lemma)
                )?;
            }
        }
        Ok(())
    }
}
