//! Think-aloud responses that a language model wrote and labelled. They set only the cut points.

use anyhow::Result;
use edu_lm::WordVectors;
use edu_protocol::{
    Assessment, Calibration, CombinedMatcher, CutPoints, Flag, Levels, Matcher, Reduction, Rsat,
    Split, Strategy, Text, VectorMatcher, WordMatcher,
};
use serde::Deserialize;

use crate::data::{Data, card, write_model};

const THINK_ALOUD: (&str, &str) =
    ("160 responses, model-written and model-labelled for this project", "MIT OR Apache-2.0");

/// The set has no padded responses, so its own cuts would give a level for a trace of a word.
const LEAST_CUT: f32 = 0.2;

#[derive(Deserialize)]
pub struct Row {
    group: String,
    pub sentences: Vec<String>,
    pub target: usize,
    pub response: String,
    paraphrase: u8,
    local_bridge: u8,
    distal_bridge: u8,
    elaboration: u8,
    pub flag: Option<Flag>,
}

/// A matcher and its reduction, or else the default method.
type Method<'m> = Option<(&'m dyn Matcher, Option<Reduction>)>;

impl Row {
    fn assess(&self, method: Method<'_>) -> Result<Assessment> {
        let text = Text::from_sentences(&self.sentences)?;
        let Some((matcher, reduction)) = method else {
            return Ok(text.assess(self.target, &self.response)?);
        };
        let mut benchmarks = text.benchmarks(self.target)?;
        if let Some(reduction) = reduction {
            benchmarks.reduce(reduction, WordVectors::english())?;
        }
        Ok(Rsat::new(&text, benchmarks, matcher)?.assess(&self.response)?)
    }
}

fn calibration(rows: &[Row], method: Method<'_>) -> Result<Calibration> {
    let mut calibration = Calibration::default();
    for row in rows {
        let group = rows.iter().take_while(|other| other.group != row.group).count();
        let codes = [row.paraphrase, row.local_bridge, row.distal_bridge, row.elaboration];
        let found = row.assess(method)?;
        for (strategy, code) in Strategy::ALL.into_iter().zip(codes) {
            calibration.add(&found, strategy, code, group)?;
        }
    }
    Ok(calibration)
}

pub fn train(data: &Data) -> Result<()> {
    let rows: Vec<Row> = data.rows("protocol/think_aloud.dev")?;
    let (vectors, combined) = (VectorMatcher::default(), CombinedMatcher::default());
    let fit = |method| anyhow::Ok(calibration(&rows, method)?.fit(&CutPoints::default())?);
    let fitted = fit(None)?;
    let raised = Strategy::ALL.map(|strategy| fitted.of(strategy).map(|cut| cut.max(LEAST_CUT)));
    let mut methods = vec![(Text::METHOD, CutPoints::new(raised)?)];
    for matcher in [&WordMatcher as &dyn Matcher, &vectors, &combined] {
        methods.push((matcher.name(), fit(Some((matcher, None)))?));
    }
    let levels = Levels::new(&methods, &card("Default levels", "protocol", &[THINK_ALOUD]));
    write_model("edu-protocol", "levels", levels.file())
}

pub fn evaluate(data: &Data) -> Result<()> {
    let rows: Vec<Row> = data.rows("protocol/think_aloud.dev")?;
    let (vectors, combined) = (VectorMatcher::default(), CombinedMatcher::default());
    let methods: [(&str, Method<'_>); 7] = [
        ("Default", None),
        ("`words`", Some((&WordMatcher, None))),
        ("`words`, `duplicates`", Some((&WordMatcher, Some(Reduction::Duplicates)))),
        ("`vectors`", Some((&vectors, None))),
        ("`vectors`, `R3T4`", Some((&vectors, Some("R3T4".parse()?)))),
        ("`vectors`, `projection`", Some((&vectors, Some(Reduction::Projection)))),
        ("`combined`, `projection`", Some((&combined, Some(Reduction::Projection)))),
    ];
    println!("\nModel-written and model-labelled: Pearson of scores (kappa, leaving a text out)\n");
    println!("| Method | Paraphrase | Local | Distal | Elaboration |\n|---|---|---|---|---|");
    for (name, method) in methods {
        let calibration = calibration(&rows, method)?;
        print!("| {name} |");
        for strategy in Strategy::ALL {
            let report = calibration.report(strategy, Split::Groups, 0)?;
            print!(" {:.3} ({:.2}) |", report.score_correlation, report.test.kappa);
        }
        println!();
    }
    Ok(())
}
