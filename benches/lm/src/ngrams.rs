//! The work that KenLM does too, on the same tokens.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use edu_lm::{Gap, GapModel, NgramModel, NgramOptions, NgramTrainer, TokenKind, for_each_token};
use edu_text_core::Document;
use edu_text_core::model::Card;
use serde_json::{Value, json};

use crate::{texts, timed};

pub fn tokenise(output: &Path, rows: &[PathBuf]) -> Result<Value> {
    let known: HashSet<&str> = NgramModel::english().tokens().collect();
    let (mut output, mut count) = (BufWriter::new(File::create(output)?), 0);
    for path in rows {
        for text in texts(path)? {
            let document = Document::new(&text)?;
            for sentence in document.sentences() {
                let mut line = String::new();
                for_each_token(&document, sentence.range(), |token| {
                    line += match token.kind {
                        TokenKind::Number => "0",
                        _ if known.contains(token.key) => token.key,
                        _ => "rareword",
                    };
                    line.push(' ');
                    count += 1;
                });
                writeln!(output, "{}", line.trim_end())?;
            }
        }
    }
    output.flush()?;
    Ok(json!({ "tokens": count }))
}

pub fn train(tokens: &Path, output: &Path) -> Result<Value> {
    let mut trainer = NgramTrainer::new(NgramOptions::default())?;
    for line in BufReader::new(File::open(tokens)?).lines() {
        trainer.add_tokens(line?.split_ascii_whitespace())?;
    }
    let model = trainer.finish()?;
    if output.extension().is_some_and(|extension| extension == "arpa") {
        model.write_arpa(File::create(output)?)?;
    } else {
        fs::write(output, model.pack(&Card::default()).file().as_bytes())?;
    }
    Ok(json!({ "ngrams": model.counts().iter().sum::<usize>() }))
}

pub fn query(model: &Path, tokens: &Path, gaps: usize) -> Result<Value> {
    let (model, text) = (NgramModel::from_bytes(fs::read(model)?)?, fs::read_to_string(tokens)?);
    let sentences: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let count = sentences.iter().map(|words| words.len() + 1).sum::<usize>() as f64;
    let score = |words: &Vec<&str>| f64::from(model.log_probability(words.iter().copied()));
    let (total, scoring) = timed(3, || Ok(sentences.iter().map(score).sum::<f64>()))?;
    let all = || sentences.iter().map(|words| words.iter().copied());
    let (_, together) = timed(3, || Ok(model.log_probabilities(all())))?;

    let fill = |(line, words): (&str, &Vec<&str>)| {
        let start = words[..words.len() / 2].iter().map(|word| word.len() + 1).sum();
        let gap = Gap::new(start..start + words[words.len() / 2].len());
        let found = model.predict(&Document::new(line)?, &[gap], 100)?.remove(0);
        Ok(found.fillers[0].word.clone())
    };
    let pairs: Vec<_> = text.lines().zip(&sentences).collect();
    let fill_all = |pairs: &[_]| pairs.iter().copied().map(fill).collect::<Result<Vec<_>>>();
    // The search builds its index as it goes, so it warms up on other sentences.
    let (_, indexing) = timed(1, || fill_all(&pairs[pairs.len() - gaps..]))?;
    let (best, filling) = timed(1, || fill_all(&pairs[..gaps]))?;
    Ok(json!({
        "perplexity": (-total / count).exp(),
        "token": scoring / count,
        "token together": together / count,
        "index": indexing,
        "gap": filling / gaps as f64,
        "best": best,
    }))
}
