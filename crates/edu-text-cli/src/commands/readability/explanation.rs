//! `--explain`: where and why a text is hard.

use std::io::{self, Write};

use edu_text::Document;
use edu_text::readability::{
    AcquisitionModel, Distribution, Error, Explanation, GradeModel, ReadabilityModel, Reader,
    Scale, Stretch, Unit, assess_and_explain, assess_with, languages,
};
use edu_text::support::one_line;

use super::level_label;
use super::report::Assessed;

/// Smaller effects are not worth a line.
const SMALLEST_REASON: f64 = 0.05;
const BAR_WIDTH: f64 = 18.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Also show what moved the grade, the hard parts, and the words to learn
    #[arg(long)]
    explain: bool,
    /// The grade of the reader to explain it for [default: the text's own]
    #[arg(long, value_name = "GRADE", requires = "explain", value_parser = grade, allow_negative_numbers = true)]
    grade: Option<f64>,
    /// Grade along the text by `paragraph`, by `sentence`, or in windows of this many words
    #[arg(long, value_name = "UNIT", requires = "explain", value_parser = unit)]
    along: Option<Unit>,
}

fn grade(text: &str) -> Result<f64, &'static str> {
    edu_text::formats::parse_level(text).ok_or("give a grade such as 5")
}

fn unit(text: &str) -> Result<Unit, &'static str> {
    match (text, text.parse::<usize>()) {
        ("paragraph", _) => Ok(Unit::Paragraph),
        ("sentence", _) => Ok(Unit::Sentence),
        (_, Ok(words @ 1..)) => Ok(Unit::Window { words, step: words.div_ceil(2) }),
        _ => Err("give paragraph, sentence or a number of words"),
    }
}

impl Options {
    /// The assessment, and the explanation if one was asked for. With no `given` model, the
    /// language's embedded one grades.
    pub fn run(
        &self,
        document: &Document<'_>,
        given: Option<&dyn ReadabilityModel>,
        words: &AcquisitionModel,
    ) -> Result<(Assessed, Option<Explanation>), Error> {
        let embedded = || GradeModel::for_language(document.language());
        let model = given.map_or_else(|| embedded().map(|it| it as _), Ok)?;
        let is_english = document.language().code() == "en";
        match (self.explain, is_english) {
            (false, true) => return Ok((Assessed::English(assess_with(document, model)?), None)),
            (false, false) => {
                return Ok((Assessed::Other(languages::assess_with(document, model)?), None));
            }
            (true, _) => {}
        }
        // The words' own model says what a level means, and the text's model may be on another scale.
        let text_level = |grade: f64| {
            let level = match (words.scale() == Scale::GRADES, given.is_none()) {
                (true, true) => grade,
                (true, false) => embedded()?.estimate(document.into())?.grade,
                (false, _) => words.estimate(document.into())?.grade,
            };
            Ok::<_, Error>(level.min(words.scale().highest()).round())
        };
        let reader =
            |grade| Reader::with_model(self.grade.map_or_else(|| text_level(grade), Ok)?, words);
        let unit = self.along.unwrap_or(Unit::Paragraph);
        Ok(if is_english {
            let (assessment, explanation) = assess_and_explain(document, model, reader, unit)?;
            (Assessed::English(assessment), Some(explanation))
        } else {
            let (assessment, explanation) =
                languages::assess_and_explain(document, model, reader, unit)?;
            (Assessed::Other(assessment), Some(explanation))
        })
    }
}

pub fn describe(
    text: &str,
    explanation: &Explanation,
    grade: f64,
    levels: &Distribution,
    out: &mut dyn Write,
) -> io::Result<()> {
    let reasons: Vec<_> = explanation
        .reasons
        .iter()
        .filter(|reason| reason.grades.abs() >= SMALLEST_REASON)
        .collect();
    if !reasons.is_empty() {
        let typical = grade - explanation.reasons.iter().map(|reason| reason.grades).sum::<f64>();
        writeln!(out, "\n  What moved it from an average text's {typical:.1}")?;
        reasons.iter().try_for_each(|reason| {
            writeln!(out, "    {:+5.1}  {}", reason.grades, reason.factor)
        })?;
    }

    let label = |stretch: &Stretch| level_label(stretch.grade, levels);
    if explanation.along.len() > 1 {
        writeln!(out, "\n  Along the text")?;
        for stretch in &explanation.along {
            let share = ((stretch.grade - levels.lowest) / levels.step + 1.0)
                / (levels.probabilities.len() + 1) as f64;
            let bar = "#".repeat((share.min(1.0) * BAR_WIDTH).ceil() as usize);
            writeln!(
                out,
                "    {:>5}  {bar:18}  {}",
                label(stretch),
                opening(&text[stretch.range.clone()], 48)
            )?;
        }
    }
    if !explanation.hardest_sentences.is_empty() {
        writeln!(out, "\n  Hardest sentences")?;
    }
    for sentence in &explanation.hardest_sentences {
        writeln!(
            out,
            "    {:>5}  {}",
            label(sentence),
            opening(&text[sentence.range.clone()], 400)
        )?;
    }

    let Explanation { reader_grade, known_share, words_to_learn, .. } = explanation;
    writeln!(
        out,
        "\n  A reader of grade {reader_grade} knows about {:.0}% of its words.",
        100.0 * known_share
    )?;
    if !words_to_learn.is_empty() {
        let words: Vec<_> = words_to_learn.iter().map(|word| opening(&word.word, 48)).collect();
        writeln!(out, "  To learn first: {}", words.join(", "))?;
    }
    Ok(())
}

/// The text on one line, cut after `length` characters.
pub fn opening(text: &str, length: usize) -> String {
    let line = one_line(text);
    match line.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}
