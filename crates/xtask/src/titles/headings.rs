//! Sections with their titles, and the training of the models that choose a title.

use anyhow::Result;
use edu_summarize::scores::rouge_n;
use edu_summarize::{TitleAdapter, TitleGenre, TitleRankerTrainer};
use edu_text_core::Document;
use serde::Deserialize;

use super::{documents, ratings};
use crate::data::{self, Data};
use crate::texts::{self, Text};

const JUDGED: (&str, &str) = (
    "Passages of the corpus and of OneStopEnglish, and model-written texts, with model-labelled headings and grades",
    "CC BY-SA 4.0",
);
const SOURCES: [(&str, &str); 4] = [
    JUDGED,
    ("OpenStax, Rice University", "CC BY 3.0 and CC BY 4.0"),
    ("English Wikinews contributors", "CC BY 2.5"),
    ("ALBERT Base v2, Google", "Apache-2.0"),
];
/// One section in this many is kept from the adapter, so that the ranker learns how far to trust it.
const HELD_OUT: usize = 7;
/// The adapter reads this many words of a news report, and textbook sections of up to this many.
const NEWS_WORDS: usize = 110;
const TEXTBOOK_WORDS: usize = 170;
const TEXTBOOK_SECTIONS: usize = 350;
/// The ranker also learns from this many longer ones.
const LONG_SECTIONS: usize = 150;
/// What a graded candidate's ROUGE-1 against its section's heading adds to its rating.
const OVERLAP: f32 = 1.0;

#[derive(Deserialize)]
struct Row {
    #[serde(default)]
    id: String,
    text: String,
    heading: Option<String>,
    #[serde(alias = "kind")]
    source: Option<String>,
}

pub struct Titled {
    pub id: String,
    pub text: String,
    pub title: String,
    #[cfg_attr(not(feature = "transformer"), allow(dead_code))]
    pub genre: TitleGenre,
}

/// The passages that have a model-labelled heading.
pub fn judged(data: &Data, split: &str) -> Result<Vec<Titled>> {
    let titled = |row: Row| {
        let is_story = matches!(
            row.source.as_deref().unwrap_or_default(),
            "standard-ebooks"
                | "standard-ebooks-children"
                | "pratham-books"
                | "african-storybook"
                | "story"
        );
        let genre = if is_story { TitleGenre::Story } else { TitleGenre::General };
        Some(Titled { id: row.id, text: row.text, title: row.heading?, genre })
    };
    let mut rows = data.rows(&format!("judged/passages.{split}"))?;
    rows.extend(data.rows::<Row>(&format!("judged/written.{split}"))?);
    Ok(rows.into_iter().filter_map(titled).collect())
}

/// The sections for the adapter, and those that are held out from it.
fn training_sections(data: &Data) -> Result<[Vec<Titled>; 2]> {
    let mut all = judged(data, "train")?;
    for row in documents::read(data, "wikinews.train")? {
        let Some((text, title)) = row.titled() else { continue };
        let document = Document::new(text)?;
        let last = document.sentences().iter().find(|it| it.words().end >= NEWS_WORDS);
        let text = text[..last.map_or(text.len(), |it| it.range().end)].into();
        let id = format!("wikinews-{:016x}", edu_text_core::support::fingerprint(&row.id));
        all.push(Titled { id, text, title: title.into(), genre: TitleGenre::News });
    }
    let books = documents::read(data, "openstax.train")?;
    let is_short =
        |(text, _): &(&str, &str)| (40..=TEXTBOOK_WORDS).contains(&text.split_whitespace().count());
    for (text, title) in
        books.iter().flat_map(|row| row.sections()).filter(is_short).take(TEXTBOOK_SECTIONS)
    {
        all.push(Titled {
            id: String::new(),
            text: text.into(),
            title: title.into(),
            genre: TitleGenre::Topic,
        });
    }
    let mut parts = [Vec::new(), Vec::new()];
    for (at, section) in all.into_iter().enumerate() {
        parts[usize::from(at % HELD_OUT == 0)].push(section);
    }
    Ok(parts)
}

#[cfg(not(feature = "transformer"))]
pub fn train_adapter(_: &Data) -> Result<()> {
    anyhow::bail!(crate::published::NO_FEATURE)
}

#[cfg(feature = "transformer")]
pub fn train_adapter(data: &Data) -> Result<()> {
    let ([sections, _], mut trainer) =
        (training_sections(data)?, edu_summarize::TitleAdapterTrainer::new()?);
    for Titled { text, title, genre, .. } in &sections {
        trainer.add(text, title, *genre)?;
    }
    println!("{} sections.", sections.len());
    let card = data::card("Title adapter", "title-adapter", &SOURCES);
    let adapter = trainer.train(&card, crate::checkpoints::saving("title-adapter"))?;
    data::write_model("edu-summarize-english", "title-adapter", adapter.file())
}

pub fn train_ranker(data: &Data) -> Result<()> {
    let ([seen, held_out], ratings) = (training_sections(data)?, ratings::read()?);
    let mut trainer = TitleRankerTrainer::new(TitleAdapter::english());
    for (nth, Titled { id, text, title, .. }) in held_out.iter().chain(&seen).enumerate() {
        match ratings.get(&**id) {
            Some(rated) => trainer.add_rated(text, |own| {
                Some(rated.of(own)? + OVERLAP * rouge_n(own, title, 1).f1 as f32)
            })?,
            None if nth < held_out.len() => trainer.add(text, title)?,
            None => {}
        }
    }
    for Text { id, text } in texts::sections(data)?.iter().filter(|it| it.is_own()) {
        trainer.add_rated(text, |own| ratings.get(&**id)?.of(own))?;
    }
    let books = documents::read(data, "openstax.train")?;
    let is_long = |(text, _): &(&str, &str)| {
        (TEXTBOOK_WORDS + 1..400).contains(&text.split_whitespace().count())
    };
    let long = books.iter().flat_map(|row| row.sections()).filter(is_long);
    for (text, title) in long.step_by(3).take(LONG_SECTIONS) {
        trainer.add(text, title)?;
    }
    let ranker = trainer.train(&data::card("Title ranker", "title-ranker", &SOURCES))?;
    data::write_model("edu-summarize-english", "title-ranker", ranker.file())
}

#[cfg(not(feature = "transformer"))]
pub fn train_judge(_: &Data) -> Result<()> {
    anyhow::bail!(crate::published::NO_FEATURE)
}

/// It learns from the sections whose every candidate was graded, which are those with a heading.
#[cfg(feature = "transformer")]
pub fn train_judge(data: &Data) -> Result<()> {
    use edu_summarize::{TitleJudgeTrainer, TitleRanker};

    let ratings = ratings::read()?;
    let mut trainer = TitleJudgeTrainer::new(TitleAdapter::english(), TitleRanker::english())?;
    for Text { id, text } in &texts::sections(data)? {
        if let Some(rated) = ratings.get(&**id).filter(|it| it.heading.is_some()) {
            trainer.add_rated(text, rated.heading, |own| rated.of(own))?;
        }
    }
    let card = data::card("Title judge", "title-judge", &texts::JUDGE_SOURCES);
    let judge = trainer.train(&card, crate::checkpoints::saving("title-judge"))?;
    data::write_model("edu-summarize-english", "title-judge", judge.file())
}
