//! The adapter that reads each candidate in its gap, and judges its faults.

use std::ops::Range;

use edu_lm::{Case, Judge};
use edu_text_core::Document;
use edu_text_core::model::{Format, ModelError, ModelFile};

use crate::Error;

/// The outputs: for a gap, that it is trivial, and for an option, that it is right too or implausible.
pub(super) const TRIVIAL: usize = 2;
pub(super) const ALSO_RIGHT: usize = 0;
pub(super) const IMPLAUSIBLE: usize = 1;
pub(super) const OUTPUTS: usize = 3;

/// One pass reads this many words before its first gap and after its last.
const REACH: [usize; 2] = [60, 40];
/// The most words between its first gap and its last, and the most options.
const LONGEST_RUN: usize = 180;
const MOST_OPTIONS: usize = 160;

/// A gap, as bytes of a sheet's text, and the options to judge.
pub(super) struct Docket<'d> {
    pub bytes: Range<usize>,
    pub options: Vec<&'d str>,
}

/// Log-odds: that a gap is trivial, and that each option is right too, and is implausible.
#[derive(Default)]
pub(super) struct Verdict {
    pub trivial: Option<f32>,
    pub options: Vec<Option<[f32; 2]>>,
}

pub(super) struct OptionJudge(Judge);

impl OptionJudge {
    pub(super) const FORMAT: Format = Format { kind: "option-judge", version: 1 };

    pub(super) fn english() -> &'static Self {
        edu_text_core::embedded!(OptionJudge, edu_cloze_english::OPTION_JUDGE)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        Judge::from_file(&file, OUTPUTS).map(Self)
    }

    /// A verdict for each gap. It is empty where the text around the gap could not be read.
    pub(super) fn read(
        &self,
        sheet: &Document<'_>,
        gaps: &[Docket<'_>],
    ) -> Result<Vec<Verdict>, Error> {
        let (cases, members): (Vec<_>, Vec<_>) = cases(sheet, gaps).into_iter().unzip();
        let mut verdicts = Vec::from_iter(gaps.iter().map(|_| Verdict::default()));
        for (outputs, members) in self.0.read(&cases)?.into_iter().zip(members) {
            let mut outputs = outputs.into_iter();
            for at in members {
                verdicts[at].trivial = outputs.next().flatten().map(|it| it[TRIVIAL]);
                let options = outputs.by_ref().take(gaps[at].options.len());
                verdicts[at].options =
                    options.map(|own| own.map(|it| [it[ALSO_RIGHT], it[IMPLAUSIBLE]])).collect();
            }
        }
        Ok(verdicts)
    }
}

/// A case for each run of gaps, with their indices. A gap's rivals are its answer, then its options.
pub(super) fn cases(sheet: &Document<'_>, gaps: &[Docket<'_>]) -> Vec<(Case, Vec<usize>)> {
    let (words, mut order) = (sheet.words(), Vec::from_iter(0..gaps.len()));
    order.sort_by_key(|&at| gaps[at].bytes.start);
    let word = |at: usize| sheet.words_in(gaps[at].bytes.clone()).start;
    let (mut rest, mut cases) = (&order[..], Vec::new());
    while let Some(&first) = rest.first() {
        let mut options = 0;
        let fits = |&&at: &&usize| {
            options += gaps[at].options.len();
            options <= MOST_OPTIONS && word(at) <= word(first) + LONGEST_RUN
        };
        let count = rest.iter().take_while(fits).count().max(1);
        let run = rest.split_off(..count).unwrap_or_default();
        let start = word(first).checked_sub(REACH[0]).map_or(0, |at| words[at].range().start);
        let end = words
            .get(word(run[count - 1]) + REACH[1])
            .map_or(sheet.text().len(), |it| it.range().end);
        let Some(mut case) = Case::new(&sheet.text()[start..end]) else { continue };
        for Docket { bytes, options } in run.iter().map(|&at| &gaps[at]) {
            let bytes = bytes.start - start..bytes.end - start;
            case.add_own(bytes.clone());
            options.iter().for_each(|option| case.add_substitute(bytes.clone(), option));
        }
        cases.push((case, run.to_vec()));
    }
    cases
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(text: &str, answer: &str, options: &[&str]) -> Vec<Option<[f32; 2]>> {
        let start = text.find(answer).unwrap();
        let gap = Docket { bytes: start..start + answer.len(), options: options.into() };
        OptionJudge::english()
            .read(&Document::new(text).unwrap(), &[gap])
            .unwrap()
            .remove(0)
            .options
    }

    #[test]
    fn it_tells_a_second_answer_and_an_absurd_option_from_a_good_one() {
        let text =
            "The path was steep and the sun was hot, so the walkers stopped to drink some water.";
        let found = verdict(text, "stopped", &["forgot", "decided", "resembled"]);
        let [good, right, absurd] = [0, 1, 2].map(|at| found[at].unwrap());
        assert!(right[0] > good[0] + 1.0 && absurd[1] > good[1] + 1.0, "{found:?}");

        let alone = verdict(text, "stopped", &["resembled"])[0].unwrap();
        assert!((alone[1] - absurd[1]).abs() < 0.2, "{alone:?} against {absurd:?}");
    }

    #[test]
    fn what_is_too_long_to_read_gets_no_verdict() {
        assert_eq!(verdict("Bees make honey.", "honey", &[&"zq".repeat(200)]), [None]);
        assert_eq!(
            verdict(&format!("Bees {} make honey.", "zq".repeat(900)), "honey", &["wax"]),
            []
        );
    }
}
