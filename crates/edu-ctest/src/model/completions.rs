//! Finds the words that complete a hint.
//!
//! An fst maps each word, with its length as a first byte, to its place in sorted order. So the
//! words of one length with one prefix are a run of places, and a walk down a word's letters finds
//! the run for each of its hints.

use std::ops::Range;
use std::sync::LazyLock;

use edu_text_core::model::{Bytes, ModelError, ModelFile};
use fst::raw::{Fst, Node};

use crate::MAX_WORD_LETTERS;

/// Zipf frequencies are stored in a byte, in steps of one part in this many.
const ZIPF_STEPS: f32 = 25.0;
/// The frequency of a word that is not listed.
const UNLISTED_ZIPF: f32 = 1.5;
/// How many of a hint's commonest completions are weighed by their context.
pub(super) const RIVALS: usize = 3;

/// Uses in a billion words, by stored frequency.
static USES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| 10_f32.powf(code as f32 / ZIPF_STEPS)));

/// A word list with frequencies.
#[derive(Clone)]
pub(super) struct Completions {
    words: Fst<Bytes>,
    zipfs: Bytes,
}

/// The other words that complete a hint.
#[derive(Clone, Copy, Default)]
pub(super) struct Rivals {
    /// The uses of them all.
    pub(super) uses: f32,
    /// The stored frequency and place of the commonest. A frequency of 0 is no word.
    commonest: [(u8, u32); RIVALS],
}

impl Rivals {
    /// The place and uses of each of the commonest.
    pub(super) fn commonest(&self) -> impl Iterator<Item = (u32, f32)> {
        let found = self.commonest.iter().take_while(|(zipf, _)| *zipf > 0);
        found.map(|&(zipf, place)| (place, USES[usize::from(zipf)]))
    }

    fn add(&mut self, zipfs: &[u8], places: Range<usize>) {
        let (uses, mut sum, mut floor) = (&*USES, 0.0, self.commonest[RIVALS - 1].0);
        for (place, &zipf) in (places.start as u32..).zip(zipfs.get(places).unwrap_or_default()) {
            sum += uses[usize::from(zipf)];
            if zipf > floor {
                self.commonest[RIVALS - 1] = (zipf, place);
                self.commonest.sort_by_key(|&(zipf, _)| std::cmp::Reverse(zipf));
                floor = self.commonest[RIVALS - 1].0;
            }
        }
        self.uses += sum;
    }
}

impl Completions {
    /// The sections for some look-up keys and their Zipf frequencies.
    #[cfg(feature = "train")]
    pub(super) fn pack<'w>(
        words: impl Iterator<Item = (&'w str, f32)>,
    ) -> [(&'static str, Vec<u8>); 2] {
        let entries: std::collections::BTreeMap<_, _> = words
            .map(|(word, zipf)| ([&[length_of(word)], word.as_bytes()].concat(), zipf))
            .collect();
        let words = Fst::from_iter_map(entries.keys().zip(0..)).expect("the keys are sorted");
        let zipfs = entries.values().map(|zipf| (zipf * ZIPF_STEPS + 0.5).max(1.0) as u8);
        [("words", words.into_inner()), ("zipfs", zipfs.collect())]
    }

    pub(super) fn read(file: &ModelFile) -> Result<Self, ModelError> {
        let words = Fst::new(file.section("words")?).map_err(|_| ModelError::Malformed("words"))?;
        Ok(Self { words, zipfs: file.section("zipfs")? })
    }

    pub(super) fn verify(&self) -> Result<(), ModelError> {
        self.words.verify().map_err(|_| ModelError::Malformed("words"))
    }

    pub(super) fn contains(&self, key: &str) -> bool {
        self.words.contains_key([&[length_of(key)], key.as_bytes()].concat())
    }

    pub(super) fn word(&self, place: u32) -> String {
        let key = self.words.get_key(place.into()).unwrap_or_default();
        String::from_utf8_lossy(key.get(1..).unwrap_or_default()).into_owned()
    }

    /// A word's Zipf frequency, and its rivals at each number of bytes shown, from `fewest` on.
    pub(super) fn search(
        &self,
        key: &str,
        fewest: usize,
        shows_length: bool,
    ) -> (f32, Vec<Rivals>) {
        let own_length = length_of(key);
        let lengths =
            if shows_length { own_length..=own_length } else { 2..=MAX_WORD_LETTERS as u8 };
        let walks: Vec<_> = lengths.map(|length| (length, self.runs(length, key))).collect();
        // The runs that have been counted already. A word is not its own rival.
        let mut counted: Vec<_> = (walks.iter())
            .map(|(length, runs)| runs.get(key.len()).filter(|_| *length == own_length).cloned())
            .collect();
        let own = counted.iter().flatten().find_map(|run| self.zipfs.get(run.start));
        let zipf = own.map_or(UNLISTED_ZIPF, |&zipf| f32::from(zipf) / ZIPF_STEPS);

        let (mut rivals, mut by_bytes) =
            (Rivals::default(), vec![Rivals::default(); key.len() + 1]);
        for shown in (fewest..=key.len()).rev() {
            for ((_, runs), counted) in walks.iter().zip(&mut counted) {
                let Some(run) = runs.get(shown) else { continue };
                let inner = counted.replace(run.clone()).unwrap_or(run.end..run.end);
                rivals.add(&self.zipfs, run.start..inner.start);
                rivals.add(&self.zipfs, inner.end..run.end);
            }
            by_bytes[shown] = rivals;
        }
        (zipf, by_bytes)
    }

    /// The places of the words of a length that begin with 0, 1, 2… bytes of `key`, while any does.
    fn runs(&self, length: u8, key: &str) -> Vec<Range<usize>> {
        let step = |(node, run): &mut (Node<'_>, Range<usize>), byte| {
            let at = node.find_input(byte)?;
            let start_of = |at| run.start.saturating_add(node.transition(at).out.value() as usize);
            let end = if at + 1 < node.len() { start_of(at + 1) } else { run.end };
            Some((node.transition_addr(at), start_of(at)..end))
        };
        let bytes = [length].into_iter().chain(key.bytes());
        let runs = bytes.scan((self.words.root(), 0..self.zipfs.len()), |state, byte| {
            let (address, run) = step(state, byte)?;
            *state = (self.words.node(address), run.clone());
            Some(run)
        });
        runs.collect()
    }
}

fn length_of(key: &str) -> u8 {
    key.chars().count().min(255) as u8
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use edu_text_core::model::{Card, Format};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_search_agrees_with_a_scan_of_the_list(
            words in prop::collection::btree_map("[abé]{2,4}", 1..7_u8, 1..40),
            key in "[abé]{2,4}",
            shows_length: bool,
        ) {
            let sections = Completions::pack(words.iter().map(|(word, &zipf)| (&**word, zipf.into())));
            let sections = sections.each_ref().map(|(name, body)| (*name, &body[..]));
            let file = ModelFile::write(Format { kind: "test", version: 1 }, &Card::default(), &sections);
            let completions = Completions::read(&file).unwrap();
            let (zipf, rivals) = completions.search(&key, 0, shows_length);
            prop_assert_eq!(zipf, words.get(&key).map_or(UNLISTED_ZIPF, |&zipf| zipf.into()));
            for (shown, _) in key.char_indices() {
                let fits = |word: &str| word != key && word.starts_with(&key[..shown])
                    && (!shows_length || length_of(word) == length_of(&key));
                let uses = words.iter().filter(|(word, _)| fits(word)).map(|(_, &zipf)| 10_f32.powi(zipf.into()));
                prop_assert!((rivals[shown].uses - uses.clone().sum::<f32>()).abs() <= rivals[shown].uses * 1e-4);
                prop_assert_eq!(rivals[shown].commonest().count(), uses.count().min(RIVALS));
                prop_assert!(rivals[shown].commonest().all(|(place, _)| fits(&completions.word(place))));
            }
        }
    }
}
