//! Texts with the titles and summaries that people gave them.

use anyhow::Result;
use edu_summarize::{SelectorTrainer, Style};
use serde::Deserialize;

use crate::data::Data;

#[derive(Deserialize)]
pub struct Row {
    #[serde(default)]
    pub id: String,
    pub title: Option<String>,
    pub text: String,
    pub summaries: Vec<String>,
    sections: Vec<Heading>,
}

#[derive(Deserialize)]
struct Heading {
    title: String,
    start: usize,
    end: usize,
}

impl Row {
    /// The text and heading of each section.
    pub fn sections(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sections
            .iter()
            .map(|section| (&self.text[section.start..section.end], &*section.title))
    }

    /// The text and its title, if it has one.
    pub fn titled(&self) -> Option<(&str, &str)> {
        Some((&self.text, self.title.as_ref()?))
    }

    /// Adds each of its titles, which are in `style`, and each of its summaries.
    pub fn teach(&self, trainer: &mut SelectorTrainer, style: Style) -> Result<()> {
        for (text, title) in self.sections().chain(self.titled()) {
            trainer.add(text, title, style)?;
        }
        for summary in &self.summaries {
            trainer.add(&self.text, summary, Style::Auto)?;
        }
        Ok(())
    }
}

pub fn read(data: &Data, name: &str) -> Result<Vec<Row>> {
    data.rows(&format!("summarize/{name}"))
}
