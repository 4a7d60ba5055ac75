//! Trains the ranker on sections and their titles.

use std::fmt;

use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::ridge::Ridge;
use edu_text_core::{Document, Passage};

use super::{FEATURES, TitleRanker, features, fit};
use crate::scores::rouge_n;
use crate::{Error, TaggedProse, TitleAdapter};

/// Only this many of a section's likeliest candidates are compared.
const RIVALS: usize = 12;
const PENALTY: f64 = 0.3;

/// Gathers sections with their titles, and trains a [`TitleRanker`] for an adapter. Give it
/// sections that the adapter was not trained on.
///
/// ```
/// use edu_summarize::{TitleAdapter, TitleRankerTrainer};
/// use edu_text_core::model::Card;
///
/// let mut trainer = TitleRankerTrainer::new(TitleAdapter::english());
/// trainer.add("Cooks bake bread in hot ovens.", "Hot ovens")?;
/// let ranker = trainer.train(&Card::named("Ours"))?;
/// # Ok::<(), edu_summarize::Error>(())
/// ```
pub struct TitleRankerTrainer<'a> {
    adapter: &'a TitleAdapter,
    ridge: Ridge,
    sections: usize,
}

impl<'a> TitleRankerTrainer<'a> {
    /// A trainer with no sections.
    pub fn new(adapter: &'a TitleAdapter) -> Self {
        Self { adapter, ridge: Ridge::new(FEATURES), sections: 0 }
    }

    /// Adds a section and its title.
    pub fn add(&mut self, text: &str, title: &str) -> Result<(), Error> {
        let document = Document::new(text)?;
        if Passage::from(&document).prose_word_count() == 0 {
            return Ok(());
        }
        let tagged = document.tag();
        let prose = TaggedProse::new(&tagged, tagged.passage());
        let (reading, mut drafts) = crate::title_model::read(self.adapter, &prose, &crate::drafts::Drafter{shortener:None,max_words:14})?;
        drafts.retain(|draft| !draft.is_doubtful);
        drafts.sort_by_cached_key(|it| !fit(&prose, &reading, it, &reading.used).to_bits());
        drafts.truncate(RIVALS);

        // Each row has the features and then the target, less their means in the section.
        let row = |draft| {
            let target = rouge_n(&crate::drafts::Draft::render(draft, &prose).text, title, 1).f1;
            Vec::from_iter(
                features(&prose, &reading, draft).map(f64::from).into_iter().chain([target]),
            )
        };
        let rows: Vec<_> = drafts.iter().map(row).collect();
        let mean = |at: usize| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64;
        let means: Vec<_> = (0..=FEATURES).map(mean).collect();
        for row in &rows {
            let centred: Vec<_> = row.iter().zip(&means).map(|(own, mean)| own - mean).collect();
            self.ridge.add(&centred[..FEATURES], centred[FEATURES], 1.0);
        }
        self.sections += usize::from(rows.len() > 1);
        Ok(())
    }

    /// Trains, by ridge regression.
    pub fn train(&self, card: &Card) -> Result<TitleRanker, Error> {
        let too_few = Error::TooLittleData("give sections with several phrases each");
        let solved = self.ridge.solve(|_| PENALTY).filter(|_| self.sections > 0).ok_or(too_few)?;
        let weights = solved.iter().flat_map(|&weight| (weight as f32).to_le_bytes());
        let file =
            ModelFile::write(TitleRanker::FORMAT, card, &[("weights", &Vec::from_iter(weights))]);
        Ok(TitleRanker::from_file(file).expect("the section was just written"))
    }
}

impl fmt::Debug for TitleRankerTrainer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TitleRankerTrainer")
            .field("sections", &self.sections)
            .finish_non_exhaustive()
    }
}
