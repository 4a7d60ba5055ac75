use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use edu_text::formats::{Cell, Column, read_table};
use edu_text::lm::WordVectors;
use edu_text::model::ModelFile;
use edu_text::summarize::{
    CompressorOptions, CompressorTrainer, CrfCompressor, SelectorTrainer, Style,
};

use crate::input::Input;
use crate::output::Output;
use crate::progress;
use crate::task::counted;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train which words a title or summary uses, for `titles` and `summarize`
    ///
    /// Reads CSV or JSON Lines with `text`, its `title` or `summary` and, if you like, the `style`
    /// of title that suits it: phrase (the default) or sentence.
    #[command(after_help = "Example:\n  edu-text train selector sections.csv -o selector.model")]
    Selector(Common),
    /// Train which words of a sentence to delete, for `titles` and `compress`
    ///
    /// Reads CSV or JSON Lines with `text` and its `compression`, which may only delete words.
    #[command(
        after_help = "Example:\n  edu-text train compressor pairs.csv --adapt -o compressor.model"
    )]
    Compressor {
        #[command(flatten)]
        common: Common,
        /// Start from the embedded model, which is best for under some thousands of pairs
        #[arg(long)]
        adapt: bool,
        /// Passes over the pairs
        #[arg(long, value_name = "N", default_value_t = CompressorOptions::default().epochs)]
        epochs: usize,
    },
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    input: Input,
    /// Where to write the model
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Seeds the first weights and the order of the pairs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Selector(common) => train_selector(&common),
            Self::Compressor { common, adapt, epochs } => {
                let options = CompressorOptions {
                    epochs,
                    start: adapt.then(CrfCompressor::english),
                    vectors: Some(WordVectors::english()),
                    seed: common.seed,
                    ..CompressorOptions::default()
                };
                train_compressor(&common, &options)
            }
        }
    }
}

impl Common {
    /// Opens the output, and gives `add` each row of the tables.
    fn read<const N: usize>(
        &self,
        columns: [Column; N],
        mut add: impl FnMut(&[Cell; N]) -> Result<()>,
    ) -> Result<Output> {
        let sources = self.input.sources()?;
        let output = Output::for_model(&self.output, &sources)?;
        for source in sources {
            let mut read = || {
                let rows = read_table(&source.read_text()?, columns.clone())?;
                rows.iter()
                    .try_for_each(|row| add(row).with_context(|| format!("line {}", row[0].line())))
            };
            read().with_context(|| source.to_string())?;
        }
        Ok(output)
    }
}

fn save(output: Output, file: &ModelFile, pairs: usize) -> Result<()> {
    output.write(|out| out.write_all(file.as_bytes()))?;
    Ok(writeln!(io::stdout(), "Learned from {}.", counted(pairs, "pair"))?)
}

fn train_selector(common: &Common) -> Result<()> {
    let columns = [
        Column::required(&["text", "section", "document"]),
        Column::optional(&["title", "heading", "headline"]),
        Column::optional(&["summary"]),
        Column::optional(&["style"]),
    ];
    let (mut trainer, mut pairs) = (SelectorTrainer::new(), 0);
    let output = common.read(columns, |[text, title, summary, style]| {
        let style = match &*style.text().to_lowercase() {
            "" | "phrase" => Style::Phrase,
            "sentence" => Style::Sentence,
            _ => bail!("`style` must be phrase or sentence"),
        };
        anyhow::ensure!(
            !(title.text().is_empty() && summary.text().is_empty()),
            "the row has no `title` or `summary`"
        );
        for short in [title, summary].into_iter().filter(|short| !short.text().is_empty()) {
            trainer.add(text.text(), short.text(), style)?;
            pairs += 1;
        }
        Ok(())
    })?;
    let selector =
        trainer.with_seed(common.seed).train(&super::card("Word saliency", "selector"))?;
    save(output, selector.file(), pairs)
}

fn train_compressor(common: &Common, options: &CompressorOptions<'_>) -> Result<()> {
    let columns =
        [Column::required(&["text", "sentence"]), Column::required(&["compression", "compressed"])];
    let (mut trainer, mut pairs, mut reworded) =
        (CompressorTrainer::new(options.clone())?, 0, Vec::new());
    let output = common.read(columns, |[text, compression]| {
        match trainer.add(text.text(), compression.text()) {
            Err(error @ edu_text::summarize::Error::NotADeletion(_)) => {
                reworded.push((text.line(), error))
            }
            added => pairs += added.map(|()| 1)?,
        }
        Ok(())
    })?;
    if let Some((line, error)) = reworded.first() {
        let left_out = counted(reworded.len(), "pair");
        eprintln!(
            "edu-text: left out {left_out} that did more than delete; on line {line}, {error}"
        );
    }
    let mut card = super::card("Sentence compressor", "compressor");
    if let Some(start) = options.start {
        card.sources = start.file().card()?.sources;
    }
    let bar = progress::items(100);
    let model = trainer.train(&card, |done| bar.set_position((100.0 * done) as u64))?;
    bar.finish_and_clear();
    save(output, model.file(), pairs)
}
