//! Whole processes beside their peers, on one thread; the first call; and the size of a binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use criterion::{Criterion, SamplingMode, Throughput};
use edu_text_benches::{large_text, small_texts, workspace};
use serde_json::json;

const PEER: &str = env!("CARGO_BIN_EXE_textstat-jsonl");
const FIRST_CALL: &str = env!("CARGO_BIN_EXE_first-call");

fn main() -> Result<()> {
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--package", "edu-text-cli"]).current_dir(workspace());
    ensure!(build.status()?.success(), "the command did not build");
    let ours = Path::new(PEER).with_file_name("edu-text");

    let large = large_text()?;
    let small = small_texts(&large);
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (size, texts) in [("process, 200 words", &small[..]), ("process, 5 MB", &[&large])] {
        let rows = texts
            .iter()
            .zip(0..)
            .map(|(text, id)| format!("{}\n", json!({"id": id, "text": text})));
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, rows.collect::<String>())?;

        let mut group = criterion.benchmark_group(size);
        group.sampling_mode(SamplingMode::Flat);
        group
            .throughput(Throughput::BytesDecimal(texts.iter().map(|text| text.len() as u64).sum()));
        for (name, program, arguments) in [
            (
                "flesch-kincaid/edu-text",
                &*ours,
                "readability --jsonl --threads 1 --only flesch_kincaid",
            ),
            ("flesch-kincaid/textstat", PEER.as_ref(), "one"),
            ("grade and formulas/edu-text", &ours, "readability --jsonl --threads 1"),
            ("formulas/textstat, six", PEER.as_ref(), "six"),
        ] {
            let mut command = Command::new(program);
            command
                .args(arguments.split(' '))
                .arg(file.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            group.bench_function(name, |bencher| {
                bencher.iter(|| assert!(command.status().is_ok_and(|status| status.success())));
            });
        }
    }

    criterion.bench_function("first call, 200 words", |bencher| {
        let texts = small.iter().cycle();
        bencher.iter_custom(|runs| {
            let times = texts.clone().take(runs as usize).map(|text| first_call(text));
            times.sum::<Result<_>>().expect("first-call prints its time")
        });
    });
    criterion.final_summary();

    let added =
        fs::metadata(FIRST_CALL)?.len() - fs::metadata(env!("CARGO_BIN_EXE_no-call"))?.len();
    println!("Readability adds {:.2} MB to a binary.", added as f64 / 1e6);
    Ok(())
}

fn first_call(text: &str) -> Result<Duration> {
    let printed = Command::new(FIRST_CALL).arg(text).output()?.stdout;
    Ok(Duration::from_nanos(str::from_utf8(&printed)?.trim().parse()?))
}
