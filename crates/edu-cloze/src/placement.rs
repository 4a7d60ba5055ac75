//! Keeps a sheet's gaps apart, and its answers and options different.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Slot;
use crate::distractors::is_article;
use crate::words::stem;

/// The fewest words between two gaps with the same function word, unless it is an article.
const REPEAT_DISTANCE: usize = 80;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) gaps: usize,
    /// The fewest words between two gaps.
    pub(crate) spacing: usize,
    /// Whether a content word may be the answer twice.
    pub(crate) repeats: bool,
    /// Whether a function word is limited to its share of the gaps.
    pub(crate) spreads: bool,
}

pub(crate) struct Placement {
    rules: Rules,
    /// The end of each gap's words, by its first word.
    places: BTreeMap<usize, usize>,
    /// The stems of the content words that are answers or options.
    used: FxHashSet<String>,
    /// Where each function word is an answer.
    function_words: FxHashMap<String, BTreeSet<usize>>,
}

impl Placement {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            places: BTreeMap::new(),
            used: FxHashSet::default(),
            function_words: FxHashMap::default(),
        }
    }

    /// Whether a slot keeps to the rules, beside the gaps so far.
    pub(crate) fn admits(&self, slot: &Slot) -> bool {
        let Rules { gaps, spacing, repeats, spreads } = self.rules;
        let before = self.places.range(..slot.words.end.saturating_add(spacing)).next_back();
        if before.is_some_and(|(_, end)| end.saturating_add(spacing) > slot.words.start) {
            return false;
        }
        if slot.is_function_word() && slot.is_one_word() {
            // There are only three articles, and many of the others.
            let (share, apart) = if is_article(slot) { (2, 0) } else { (5, REPEAT_DISTANCE) };
            let near = slot.words.start.saturating_sub(apart)..slot.words.start + apart;
            let has_room = |uses: &BTreeSet<usize>| {
                uses.len() < gaps.div_ceil(share).max(2) && uses.range(near).next().is_none()
            };
            return !spreads || self.function_words.get(&slot.word).is_none_or(has_room);
        }
        repeats || (self.is_unused(&slot.lemma) && self.is_unused(&slot.word))
    }

    /// Takes a slot as a gap, if it keeps to the rules.
    pub(crate) fn place(&mut self, slot: &Slot) -> bool {
        if !self.admits(slot) {
            return false;
        }
        if slot.is_function_word() && slot.is_one_word() {
            self.function_words.entry(slot.word.clone()).or_default().insert(slot.words.start);
        } else if !self.rules.repeats {
            self.show(&[slot.lemma.clone(), slot.word.clone()]);
        }
        self.places.insert(slot.words.start, slot.words.end);
        true
    }

    /// Whether no answer or option so far shares a lower-case word's stem.
    pub(crate) fn is_unused(&self, word: &str) -> bool {
        !self.used.contains(&*stem(word))
    }

    pub(crate) fn show(&mut self, words: &[String]) {
        self.used.extend(words.iter().map(|word| stem(&word.to_lowercase()).into_owned()));
    }
}
