//! The corpora of easier and harder texts.

use std::collections::BTreeMap;

use anyhow::Result;
use edu_readability::{LabelledText, TextPair};
use serde::Deserialize;

use crate::data::Data;

/// About how many grades a simplification is worth.
const GAP: f64 = 2.0;
/// More articles than this teach nothing new.
const MOST_GROUPS: usize = 400;

/// What a set's labels can be compared with.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pairs,
    /// The levels of one article's versions.
    Versions,
    /// The levels of any two texts.
    Ranked,
}

/// A set's name, which opens with its language's code, its kind, and its credit and licence if the
/// models may learn from it.
pub type Set = (&'static str, Kind, Option<(&'static str, &'static str)>);

const KLEXIKON: (&str, &str) = ("Klexikon, Aumiller and Gertz 2022", "CC BY-SA");
const DEPLAIN: (&str, &str) = ("DEplain-web, Stodden, Momen and Kallmeyer 2023", "CC BY 4.0");
const COMPLEXITY: (&str, &str) = ("TextComplexityDE, Naderi and others 2019", "MIT and CC BY-SA");
const WIVICO: (&str, &str) = ("WiViCo 2, Ormaechea and others 2023", "CC BY-SA");
const SIMPITIKI: (&str, &str) = ("SIMPITIKI 2, Tonelli and others 2016", "CC BY 4.0 and CC BY-SA");
const STAGES: (&str, &str) = ("Texts by stage of school, Gazzola and others 2019", "CC BY 4.0");
const PORSIMPLES: (&str, &str) = ("PorSimplesSent, Leal, Duran and Aluísio 2018", "CC BY 4.0");

pub const SETS: [Set; 18] = [
    ("de-complexity", Kind::Ranked, Some(COMPLEXITY)),
    ("de-complexity-pairs", Kind::Pairs, Some(COMPLEXITY)),
    ("de-klexikon", Kind::Versions, Some(KLEXIKON)),
    ("de-deplain", Kind::Versions, Some(DEPLAIN)),
    ("de-deplain-pairs", Kind::Pairs, Some(DEPLAIN)),
    ("es-irekia-pairs", Kind::Pairs, None),
    ("es-medical-pairs", Kind::Pairs, None),
    ("es-graded", Kind::Ranked, None),
    ("es-cuentos", Kind::Ranked, None),
    ("fr-wivico-pairs", Kind::Pairs, Some(WIVICO)),
    ("fr-readme-pp", Kind::Ranked, None),
    ("fr-jeunesse", Kind::Ranked, None),
    ("it-admin-pairs", Kind::Pairs, None),
    ("it-simpitiki-pairs", Kind::Pairs, Some(SIMPITIKI)),
    ("pt-porsimples-pairs", Kind::Pairs, Some(PORSIMPLES)),
    ("pt-porsimples", Kind::Versions, Some(PORSIMPLES)),
    ("pt-stages", Kind::Ranked, Some(STAGES)),
    ("nl-amsterdam-pairs", Kind::Pairs, None),
];

pub fn texts(data: &Data, name: &str, split: &str) -> Result<Vec<LabelledText>> {
    data.rows(&format!("languages/{name}.{split}"))
}

/// The pairs of a set of pairs or of versions.
pub fn pairs(data: &Data, name: &str, kind: Kind, split: &str) -> Result<Vec<TextPair>> {
    #[derive(Deserialize)]
    struct Row {
        easier: String,
        harder: String,
    }
    let pair = |easier, harder| TextPair { easier, harder, gap: GAP };
    if kind == Kind::Pairs {
        let rows: Vec<Row> = data.rows(&format!("languages/{name}.{split}"))?;
        return Ok(rows.into_iter().map(|row| pair(row.easier, row.harder)).collect());
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for text in texts(data, name, split)? {
        groups.entry(text.group.clone()).or_default().push(text);
    }
    let mut pairs = Vec::new();
    for versions in groups.values().step_by(groups.len().div_ceil(MOST_GROUPS).max(1)) {
        for easier in versions {
            let harder = versions.iter().filter(|it| it.level > easier.level);
            pairs.extend(harder.map(|harder| pair(easier.text.clone(), harder.text.clone())));
        }
    }
    Ok(pairs)
}

/// A row of the parallel storybooks.
#[derive(Deserialize)]
pub struct Story {
    pub group: String,
    pub language: String,
    pub text: String,
    pub title: String,
    pub author: String,
    pub translator: Option<String>,
    pub licence: String,
    #[serde(rename = "use")]
    pub purpose: String,
}

/// Each story in a language, after its English original.
pub fn translated<'s>(stories: &'s [Story], code: &str) -> Vec<(&'s Story, &'s Story)> {
    let original =
        |story: &Story| stories.iter().find(|it| it.language == "en" && it.group == story.group);
    let own = stories.iter().filter(|story| story.language == code);
    own.filter_map(|story| Some((original(story)?, story))).collect()
}
