//! Which trainer makes which embedded model, and in what order.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::blanks;
use super::store::Loaded;
use crate::data::Data;
use crate::{
    child_filter, cloze, ctest, dictionary, grammar, languages, lm, protocol, published,
    readability, sensitive_words, syllables, titles, vocabulary, words,
};

/// An embedded model's package and name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Model(pub &'static str, pub &'static str);

impl Model {
    /// Its file in a folder that is laid out like `crates`.
    pub fn path_in(self, folder: &Path) -> PathBuf {
        model_path(folder, self.0, self.1)
    }
}

pub fn model_path(folder: &Path, package: &str, name: &str) -> PathBuf {
    folder.join(package).join("models").join(name).with_extension("model")
}

/// One run of a trainer.
pub struct Stage {
    pub name: &'static str,
    pub train: fn(&Data) -> Result<()>,
    pub makes: &'static [Model],
    /// The model on Hugging Face that it starts from.
    pub published: Option<&'static str>,
    /// Empty models, in place of those that it opens before they can be made.
    pub blanks: &'static [fn() -> Result<Loaded>],
    /// A draft serves the stages before its final run, and is not kept.
    pub is_draft: bool,
}

impl Stage {
    pub const fn new(
        name: &'static str,
        train: fn(&Data) -> Result<()>,
        makes: &'static [Model],
    ) -> Self {
        Self { name, train, makes, published: None, blanks: &[], is_draft: false }
    }
}

const CORE: &str = "edu-text-english";
const READABILITY: &str = "edu-readability-english";
const VOCABULARY: Stage = Stage::new("vocabulary", vocabulary::train, &[Model(CORE, "vocabulary")]);

/// A stage may read only the models of those before it.
///
/// The vectors need the vocabulary's words and flags, and its word levels need the vectors. So the
/// vectors learn on a draft, which differs from the final vocabulary only in those levels.
pub const STAGES: &[Stage] = &[
    Stage::new("syllables", syllables::train, &[Model(CORE, "syllables")]),
    Stage::new("basic", vocabulary::basic::train, &[Model("edu-text-english-basic", "basic")]),
    Stage { is_draft: true, blanks: &[blanks::vocabulary, blanks::vectors], ..VOCABULARY },
    Stage {
        published: Some(published::MINILM),
        ..Stage::new("vectors", lm::train_vectors, &[Model("edu-lm-vectors", "vectors")])
    },
    VOCABULARY,
    Stage::new("morphology", grammar::train_morphology, &[Model(CORE, "morphology")]),
    Stage::new("child-filter", child_filter::train, &[Model(CORE, "child-filter")]),
    Stage::new("sensitive-words", sensitive_words::train, &[Model(CORE, "sensitive-words")]),
    Stage::new("dictionary", dictionary::train, &[Model("edu-dictionary-english", "dictionary")]),
    Stage::new("tagger", grammar::train_tagger, &[Model(CORE, "tagger")]),
    Stage::new(
        "word-classes",
        cloze::classes::train,
        &[Model("edu-cloze-english", "word-classes")],
    ),
    Stage::new(
        "gaps",
        lm::train_gaps,
        &[Model("edu-lm-ngrams", "ngrams"), Model("edu-lm-context", "context")],
    ),
    Stage {
        published: Some(published::ALBERT),
        ..Stage::new(
            "encoder",
            lm::train_encoder,
            &[Model("edu-lm-albert-layers", "layers"), Model("edu-lm-albert-pieces", "pieces")],
        )
    },
    Stage::new(
        "contrasts",
        cloze::items::train_contrasts,
        &[Model("edu-cloze-english", "contrasts")],
    ),
    Stage::new(
        "question-judge",
        cloze::train_question_judge,
        &[Model("edu-cloze-english", "question-judge")],
    ),
    Stage::new(
        "option-judge",
        cloze::items::train_judge,
        &[Model("edu-cloze-english", "option-judge")],
    ),
    Stage::new(
        "item-scores",
        cloze::items::train_scores,
        &[Model("edu-cloze-english", "item-scores")],
    ),
    Stage::new(
        "readability",
        readability::train,
        &[
            Model(READABILITY, "grade"),
            Model(READABILITY, "unigram"),
            Model(READABILITY, "acquisition"),
        ],
    ),
    Stage::new("senses", words::train_senses, &[Model("edu-words-english", "senses")]),
    Stage::new(
        "substitutes",
        words::train_substitutes,
        &[Model("edu-words-english", "substitutes")],
    ),
    Stage::new("ctest", ctest::train, &[Model("edu-ctest-english", "difficulty")]),
    Stage::new("selector", titles::train_selector, &[Model("edu-summarize-english", "selector")]),
    Stage::new(
        "compressor",
        titles::train_compressor,
        &[Model("edu-summarize-compressor", "compressor")],
    ),
    Stage::new(
        "title-adapter",
        titles::train_adapter,
        &[Model("edu-summarize-english", "title-adapter")],
    ),
    Stage::new(
        "title-ranker",
        titles::train_ranker,
        &[Model("edu-summarize-english", "title-ranker")],
    ),
    Stage::new(
        "title-judge",
        titles::train_judge,
        &[Model("edu-summarize-english", "title-judge")],
    ),
    Stage::new(
        "answer-adapter",
        protocol::train_adapter,
        &[Model("edu-protocol-english", "answer-adapter")],
    ),
    Stage::new("answers", protocol::train_quick, &[Model("edu-protocol-english", "answers")]),
    Stage::new(
        "answer-combination",
        protocol::train_combination,
        &[Model("edu-protocol-english", "answer-combination")],
    ),
    Stage::new(
        "strategies",
        protocol::train_weights,
        &[Model("edu-protocol-english", "strategies")],
    ),
    // An assessment has levels as well as scores, but new levels are fitted to the scores alone.
    Stage {
        blanks: &[blanks::levels],
        ..Stage::new("protocol", protocol::train_levels, &[Model("edu-protocol-english", "levels")])
    },
    Stage::new(
        "language-words",
        languages::train_words,
        &[
            Model("edu-text-german", "words-de"),
            Model("edu-text-spanish", "words-es"),
            Model("edu-text-french", "words-fr"),
            Model("edu-text-italian", "words-it"),
            Model("edu-text-portuguese", "words-pt"),
            Model("edu-text-dutch", "words-nl"),
        ],
    ),
    Stage::new(
        "language-grades",
        languages::train_grades,
        &[
            Model("edu-text-german", "grade-de"),
            Model("edu-text-spanish", "grade-es"),
            Model("edu-text-french", "grade-fr"),
            Model("edu-text-italian", "grade-it"),
            Model("edu-text-portuguese", "grade-pt"),
            Model("edu-text-dutch", "grade-nl"),
        ],
    ),
];
