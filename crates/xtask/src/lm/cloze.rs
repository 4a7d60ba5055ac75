//! Scores gap models on people's answers and on authors' words.

use anyhow::Result;
use edu_lm::{Gap, GapModel};
use edu_text_core::{Document, WordFlags, lookup_key};
use serde::Deserialize;

use super::Scores;
use crate::data::Data;
use crate::metrics::{mean, share};

#[derive(Deserialize)]
struct Passage {
    text: String,
    #[serde(default)]
    gaps: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    start: usize,
    end: usize,
    answer: String,
    #[serde(default)]
    distractors: Vec<String>,
}

impl Item {
    /// The answer is the first option.
    fn gap(&self) -> Gap {
        Gap::new(self.start..self.end)
            .with_options([&self.answer].into_iter().chain(&self.distractors))
    }
}

/// How well a model does on teachers' exams, and on the endings that people give sentences.
pub fn answer_scores(data: &Data, model: &dyn GapModel) -> Result<Scores> {
    let mut exams = Vec::new();
    for Passage { text, gaps } in data.rows("cloze/cloth.dev")? {
        let gaps: Vec<_> = gaps.iter().map(Item::gap).collect();
        let scores = model.compare(&Document::new(&text)?, &gaps)?;
        exams
            .extend(scores.iter().map(|scores| scores[1..].iter().all(|&other| other < scores[0])));
    }
    let mut endings = Vec::new();
    for Passage { text, gaps } in data.rows("cloze/peelle.dev")? {
        let ranges: Vec<_> = gaps.iter().map(|item| Gap::new(item.start..item.end)).collect();
        for (item, found) in gaps.iter().zip(model.predict(&Document::new(&text)?, &ranges, 10)?) {
            endings
                .push(found.fillers.iter().any(|filler| filler.word == lookup_key(&item.answer)));
        }
    }
    Ok(Scores::from([
        ("cloth, accuracy".into(), share(exams)),
        ("peelle, commonest answer in the top ten".into(), share(endings)),
    ]))
}

/// How a model did on one word of running text.
struct Guess {
    is_function_word: bool,
    /// Whether the best filler is the author's word.
    is_right: bool,
    /// The probability of the best filler.
    confidence: f64,
    /// The log-probability of the author's word.
    score: f64,
}

/// How well a model restores each word of some texts, and how well it knows when it does.
pub fn author_scores(data: &Data, model: &dyn GapModel) -> Result<Scores> {
    let mut guesses = Vec::new();
    for Passage { text, .. } in data.rows("text/gum.dev")? {
        guesses.extend(guess_words(&Document::new(&text)?, model)?);
    }
    let accuracy = |function_words: bool| {
        share(guesses.iter().filter(|g| g.is_function_word == function_words).map(|g| g.is_right))
    };
    Ok(Scores::from([
        ("gum, best filler right for function words".into(), accuracy(true)),
        ("gum, best filler right for other words".into(), accuracy(false)),
        ("gum, mean log-probability of the word".into(), mean(guesses.iter().map(|g| g.score))),
        ("gum, calibration error of the best filler".into(), calibration_error(&guesses)),
    ]))
}

fn guess_words(document: &Document, model: &dyn GapModel) -> Result<Vec<Guess>> {
    let spelling = |word: &edu_text_core::Word| &document.text()[word.range()];
    let words =
        document.words().iter().filter(|word| spelling(word).chars().all(char::is_alphabetic));
    let gaps: Vec<_> =
        words.clone().map(|word| Gap::new(word.range()).with_options([spelling(word)])).collect();
    let guesses = words.zip(model.predict(document, &gaps, 1)?).map(|(word, found)| Guess {
        is_function_word: word.entry().is(WordFlags::FUNCTION),
        is_right: found.fillers[0].word == lookup_key(spelling(word)),
        confidence: found.fillers[0].p.into(),
        score: found.scores[0].into(),
    });
    Ok(guesses.collect())
}

/// The mean distance between confidence and accuracy, over ten bands of confidence.
fn calibration_error(guesses: &[Guess]) -> f64 {
    let mut excess = [0.0_f64; 10];
    for guess in guesses {
        excess[((guess.confidence * 10.0) as usize).min(9)] +=
            guess.confidence - f64::from(guess.is_right);
    }
    excess.iter().map(|excess| excess.abs()).sum::<f64>() / guesses.len() as f64
}
