//! The targets beside KenLM and scikit-learn, on the same tokens and the same matrix.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::sync::OnceLock;

use anyhow::Result;
use edu_text::Document;
use edu_text::cloze::{Bundler, Context, SentenceIndex};
use edu_text::lm::{self, BackoffModel, Gap, GapModel, LsaTrainer, NgramModel, NgramTrainer};
use edu_text::model::Card;
use tempfile::{NamedTempFile, TempDir};

use super::{Finding, best};
use crate::data::{self, SHARDS, Texts};
use crate::documents::plain;
use crate::growth::any_bundle;
use crate::table::{bytes, number, ratio, time};
use crate::timer::{Side, once};
use crate::{kenlm, large, peers};

/// Our unpruned 4-grams of the corpus.
static MODEL: OnceLock<NgramModel> = OnceLock::new();

fn train(tokens: File) -> Result<BackoffModel> {
    let mut trainer = NgramTrainer::new(lm::NgramOptions::default())?;
    for line in BufReader::new(tokens).lines() {
        trainer.add_tokens(line?.split_ascii_whitespace())?;
    }
    Ok(trainer.train()?)
}

fn tokens() -> Result<File> {
    Ok(File::open(kenlm::corpus(large(SHARDS))?)?)
}

fn model() -> Result<&'static NgramModel> {
    data::keep(&MODEL, || Ok(train(tokens()?)?.pack(&Card::default())))
}

/// Held-out sentences, as tokens.
fn sentences() -> Result<Texts> {
    let mut all = Vec::new();
    for text in data::documents("corpus/corpus.dev")? {
        all.extend(kenlm::sentences(&text)?.into_iter().map(|line| &*line.leak()));
    }
    Ok(all.leak())
}

fn against(ours: f64, theirs: f64) -> String {
    format!("{}: {} against {}", ratio(theirs / ours), time(ours), time(theirs))
}

pub fn training() -> Finding {
    let (tokens, arpa) = (tokens()?, NamedTempFile::new()?);
    let (model, training) = once(|| train(tokens))?;
    let ((), writing) = once(|| Ok(model.write_arpa(arpa.as_file())?))?;
    let (packed, packing) = once(move || Ok(model.pack(&Card::default())))?;
    MODEL.get_or_init(|| packed);
    let (ours, theirs) = (training + writing, kenlm::lmplz(large(SHARDS), arpa.path(), &[])?);
    let measured = format!(
        "{}, to ARPA; {} to our own format",
        against(ours, theirs),
        time(training + packing)
    );
    Ok((measured, theirs / ours >= 2.0))
}

/// One sentence a call.
pub fn queries() -> Finding {
    let (model, trie, lines) = (model()?, kenlm::trie(large(SHARDS))?, sentences()?);
    let sizes = [model.file().as_bytes().len() as f64, fs::metadata(&trie)?.len() as f64];
    let ours = Side::prepared(
        lines,
        |line| Ok(Vec::from_iter(line.split(' '))),
        |tokens| Ok(model.log_probability(tokens.iter().copied())),
    );
    let [ours, theirs] = best([ours.whole(), kenlm::side("score", trie, lines, plain)?.whole()])?;

    let tokens = lines.iter().map(|line| line.split(' ').count() as f64 + 1.0).sum::<f64>();
    let total = lines.iter().map(|line| f64::from(model.log_probability(line.split(' ')))).sum();
    let [our_fit, their_fit] = [total, theirs.figures[0]].map(|total: f64| (-total / tokens).exp());
    let [ours, theirs] = [ours, theirs].map(|pass| pass.seconds * lines.len() as f64 / tokens);
    let measured = format!(
        "{} a token; {} against {}; perplexity {our_fit:.2} against {their_fit:.2}",
        against(ours, theirs),
        bytes(sizes[0]),
        bytes(sizes[1])
    );
    Ok((measured, theirs / ours >= 2.0 && sizes[0] <= sizes[1]))
}

fn middle_word(line: &str) -> Gap {
    let words = Vec::from_iter(line.split(' '));
    let start = words[..words.len() / 2].iter().map(|word| word.len() + 1).sum();
    Gap::new(start..start + words[words.len() / 2].len())
}

/// The search builds its index as it goes, so it warms up on other sentences and is timed once.
pub fn fillers() -> Finding {
    const GAPS: usize = 2000;
    let (model, lines) = (model()?, sentences()?);
    let fill = |line: &&str| Ok(model.predict(&Document::new(line)?, &[middle_word(line)], 100)?);
    let warming =
        Side::prepared(&lines[lines.len() - GAPS..], Ok, move |it| fill(it)).pass(GAPS)?;
    let ours = Side::prepared(lines, Ok, move |it| fill(it)).pass(GAPS)?;
    anyhow::ensure!(ours.done == 1.0, "a gap was refused");

    let sample = data::shuffled(lines[..GAPS].iter().step_by(10).copied());
    let theirs = kenlm::side("fill", kenlm::trie(large(SHARDS))?, sample, |line| {
        let (before, after) = line.split_at(middle_word(line).range.start);
        Ok(format!("{before}<gap> {after}").into())
    });
    let [theirs] = best([theirs?.whole()])?;
    let (times, warming) =
        (against(ours.seconds, theirs.seconds), time(warming.seconds * GAPS as f64));
    Ok((format!("{times}, after {warming} on other gaps"), theirs.seconds / ours.seconds >= 30.0))
}

pub fn svd() -> Finding {
    let mut trainer = LsaTrainer::new(lm::LsaOptions { max_words: 30_000, ..Default::default() })?;
    let (mut wanted, mut shards) = (large(100_000), 0..SHARDS);
    while let Some(shard) = shards.next().filter(|_| wanted > 0) {
        for text in data::shard(shard)? {
            let document = Document::new(&text)?;
            for paragraph in
                document.paragraphs().iter().filter(|it| it.sentences().len() > 1).take(wanted)
            {
                trainer.add_passage(&document, paragraph.range());
                wanted -= 1;
            }
        }
    }
    let (matrix, folder) = (trainer.matrix(), TempDir::new()?);
    let cells = (0_u32..).zip(matrix.rows()).flat_map(|(row, cells)| {
        cells.iter().flat_map(move |&(column, value)| [row, column, value.to_bits()])
    });
    fs::write(folder.path().join("cells"), Vec::from_iter(cells.flat_map(u32::to_le_bytes)))?;
    let right = matrix.truncated_svd(300, 0)?.right;
    fs::write(
        folder.path().join("right"),
        Vec::from_iter(right.iter().flat_map(|x| x.to_le_bytes())),
    )?;

    let shape = format!("{} x {}", number(matrix.rows().len()), number(matrix.columns()));
    let theirs = peers::serve(peers::python("svd", folder.path().into(), false), &[""], plain)?;
    let [ours, theirs] = best([Side::repeated(move || Ok(matrix.truncated_svd(300, 0)?)), theirs])?;
    let (times, their_share, our_share) =
        (against(ours.seconds, theirs.seconds), theirs.figures[0], theirs.figures[1]);
    let measured = format!(
        "{times} on {shape}; keeps {our_share:.4} of the squared norm against {their_share:.4}"
    );
    Ok((measured, theirs.seconds / ours.seconds >= 2.0 && our_share >= their_share))
}

pub fn bundles() -> Finding {
    let (index, bundler) = (SentenceIndex::new(data::corpus(10_000_000)?)?, any_bundle());
    let words = ["new", "best", "people", "room", "make", "want", "add", "give"];
    let (mut lists, mut items) = (Vec::new(), Vec::new());
    for word in &words[..large(words.len())] {
        let list = index.contexts(word, &bundler.filter)?;
        anyhow::ensure!(list.len() == 200, "the corpus is too small");
        let marked = |it: &Context| Ok(kenlm::around(&Document::new(&it.text)?, it.range.start));
        items.push(&*list.iter().map(marked).collect::<Result<Vec<_>>>()?.join("\t").leak());
        lists.push(list);
    }
    let lists = &*lists.leak();
    let side = |bundler: Bundler<'static>| {
        Side::prepared(lists, Ok, move |it| Ok(bundler.bundle_from(it)?))
    };
    let theirs = kenlm::side("bundle", kenlm::pruned("probing")?, items.leak(), plain)?;
    let sides = [side(any_bundle()), side(Bundler { screen: None, ..bundler }), theirs];
    let [ours, unscreened, theirs] = best(sides.map(Side::whole))?.map(|pass| pass.seconds);
    let measured =
        format!("{}; {} with no screen", against(ours, theirs), ratio(theirs / unscreened));
    Ok((measured, theirs / ours >= 20.0))
}
