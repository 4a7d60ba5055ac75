//! A check's report, with its places in the file as saved.

use std::ops::Range;

use edu_text::check::{Finding, Kind, Report, Target, place_edit};
use edu_text::formats::Extraction;
use edu_text::support::one_line;
use edu_text::{Cefr, Unreadable};
use serde::Serialize;

use crate::task::counted;

#[derive(Serialize)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    language: Option<&'static str>,
    grade: Option<f64>,
    cefr: Option<Cefr>,
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Unreadable>,
    pub findings: Vec<Placed>,
}

/// Its place is null in DOCX, EPUB and PDF.
#[derive(Serialize)]
pub struct Placed {
    pub kind: Kind,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub end_line: Option<usize>,
    pub end_column: Option<usize>,
    start: Option<usize>,
    end: Option<usize>,
    text: String,
    message: String,
    suggestions: Vec<String>,
    /// For each suggestion, its change to the file, or null where markup is in the way.
    edits: Vec<Option<FileEdit>>,
    /// Its bytes in the extracted text.
    #[serde(skip)]
    pub range: Range<usize>,
}

#[derive(Serialize)]
struct FileEdit {
    #[serde(flatten)]
    bytes: Range<usize>,
    text: String,
}

impl Outcome {
    pub fn of(report: Report, file: &Extraction<'_>, language: Option<&'static str>) -> Self {
        let Report { grade, cefr, passed, findings, .. } = report;
        let findings = findings.into_iter().map(|finding| Placed::of(finding, file)).collect();
        Self { language, grade: Some(grade), cefr, passed, reason: None, findings }
    }

    pub fn without_prose(reason: Unreadable) -> Self {
        Self {
            language: None,
            grade: None,
            cefr: None,
            passed: true,
            reason: Some(reason),
            findings: vec![],
        }
    }

    /// Such as "grade 9.3, above grade 8; 4 findings".
    pub fn verdict(&self, target: Target) -> String {
        let level = match (target, self.cefr, self.grade) {
            (Target::Cefr(_), Some(level), _) => format!("level {level}"),
            (_, _, Some(grade)) => format!("grade {grade:.1}"),
            _ => return "no prose to check".into(),
        };
        let side = if self.passed { "within" } else { "above" };
        format!("{level}, {side} {target}; {}", counted(self.findings.len(), "finding"))
    }
}

impl Placed {
    fn of(finding: Finding, file: &Extraction<'_>) -> Self {
        let Finding { kind, range, message, suggestions, .. } = finding;
        let (start, end) = file.locate(range.clone()).map(|it| (it.start, it.end)).unzip();
        let edits = suggestions.iter().map(|it| {
            Some(FileEdit {
                bytes: place_edit(file, &it.edit)?.bytes(),
                text: it.edit.text.clone(),
            })
        });
        Self {
            kind,
            line: start.map(|it| it.line),
            column: start.map(|it| it.column),
            end_line: end.map(|it| it.line),
            end_column: end.map(|it| it.column),
            start: start.map(|it| it.byte),
            end: end.map(|it| it.byte),
            text: one_line(&file.text()[range.clone()]),
            message,
            edits: edits.collect(),
            suggestions: suggestions.into_iter().map(|it| it.wording).collect(),
            range,
        }
    }

    /// Its message, with any simpler words. Other messages say what to do themselves.
    pub fn advice(&self) -> String {
        match self.kind {
            Kind::HardWord if !self.suggestions.is_empty() => {
                format!("{} Try “{}”.", self.message, self.suggestions.join("” or “"))
            }
            _ => self.message.clone(),
        }
    }
}
