mod compress;
mod results;
mod sections;
mod study;
mod summarize;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use edu_text::grammar::Tagger;
use edu_text::summarize::{
    CrfCompressor, Summarizer, TitleAdapter, TitleJudge, TitleModel, TitleRanker, WordSelector,
};
use edu_text::{Document, English};

use crate::batch::Row;
use crate::models;

#[derive(clap::Subcommand)]
pub enum Command {
    Titles(sections::Arguments),
    Compress(compress::Arguments),
    Summarize(summarize::Arguments),
    #[command(subcommand)]
    Study(study::Command),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Titles(arguments) => arguments.run(),
            Self::Compress(arguments) => arguments.run(),
            Self::Summarize(arguments) => arguments.run(),
            Self::Study(command) => command.run(),
        }
    }
}

/// The options of the commands that shorten sentences.
#[derive(clap::Args)]
struct Shortening {
    /// The most words in a title [default: 14] or a compression; a compression is longer where
    /// nothing shorter is faithful
    #[arg(long, value_name = "N")]
    max_words: Option<NonZeroUsize>,
    /// Let a language model choose among the ten best compressions
    #[cfg(feature = "rerank")]
    #[arg(long)]
    rerank: bool,
}

impl Shortening {
    fn apply<'m>(&self, summarizer: Summarizer<'m>) -> Summarizer<'m> {
        Summarizer {
            max_words: self.max_words.map(NonZeroUsize::get),
            #[cfg(feature = "rerank")]
            reranker: self.rerank.then(edu_text::summarize::Reranker::english),
            ..summarizer
        }
    }
}

/// A stage that a command runs.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Select,
    /// Choosing titles with the encoder, unless a selector is given.
    Rank,
    Compress,
}

/// What `--model` and `--abbreviation` gave.
struct Loaded {
    english: English,
    tagger: Option<Tagger>,
    selector: Option<WordSelector>,
    title_model: Option<TitleModel>,
    compressor: Option<CrfCompressor>,
}

impl Loaded {
    fn open(options: &models::Options, stages: &[Stage]) -> Result<Self> {
        let (english, mut models) = options.open()?;
        let tagger = models.take(Tagger::FORMAT, Tagger::from_bytes)?;
        let mut loaded =
            Self { english, tagger, selector: None, title_model: None, compressor: None };
        if stages.contains(&Stage::Select) {
            loaded.selector = models.take(WordSelector::FORMAT, WordSelector::from_bytes)?;
        }
        if stages.contains(&Stage::Rank) && loaded.selector.is_none() {
            let adapter = models.take(TitleAdapter::FORMAT, TitleAdapter::from_bytes)?;
            let ranker = models.take(TitleRanker::FORMAT, TitleRanker::from_bytes)?;
            let judge = models.take(TitleJudge::FORMAT, TitleJudge::from_bytes)?;
            let model = match (adapter, ranker) {
                (None, None) => TitleModel::english().clone(),
                (adapter, ranker) => TitleModel::new(
                    adapter.unwrap_or_else(|| TitleAdapter::english().clone()),
                    ranker.unwrap_or_else(|| TitleRanker::english().clone()),
                ),
            };
            loaded.title_model = Some(judge.into_iter().fold(model, TitleModel::with_judge));
        }
        if stages.contains(&Stage::Compress) {
            loaded.compressor = models.take(CrfCompressor::FORMAT, CrfCompressor::from_bytes)?;
        }
        models.finish()?;
        Ok(loaded)
    }

    fn document<'d>(&'d self, row: &'d Row<'_>) -> Result<Document<'d>> {
        let tagger = self.tagger.as_ref().unwrap_or_else(|| Tagger::english());
        Ok(row.document(&self.english)?.with_tagger(tagger))
    }

    fn summarizer(&self) -> Summarizer<'_> {
        Summarizer {
            selector: match &self.title_model {
                Some(model) => model,
                None => self.selector.as_ref().unwrap_or_else(|| WordSelector::english()),
            },
            compressor: self.compressor.as_ref().map(|compressor| compressor as _),
            ..Summarizer::quick()
        }
    }
}
