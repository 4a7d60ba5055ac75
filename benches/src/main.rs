//! The tables of timings, which `benches/run` builds and starts.

mod commands;
mod kenlm;
mod languages;
mod library;
mod peers;
mod process;
mod sizes;
mod table;
mod targets;
mod timer;
mod transformers;

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use edu_benches::{data, large};

/// Prints timings as Markdown tables. EDU_TEXT_DATA names the folder of data sets
/// [default: ../shared/data]
#[derive(Parser)]
#[command(
    bin_name = "benches/run",
    after_help = "Examples:\n  benches/run targets flesch lesson\n  benches/run against main explain"
)]
struct Options {
    #[arg(default_value = "all")]
    subject: Subject,
    /// Time only the rows whose names contain one of these, in any case
    names: Vec<String>,
    /// Cut the large inputs to a twentieth, for a first look
    #[arg(long)]
    quick: bool,
    /// The command for `against`, which `benches/run` finds or builds
    #[arg(long, hide = true, required_if_eq("subject", "against"))]
    earlier: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subject {
    /// The next five
    All,
    /// Each operation, through the library and the command, beside its peers
    Operations,
    /// The command on one sentence, one word and one-word paragraphs
    Shapes,
    /// Each trainer at two sizes
    Training,
    /// Six more languages, beside English and Python's textstat
    Languages,
    /// The speed targets
    Targets,
    /// ALBERT, DistilBERT and MiniLM beside PyTorch and ONNX Runtime, after large downloads
    Transformers,
    /// The command beside an earlier build: `against <COMMIT|PROGRAM> [NAMES]...`
    Against,
}

static OPTIONS: LazyLock<Options> = LazyLock::new(Options::parse);

fn main() -> Result<()> {
    ensure!(data::folder().is_some(), "set EDU_TEXT_DATA to the folder of data sets");
    let benchmarks = library::list()?;
    let tables = [
        (Subject::Against, sizes::against(&OPTIONS.earlier.clone().unwrap_or_default())),
        (Subject::Operations, sizes::prose(&benchmarks)),
        (Subject::Operations, sizes::growth(&benchmarks, "growth", "Operation")),
        (Subject::Shapes, sizes::shapes()),
        (Subject::Training, sizes::growth(&benchmarks, "training", "Trainer")),
        (Subject::Languages, languages::table()),
        (Subject::Targets, targets::table()),
        (Subject::Transformers, transformers::table()),
    ];
    let (mut printed, mut failed) = (0, 0);
    for (subject, table) in tables {
        let is_default = !matches!(subject, Subject::Transformers | Subject::Against);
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
