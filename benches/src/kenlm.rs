//! KenLM's models and inputs. The models are made once, and kept beside the peers.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::Result;
use edu_text::Document;
use edu_text::lm::{BackoffModel, NgramModel, TokenKind, for_each_token};
use edu_text::model::Card;
use tempfile::NamedTempFile;

use crate::data::{self, Texts};
use crate::peers::{self, installed};
use crate::process::{Input, run};
use crate::timer::Side;

fn kept(name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let path = installed(name);
    if !path.exists() {
        let file = NamedTempFile::new_in(installed(""))?;
        make(file.path())?;
        file.persist(&path)?;
    }
    Ok(path)
}

/// The tokens of part of a document, with one stand-in for all rare words.
fn tokens(document: &Document<'_>, bytes: Range<usize>) -> Vec<&'static str> {
    static KNOWN: LazyLock<HashSet<&str>> =
        LazyLock::new(|| NgramModel::english().tokens().collect());
    let mut tokens = Vec::new();
    for_each_token(document, bytes, |token| match token.kind {
        TokenKind::Number => tokens.push("0"),
        _ => tokens.push(KNOWN.get(token.key).unwrap_or(&"rareword")),
    });
    tokens
}

/// A text's sentences, as tokens with spaces between.
pub fn sentences(text: &str) -> Result<Vec<String>> {
    let document = Document::new(text)?;
    Ok(document.sentences().iter().map(|it| tokens(&document, it.range()).join(" ")).collect())
}

/// The tokens of the sentence around a gap, with the gap marked.
pub fn around(document: &Document<'_>, gap: usize) -> String {
    let sentence = document.sentences().iter().map(|it| it.range()).find(|it| gap < it.end);
    let Range { start, end } = sentence.unwrap_or(gap..gap);
    [tokens(document, start..gap), vec!["<gap>"], tokens(document, gap..end)].concat().join(" ")
}

/// A file with the sentences of so many shards of the corpus.
pub fn corpus(shards: usize) -> Result<PathBuf> {
    kept(&format!("{shards}.tokens"), |path| {
        let mut file = BufWriter::new(File::create(path)?);
        for shard in 0..shards {
            for text in data::shard(shard)? {
                sentences(&text)?.iter().try_for_each(|line| writeln!(file, "{line}"))?;
            }
        }
        Ok(file.flush()?)
    })
}

/// Trains 4-grams, and gives the CPU seconds.
pub fn lmplz(shards: usize, arpa: &Path, options: &[&str]) -> Result<f64> {
    let mut command = peers::command(installed("build/kenlm/bin/lmplz"), false);
    command.args(["-o", "4", "-S", "6G", "--text"]).arg(corpus(shards)?).arg("--arpa").arg(arpa);
    Ok(run(command.args(options))?.seconds)
}

fn build_binary(structure: &str, arpa: &Path, output: &Path) -> Result<()> {
    let mut command = peers::command(installed("build/kenlm/bin/build_binary"), false);
    run(command.args(["-S", "4G", structure]).args([arpa, output])).map(drop)
}

/// An unpruned model, as a trie.
pub fn trie(shards: usize) -> Result<PathBuf> {
    kept(&format!("{shards}.trie"), |path| {
        let arpa = NamedTempFile::new()?;
        lmplz(shards, arpa.path(), &[])?;
        build_binary("trie", arpa.path(), path)
    })
}

fn pruned_arpa() -> Result<PathBuf> {
    kept("pruned.arpa", |path| lmplz(2, path, &["--prune", "0", "0", "1"]).map(drop))
}

/// A pruned model with the embedded model's words, as a `trie` or in the faster `probing` table.
pub fn pruned(structure: &str) -> Result<PathBuf> {
    kept(&format!("pruned.{structure}"), |path| build_binary(structure, &pruned_arpa()?, path))
}

/// That model in our own form.
pub fn pruned_ours() -> Result<&'static NgramModel> {
    static MODEL: OnceLock<NgramModel> = OnceLock::new();
    data::keep(&MODEL, || {
        let arpa = BufReader::new(File::open(pruned_arpa()?)?);
        Ok(BackoffModel::read_arpa(arpa)?.pack(&Card::default()))
    })
}

/// `peers/kenlm.cc` has the tasks, and the form of an item.
pub fn side(task: &str, model: PathBuf, texts: Texts, item: Input) -> Result<Side> {
    let mut command = peers::command(installed("build/kenlm-peer"), false);
    command.arg(task).arg(model);
    peers::serve(command, texts, item)
}
