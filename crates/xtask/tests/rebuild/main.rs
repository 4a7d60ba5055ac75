//! Runs `cargo xtask train` on tiny made-up data and checkpoints, with no network.

mod checkpoints;
mod data;
mod language;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use edu_cloze::WordClasses;
use edu_ctest::Predictor;
use edu_dictionary::Dictionary;
use edu_lm::{ContextModel, ContextWeights, MaskedModel, NgramModel, WordVectors};
use edu_protocol::{AnswerModel, Combination, Levels, StrategyModel};
use edu_readability::{AcquisitionModel, GradeModel, UnigramModel};
use edu_summarize::{CrfCompressor, TitleRanker, WordSelector};
use edu_text_core::grammar::{Morphology, Tagger};
use edu_text_core::model::ModelFile;
use edu_text_core::{ChildFilter, SyllableModel, Vocabulary};
use edu_words::{SenseModel, SubstituteModel};
use language::INVENTED;
use tempfile::TempDir;

/// Model files by name.
type Models = BTreeMap<String, Vec<u8>>;

fn workplace() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    data::write(&folder.path().join("data"))?;
    checkpoints::write(&folder.path().join("hub"))?;
    Ok(folder)
}

fn run(folder: &Path, arguments: &str) -> Result<Output> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(folder).env("HF_HOME", "hub").env("HF_HUB_OFFLINE", "1");
    Ok(command.args(["--data", "data"]).args(arguments.split(' ')).output()?)
}

/// What a command that must succeed prints.
fn xtask(folder: &Path, arguments: &str) -> Result<String> {
    let Output { status, stdout, stderr } = run(folder, arguments)?;
    let printed = String::from_utf8(stdout)?;
    ensure!(status.success(), "{arguments}: {printed}{}", String::from_utf8(stderr)?);
    Ok(printed)
}

fn models(folder: &Path) -> Result<Models> {
    let mut models = Models::new();
    for package in fs::read_dir(folder)? {
        for file in fs::read_dir(package?.path().join("models")).into_iter().flatten() {
            let path = file?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            models.insert(name.into(), fs::read(&path)?);
        }
    }
    Ok(models)
}

fn check_that_all_load(mut models: Models) -> Result<()> {
    let mut take = |name: &str| models.remove(name).with_context(|| format!("no {name} model"));
    SyllableModel::from_bytes(take("syllables")?)?;
    ModelFile::kind_of(&take("basic")?)?;
    Morphology::from_bytes(take("morphology")?)?;
    ChildFilter::from_bytes(take("child-filter")?)?;
    edu_text_core::model::ModelFile::kind_of(&take("sensitive-words")?)?;
    Vocabulary::from_bytes(take("vocabulary")?)?;
    Dictionary::from_bytes(take("dictionary")?)?;
    Tagger::from_bytes(take("tagger")?)?;
    WordClasses::from_bytes(take("word-classes")?)?;
    for name in ["contrasts", "item-scores", "option-judge", "question-judge", "title-judge"] {
        ensure!(ModelFile::kind_of(&take(name)?)? == name);
    }
    ContextModel::new(
        NgramModel::from_bytes(take("ngrams")?)?,
        WordVectors::from_bytes(take("vectors")?)?,
        ContextWeights::from_bytes(take("context")?)?,
    )?;
    MaskedModel::from_bytes(take("layers")?, take("pieces")?)?;
    GradeModel::from_bytes(take("grade")?)?;
    UnigramModel::from_bytes(take("unigram")?)?;
    AcquisitionModel::from_bytes(take("acquisition")?)?;
    SenseModel::from_bytes(take("senses")?)?;
    SubstituteModel::from_bytes(take("substitutes")?)?;
    Predictor::from_bytes(take("difficulty")?)?;
    WordSelector::from_bytes(take("selector")?)?;
    CrfCompressor::from_bytes(take("compressor")?)?;
    // The adapter belongs to the made-up encoder, which is not the embedded one.
    ModelFile::open(take("title-adapter")?, edu_summarize::TitleAdapter::FORMAT)?;
    ModelFile::open(take("title-ranker")?, TitleRanker::FORMAT)?;
    AnswerModel::from_bytes(take("answers")?)?;
    // An adapter opens only on its own encoder, which the stage after it has done.
    take("answer-adapter")?;
    Combination::from_bytes(take("answer-combination")?)?;
    StrategyModel::from_bytes(take("strategies")?)?;
    Levels::from_bytes(take("levels")?)?;
    for rules in edu_text_languages::rules::ALL {
        let [words, grade] =
            rules.formats().map(|it| anyhow::Ok(ModelFile::open(take(it.kind)?, it)?));
        Vocabulary::from_bytes(words?.section("vocabulary")?)?;
        GradeModel::from_bytes(grade?.section("model")?)?;
    }
    ensure!(models.is_empty(), "add a loader for {:?}", models.keys());
    Ok(())
}

#[test]
fn one_run_rebuilds_every_model_from_the_new_ones() -> Result<()> {
    let (folder, crates) = (workplace()?, Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let (folder, shipped) = (folder.path(), models(&crates)?);
    println!("{}", xtask(folder, "train --output new")?);
    let new = models(&folder.join("new"))?;
    assert!(new.keys().eq(shipped.keys()));
    assert!(models(&crates)? == shipped, "a trial run replaces nothing");
    check_that_all_load(new.clone())?;

    // The dictionary keeps the words that `Vocabulary::english` lists.
    let knows_invented = |models: &Models| {
        let dictionary = Dictionary::from_bytes(models["dictionary"].clone())?;
        anyhow::Ok(!dictionary.senses(INVENTED, None).is_empty())
    };
    assert!(knows_invented(&new)?);

    // Alone, the same stages stand on the shipped models.
    xtask(folder, "train dictionary ctest --output alone")?;
    let alone = models(&folder.join("alone"))?;
    assert!(!knows_invented(&alone)?);
    assert!(alone["difficulty"] != new["difficulty"]);

    // They stand on the folder's where it has them. The vectors now learn on the final vocabulary
    // in place of its draft, and come out the same.
    xtask(folder, "train vectors dictionary ctest --output new")?;
    assert!(models(&folder.join("new"))? == new);

    let scores = |arguments| xtask(folder, arguments);
    assert_ne!(scores("evaluate dictionary --models new")?, scores("evaluate dictionary")?);
    Ok(())
}

#[test]
fn a_missing_published_model_stops_the_run_at_its_start() -> Result<()> {
    let folder = workplace()?;
    fs::remove_dir_all(folder.path().join("hub/edu-text/models/sentence-transformers"))?;
    let Output { status, stdout, stderr } = run(folder.path(), "train --output new")?;
    assert!(!status.success() && stdout.is_empty());
    assert!(String::from_utf8(stderr)?.contains("all-MiniLM-L6-v2 is needed; go online"));
    Ok(())
}

#[test]
fn a_stage_stops_if_it_reads_a_model_that_it_was_not_given() -> Result<()> {
    // The fourth stage, the vectors, opens the vocabulary inside the library.
    let folder = workplace()?;
    let Output { status, stderr, .. } = run(folder.path(), "stage 3 new")?;
    assert!(!status.success());
    assert!(String::from_utf8(stderr)?.contains("the vocabulary model is read before the stage"));
    Ok(())
}
