use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use edu_text_benches::{small_texts, workspace};
use serde_json::json;
use tempfile::NamedTempFile;

const RUNS: usize = 3;

/// The seconds by the clock, the seconds of CPU time and the peak megabytes of one run.
fn grade(program: &Path, input: &Path, threads: &str) -> Result<[f64; 3]> {
    let output = Command::new("/usr/bin/time")
        .args(["--format", "%e %U %S %M"])
        .arg(program)
        .args(["readability", "--jsonl", "--threads", threads])
        .arg(input)
        .stdout(Stdio::null())
        .output()
        .context("cannot run GNU time")?;
    let report = String::from_utf8_lossy(&output.stderr);
    let numbers: Vec<f64> = report.split_whitespace().map_while(|n| n.parse().ok()).collect();
    let [clock, user, system, kibibytes] = numbers[..] else { anyhow::bail!("{report}") };
    Ok([clock, user + system, kibibytes * 1024.0 / 1e6])
}

pub fn run(text: &str) -> Result<()> {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "edu-text-cli"]).current_dir(workspace());
    ensure!(build.status()?.success(), "the command did not build");
    let program = std::env::current_exe()?.with_file_name("edu-text");

    println!(
        "| Input | Threads | Time | CPU time | Peak memory | Speed-up |\n|---|---|---|---|---|---|"
    );
    for megabytes in [100, 1000] {
        let input = NamedTempFile::new()?;
        let (mut writer, mut written) = (BufWriter::new(input.as_file()), 0);
        for (id, text) in small_texts(text).iter().cycle().enumerate() {
            let row = json!({"id": id, "text": text}).to_string();
            writeln!(writer, "{row}")?;
            written += row.len() + 1;
            if written >= megabytes * 1_000_000 {
                break;
            }
        }
        writer.flush()?;
        input.as_file().sync_all()?;

        let mut fastest = [[f64::MAX; 3]; 2];
        for _ in 0..RUNS {
            for (best, threads) in fastest.iter_mut().zip(["1", "2"]) {
                let run = grade(&program, input.path(), threads)?;
                *best = if run[0] < best[0] { run } else { *best };
            }
        }
        for ([clock, cpu, memory], threads) in fastest.into_iter().zip(1..) {
            let gain = fastest[0][0] / clock;
            println!(
                "| {megabytes} MB | {threads} | {clock:.2} s | {cpu:.2} s | {memory:.0} MB | {gain:.2} |"
            );
        }
    }
    Ok(())
}
