//! The benchmarks, which `benches/run` builds and starts.

mod data;
mod documents;
mod growth;
mod kenlm;
mod operations;
mod peers;
mod process;
mod sizes;
mod table;
mod targets;
mod textstat;
mod timer;
mod training;
#[cfg(feature = "transformer")]
mod transformers;

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

/// Prints timings as Markdown tables. EDU_TEXT_DATA names the folder of data sets
/// [default: ../shared/data]
#[derive(Parser)]
#[command(bin_name = "benches/run", after_help = "Example:\n  benches/run targets flesch lesson")]
struct Options {
    #[arg(default_value = "all")]
    subject: Subject,
    /// Time only the rows whose names contain one of these, in any case
    names: Vec<String>,
    /// Cut the large inputs to a twentieth, for a first look
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subject {
    /// The next four
    All,
    /// Each operation, through the library and the command, beside its peers
    Operations,
    /// The command on one sentence, one word and one-word paragraphs
    Shapes,
    /// Each trainer at two sizes
    Training,
    /// The speed targets
    Targets,
    /// DistilBERT and MiniLM, after a long build and a download
    Transformers,
}

static OPTIONS: LazyLock<Options> = LazyLock::new(Options::parse);

/// A large size, or what `--quick` makes of it.
fn large(size: usize) -> usize {
    if OPTIONS.quick { size.div_ceil(20) } else { size }
}

fn main() -> Result<()> {
    let tables = [
        (Subject::Operations, sizes::prose()),
        (Subject::Operations, growth::table("Operation", growth::operations())),
        (Subject::Shapes, sizes::shapes()),
        (Subject::Training, growth::table("Trainer", training::trainers())),
        (Subject::Targets, targets::table()),
        #[cfg(feature = "transformer")]
        (Subject::Transformers, transformers::table()),
    ];
    let (mut printed, mut failed) = (0, 0);
    for (subject, table) in tables {
        let is_default = subject != Subject::Transformers;
        if OPTIONS.subject == subject || OPTIONS.subject == Subject::All && is_default {
            let outcomes = table.print(&OPTIONS.names);
            printed += outcomes.len();
            failed += outcomes.iter().filter(|&&worked| !worked).count();
        }
    }
    ensure!(printed > 0, "no row has such a name");
    ensure!(failed == 0, "{failed} of {printed} rows failed");
    Ok(())
}
