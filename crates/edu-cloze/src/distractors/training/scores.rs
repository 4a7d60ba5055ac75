//! Fits the item scores to labelled options.

use std::ops::Range;

use edu_lm::{Embeddings, Gap, WordVectors};
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::f32_bytes;
use edu_text_core::support::regression::{Example, fit_logistic};
use edu_text_core::support::statistics::dot;

use crate::distractors::features::{Features, Rows};
use crate::distractors::judge::{Docket, OptionJudge, Verdict};
use crate::distractors::scores::Scores;
use crate::distractors::{Distractors, Freedom, Item, Request, Setting};
use crate::{Error, Slot, words};

/// The L2 penalties on ordinary features, and on the components of word vectors.
const PENALTIES: [f64; 2] = [1.0, 10.0];

/// What a wrong option is worth in its gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// It could stand there in some text, and is wrong in this one.
    Good,
    /// It is right too.
    AlsoRight,
    /// It can be ruled out without understanding.
    Implausible,
}

/// A gap whose options have been judged.
#[derive(Clone, Debug)]
pub struct LabelledGap<'t> {
    /// The bytes of its answer.
    pub range: Range<usize>,
    /// Whether it is not worth asking, whatever its options.
    pub is_trivial: bool,
    /// Its options, in lower case.
    pub options: Vec<(&'t str, Label)>,
}

impl LabelledGap<'_> {
    pub(super) fn docket(&self) -> Docket<'_> {
        Docket { bytes: self.range.clone(), options: self.options.iter().map(|it| it.0).collect() }
    }
}

/// Learns which gaps are trivial, and which options are right too or implausible.
#[derive(Debug, Default)]
pub struct ItemTrainer {
    /// For each tier, the examples of each fault.
    tiers: [[Vec<Example>; 3]; 2],
    /// For each fault, some examples of the full tier, by their indices, with the judge's log-odds.
    judged: [Vec<(usize, f32)>; 3],
}

impl ItemTrainer {
    /// Reads a text with all its labelled gaps blank. One that the judge never saw also teaches how
    /// far to trust that.
    ///
    /// # Errors
    ///
    /// If a gap holds no word.
    pub fn add(
        &mut self,
        document: &Document<'_>,
        gaps: &[LabelledGap<'_>],
        is_new_to_judge: bool,
    ) -> Result<(), Error> {
        let (tagged, grade) = (document.tag(), words::text_grade(document.into()));
        let (setting, mut gathered) =
            (Setting::new(&tagged, Distractors::default(), grade), Vec::new());
        for gap in gaps {
            let slot = Slot::at(&tagged, gap.range.clone()).ok_or(Error::NotAWord)?;
            // Some features are means over the candidates that the gap would have.
            let mut words = Item::new(&setting, &slot, Freedom::Free)?.into_words();
            for (option, _) in &gap.options {
                words.extend(words.iter().all(|it| it != option).then(|| (*option).into()));
            }
            gathered.push((Features::gather(Request::new(&tagged, &slot), &words, grade)?, words));
        }
        let blanks = gaps.iter().zip(&gathered);
        let blanks =
            blanks.map(|(gap, (it, _))| Gap::new(gap.range.clone()).with_options(it.probes()));
        let predictions = setting.sheet.read(blanks.collect(), Item::FILLERS)?;
        let dockets =
            Vec::from_iter(gaps.iter().filter(|_| is_new_to_judge).map(LabelledGap::docket));
        let mut verdicts = OptionJudge::english().read(document, &dockets)?.into_iter();
        for ((gap, (features, words)), prediction) in gaps.iter().zip(gathered).zip(predictions) {
            self.note(verdicts.next().unwrap_or_default());
            for (tier, prediction) in self.tiers.iter_mut().zip([None, Some(&prediction)]) {
                add_examples(tier, gap, &words[1..], &features.rows(prediction)?);
            }
        }
        Ok(())
    }

    /// Keeps the verdict on the gap whose examples come next.
    fn note(&mut self, Verdict { trivial, options }: Verdict) {
        let [gap, first, _] = self.tiers[1].each_ref().map(Vec::len);
        self.judged[0].extend(trivial.map(|odds| (gap, odds)));
        for (at, odds) in (first..).zip(options) {
            for (judged, odds) in self.judged[1..].iter_mut().zip(odds.into_iter().flatten()) {
                judged.push((at, odds));
            }
        }
    }

    /// The model file.
    ///
    /// # Errors
    ///
    /// If no labelled option was added, or none that the judge never saw.
    pub fn train(self, card: &Card) -> Result<ModelFile, Error> {
        let fit = |examples: &Vec<Example>| {
            let (size, gap_size) =
                (examples.first()?.features.len(), self.tiers[0][0][0].features.len());
            let vectors =
                size.saturating_sub(2 * WordVectors::english().dimensions()).max(gap_size);
            fit_logistic(examples.iter(), |at| PENALTIES[usize::from(at >= vectors)])
        };
        let weights = self.tiers.iter().flatten().map(fit).collect::<Option<Vec<_>>>();
        let mut weights = weights.ok_or(Error::TooLittleData("no option was labelled"))?;
        for (fault, judged) in self.judged.iter().enumerate() {
            let example = |&(at, odds): &(usize, f32)| {
                let Example { features, target, weight } = &self.tiers[1][fault][at];
                let features = vec![1.0, dot(&weights[3 + fault], features), odds.into()];
                Example { features, target: *target, weight: *weight }
            };
            let blend =
                fit_logistic(Vec::from_iter(judged.iter().map(example)).iter(), |_| PENALTIES[0]);
            weights.push(blend.ok_or(Error::TooLittleData("no text was new to the judge"))?);
        }
        let bytes = weights.iter().map(|own| f32_bytes(own.iter().map(|&weight| weight as f32)));
        let bytes = Vec::from_iter(bytes);
        let sections = Scores::SECTIONS.into_iter().flatten().zip(bytes.iter().map(Vec::as_slice));
        Ok(ModelFile::write(Scores::FORMAT, card, &Vec::from_iter(sections)))
    }
}

fn add_examples(
    tier: &mut [Vec<Example>; 3],
    gap: &LabelledGap<'_>,
    words: &[String],
    rows: &Rows,
) {
    let example = |row: &[f32], is_faulty: bool| Example {
        features: rows.gap.iter().chain(row).copied().map(f64::from).collect(),
        target: is_faulty.into(),
        weight: 1.0,
    };
    let [trivial, risk, implausible] = tier;
    trivial.push(example(&[], gap.is_trivial));
    for &(option, label) in &gap.options {
        let row = words.iter().position(|it| it == option).map(|at| &rows.candidates[at]);
        risk.extend(row.map(|row| example(row, label == Label::AlsoRight)));
        implausible.extend(row.map(|row| example(row, label == Label::Implausible)));
    }
}
