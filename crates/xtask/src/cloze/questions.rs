//! Trains the question judge on the project's own grades.

use anyhow::{Context, Result, bail};
use edu_cloze::training::{QuestionGrade, QuestionJudgeTrainer};
use edu_text_core::Document;
use edu_text_core::support::fingerprint;
use rustc_hash::FxHashMap;

use crate::checkpoints::saving;
use crate::data::{Data, card, write_model};
use crate::texts::{self, Text, lines};

const GRADES: &str = include_str!("questions.txt");

/// Each question's grade, by its text's id and its own hash.
fn grades() -> Result<FxHashMap<(&'static str, u32), QuestionGrade>> {
    let mut grades = FxHashMap::default();
    for line in lines(GRADES) {
        let (id, entries) = line.split_once('\t').with_context(|| format!("bad grades: {line}"))?;
        for (hash, letter) in entries.split(' ').filter_map(|entry| entry.split_at_checked(6)) {
            let grade = match letter {
                "U" => QuestionGrade::Usable,
                "W" => QuestionGrade::Weak,
                "F" => QuestionGrade::Faulty,
                _ => bail!("bad grades: {line}"),
            };
            grades.insert((id, u32::from_str_radix(hash, 16)?), grade);
        }
    }
    Ok(grades)
}

pub fn train_judge(data: &Data) -> Result<()> {
    let (grades, mut trainer) = (grades()?, QuestionJudgeTrainer::new()?);
    for Text { id, text } in texts::wholes(data)? {
        trainer.add(&Document::new(&text)?, |question, answer| {
            let hash = fingerprint(&format!("{question} {answer}")) as u32 & 0xff_ffff;
            grades.get(&(&*id, hash)).copied()
        })?;
    }
    let card = card("Question judge", "question-judge", &texts::JUDGE_SOURCES);
    let judge = trainer.train(&card, &mut saving("question-judge"))?;
    write_model("edu-cloze-english", "question-judge", &judge)
}
