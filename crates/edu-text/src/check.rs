//! A check for writers: what is too hard for a reader, where it is in the file, and how to fix it.
//!
//! ```
//! use edu_text::check::{Kind, Target, check};
//!
//! let report = check("Applicants must furnish documentation.", Target::Grade(6.0))?;
//! assert!(!report.passed);
//! assert!(report.findings.iter().any(|finding| finding.kind == Kind::HardWord));
//! # Ok::<(), edu_text::readability::Error>(())
//! ```

pub use edu_readability::check::*;
#[cfg(feature = "documents")]
use {edu_formats::Extraction, edu_formats::SourceRange};

/// Gives each hard word up to three simpler ones that fit its sentence. `target` takes the place of
/// the options' reader. By default this runs the encoder, so an editor should pass only the
/// findings under the cursor.
///
/// ```
/// use edu_text::check::{Checker, Target, add_simpler_words};
///
/// let (document, target) = (edu_text::Document::new("We will purchase a tent.")?, Target::Grade(2.0));
/// let mut findings = Checker { target, ..Checker::default() }.check_in(&document)?.findings;
/// add_simpler_words(&mut findings, &document, target, &Default::default())?;
/// assert_eq!(findings[0].suggestions[0].wording, "buy");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If an option is out of range, the findings are of another text, or a model fails.
#[cfg(feature = "words")]
pub fn add_simpler_words<'d>(
    findings: &mut [Finding],
    passage: impl Into<crate::Passage<'d>>,
    target: Target,
    options: &edu_words::Options<'_>,
) -> Result<(), edu_words::Error> {
    let (grade, cefr) = match target {
        Target::Grade(grade) => (Some(grade.min(18.0)), None),
        Target::Cefr(level) => (None, Some(level)),
    };
    let is_open = |finding: &&mut Finding| finding.kind == Kind::HardWord && !finding.is_quoted;
    let hard = Vec::from_iter(findings.iter_mut().filter(is_open));
    let ranges = Vec::from_iter(hard.iter().map(|finding| finding.range.clone()));
    let unasked = edu_words::Options::UNASKED_SUBSTITUTE_CONFIDENCE;
    let min_confidence = options.min_confidence.or(Some(unasked));
    let options = edu_words::Options { grade, cefr, min_confidence, ..*options };
    for (finding, found) in hard.into_iter().zip(edu_words::simpler_in(passage, &ranges, &options)?)
    {
        finding.suggestions = Vec::from_iter(found.into_iter().map(|it| {
            // Without its article, if that changes too.
            let has_article = it.range.start < finding.range.start;
            let own = it.replacement.split_once(char::is_whitespace).filter(|_| has_article);
            let wording = own.map_or(&*it.replacement, |(_, word)| word.trim_start()).into();
            Suggestion { wording, edit: Edit { range: it.range, text: it.replacement } }
        }));
    }
    Ok(())
}

/// Where an edit goes in the file that a text was read from.
///
/// `None` if it would take out markup too, or the format has no places to edit.
///
/// ```
/// use edu_text::check::{Checker, Target, place_edit};
/// use edu_text::formats::{DocumentFormat, extract};
///
/// let saved = "Consult a physician *prior* to surgery, and **prior to** discharge.";
/// let file = extract(saved.as_bytes(), DocumentFormat::Markdown, None)?;
/// let report = Checker { target: Target::Grade(5.0), ..Checker::default() }.check_in(&file.document())?;
///
/// let suggestions = report.findings.iter().flat_map(|finding| &finding.suggestions);
/// let places: Vec<_> = suggestions.map(|it| Some(place_edit(&file, &it.edit)?.bytes())).collect();
/// assert_eq!(places, [None, Some(46..54)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "documents")]
pub fn place_edit(file: &Extraction<'_>, edit: &Edit) -> Option<SourceRange> {
    let place = file.locate(edit.range.clone())?;
    let units = file.text()[edit.range.clone()].encode_utf16().count();
    (place.end.utf16_offset - place.start.utf16_offset == units).then_some(place)
}
