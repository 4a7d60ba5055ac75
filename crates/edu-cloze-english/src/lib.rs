//! The English models that edu-cloze embeds. Use it through `edu_cloze`.

#![no_std]

/// A model file of kind `word-classes`.
pub static WORD_CLASSES: &[u8] = include_bytes!("../models/word-classes.model");

/// A model file of kind `contrasts`.
pub static CONTRASTS: &[u8] = include_bytes!("../models/contrasts.model");

/// A model file of kind `item-scores`.
pub static ITEM_SCORES: &[u8] = include_bytes!("../models/item-scores.model");

/// A model file of kind `option-judge`.
pub static OPTION_JUDGE: &[u8] = include_bytes!("../models/option-judge.model");

/// A model file of kind `question-judge`.
pub static QUESTION_JUDGE: &[u8] = include_bytes!("../models/question-judge.model");

/// This package's name and terms, and the credits that must go with its data.
pub static NOTICE: &str = concat!(
    env!("CARGO_PKG_NAME"),
    ": ",
    env!("CARGO_PKG_LICENSE"),
    "\n\n",
    include_str!("../NOTICE")
);
