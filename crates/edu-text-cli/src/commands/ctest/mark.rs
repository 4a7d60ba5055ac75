use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use edu_text::ctest::{Ability, CTest, Calibration, Feedback, Marker, Predictor, Report, Verdict};
use edu_text::formats::student_key;
use edu_text::support::one_line;
use serde::Serialize;
use serde_json::Value;

use crate::answers::{self, Paper};
use crate::input::{Input, Source};
use crate::models;
use crate::task::write_json_line;

/// Mark a class's answers, estimate each learner's ability, and recalibrate the gaps
///
/// Give a test or battery that was saved with --json, then a table of answers for each test in it;
/// further tests and tables may follow. A table has a `student` column and a column for each gap,
/// headed 1, 2, 3 or Q1, Q2, Q3. An answer is the whole word or the rest of it.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  edu-text ctest story.txt --json > story.json\n  edu-text ctest mark story.json answers.csv"
)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Give the point for a near miss that is not another word
    #[arg(long)]
    accept_misspellings: bool,
    /// Print one JSON object, with `students`, the recalibrated `tests` and `alpha`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    models: models::Files,
}

#[derive(Serialize)]
struct Student {
    student: String,
    /// Unknown while no test that they took has a difficulty.
    ability: Option<Ability>,
    /// One for each test, if they took it.
    reports: Vec<Option<Report>>,
}

#[derive(Serialize)]
struct Class {
    students: Vec<Student>,
    tests: Vec<CTest>,
    alpha: Option<f64>,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let mut models = self.models.open()?;
        let words = models.take(Predictor::FORMAT, Predictor::from_bytes)?;
        models.finish()?;
        let marker =
            Marker { accept_misspellings: self.accept_misspellings, words: words.as_ref() };
        let sittings = sittings(self.input.sources()?)?;

        let (mut students, mut places) = (Vec::new(), BTreeMap::new());
        for (at, (test, table)) in sittings.iter().enumerate() {
            for Paper { student, answers } in
                answers::read(table, std::slice::from_ref(&test.exercise))?
            {
                let place = *places.entry(student_key(&student)).or_insert_with(|| {
                    students.push(Student {
                        student,
                        ability: None,
                        reports: vec![None; sittings.len()],
                    });
                    students.len() - 1
                });
                let Student { student, reports, .. } = &mut students[place];
                ensure!(
                    reports[at].is_none(),
                    "{table}: {} has two rows; give each student a name of their own",
                    one_line(student)
                );
                reports[at] = Some(marker.mark(test, &answers.concat())?);
            }
        }
        let tests: Vec<_> = sittings.into_iter().map(|(test, _)| test).collect();
        let class = assess(students, &tests)?;
        let mut out = crate::printing::stdout();
        match self.json {
            true => write_json_line(&mut out, &class)?,
            false => describe(&class, &tests, &mut out)?,
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Each test, with the table of its answers.
fn sittings(sources: Vec<Source>) -> Result<Vec<(CTest, Source)>> {
    let (mut sittings, mut sources) = (Vec::new(), sources.into_iter());
    while let Some(saved) = sources.next() {
        for test in read_tests(&saved).with_context(|| saved.to_string())? {
            let Some(table) = sources.next() else {
                bail!("{saved}: give a table of answers for each test in it")
            };
            sittings.push((test, table));
        }
    }
    Ok(sittings)
}

fn read_tests(source: &Source) -> Result<Vec<CTest>> {
    let advice = "this is no saved C-test; save one with `edu-text ctest FILE --json`";
    let mut saved: Value = serde_json::from_str(&source.read_saved()?).context(advice)?;
    let tests = saved.get_mut("tests").map(Value::take).unwrap_or_else(|| vec![saved].into());
    let tests: Vec<CTest> = serde_json::from_value(tests).context(advice)?;
    let is_whole = |test: &CTest| test.gaps.len() == test.exercise.gaps().len();
    ensure!(
        tests.iter().all(is_whole),
        "its `gaps` and its exercise's differ in number; mark it with `edu-text mark`"
    );
    Ok(tests)
}

fn assess(mut students: Vec<Student>, tests: &[CTest]) -> Result<Class> {
    let papers: Vec<_> = students.iter().map(|student| &student.reports).collect();
    let Calibration { abilities, tests, alpha, .. } = Calibration::of(tests, &papers)?;
    students.iter_mut().zip(abilities).for_each(|(student, ability)| student.ability = ability);
    Ok(Class { students, tests, alpha })
}

/// A bar after the hint keeps it apart from letters that make no word with it: "bo|car (boats)".
fn mistake(hint: &str, Feedback { given, answer, verdict, .. }: &Feedback) -> String {
    one_line(&match given.strip_prefix(hint).filter(|_| *verdict == Verdict::Wrong) {
        Some(rest) => format!("{hint}|{rest} ({answer})"),
        None => format!("{given} ({answer})"),
    })
}

fn describe(class: &Class, predicted: &[CTest], out: &mut impl Write) -> io::Result<()> {
    for Student { student, ability, reports } in &class.students {
        let score = |report: &Option<Report>| {
            report
                .as_ref()
                .map_or("absent".into(), |it| format!("{}/{}", it.correct, it.gaps.len()))
        };
        write!(
            out,
            "{}: {}",
            one_line(student),
            reports.iter().map(score).collect::<Vec<_>>().join(", ")
        )?;
        if let Some(Ability { estimate, standard_error }) = ability {
            write!(out, "; ability {estimate:.1} ± {standard_error:.1}")?;
        }
        writeln!(out)?;
        for (label, verdict) in [
            ("Near misses", Verdict::Misspelt),
            ("Other words", Verdict::OtherWord),
            ("Wrong", Verdict::Wrong),
        ] {
            let sat =
                predicted.iter().zip(reports).filter_map(|(test, it)| Some((test, it.as_ref()?)));
            let gaps = sat.flat_map(|(test, report)| test.exercise.blanks().zip(&report.gaps));
            let gaps = gaps.filter(|(_, gap)| gap.verdict == verdict);
            let answers: Vec<_> = gaps.map(|((_, hint, _), gap)| mistake(hint, gap)).collect();
            if !answers.is_empty() {
                writeln!(out, "  {label}: {}", answers.join(", "))?;
            }
        }
        let gaps = reports.iter().flatten().flat_map(|report| &report.gaps);
        let blank = gaps.filter(|gap| gap.verdict == Verdict::Blank);
        let blank: Vec<_> = blank.map(|gap| one_line(&gap.answer)).collect();
        if !blank.is_empty() {
            writeln!(out, "  No answer: {}", blank.join(", "))?;
        }
    }
    let percent =
        |rate: Option<f64>| rate.map_or("-".into(), |rate| format!("{:.0}%", 100.0 * rate));
    for (at, (before, after)) in predicted.iter().zip(&class.tests).enumerate() {
        writeln!(out, "\nTest {}: errors\nGap  Predicted  This class  Recalibrated  Word", at + 1)?;
        let reports: Vec<_> =
            class.students.iter().filter_map(|student| student.reports[at].as_ref()).collect();
        for (gap, (_, shown, hidden)) in before.exercise.blanks().enumerate() {
            let errors = reports.iter().filter(|report| !report.gaps[gap].accepted).count();
            let seen = Some(errors as f64 / reports.len() as f64);
            let [old, seen, new] =
                [before.gaps[gap].difficulty, seen, after.gaps[gap].difficulty].map(percent);
            writeln!(
                out,
                "{:>3}  {old:>9}  {seen:>10}  {new:>12}  {}",
                gap + 1,
                one_line(&format!("{shown}|{hidden}"))
            )?;
        }
    }
    class
        .alpha
        .iter()
        .try_for_each(|alpha| writeln!(out, "\nCronbach's alpha over the passages: {alpha:.2}"))
}
