//! How familiar a passage's phrasing is: whether its neighbouring words usually go together.
//!
//! The commonest pairs of words are kept in a hash table of two bytes a pair: twelve bits to know
//! the pair by, and four for its frequency.

use edu_text_core::Entry;
use edu_text_core::model::{Bytes, ModelError, ModelFile};
use edu_text_core::support::as_chunks;

use crate::Passage;
use crate::role::is_common;

pub(super) const SECTION: &str = "phrases";
const BUCKET_PAIRS: usize = 4;
/// Frequencies are on the Zipf scale, in this many steps a unit from [`RAREST`].
const STEPS: f32 = 4.0;
const RAREST: f32 = 2.5;
/// A pair that is not listed is taken to be at most this common.
const UNLISTED: f32 = 2.3;
/// Chance is taken to bring any two words together at least this often.
const LEAST_EXPECTED: f32 = 1.6;
const SET_PHRASE: f32 = 1.0;

/// The commonest pairs of neighbouring words. An empty table lists none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phrases(pub(super) Bytes);

impl Phrases {
    pub fn read(file: &ModelFile) -> Result<Self, ModelError> {
        file.section(SECTION).map(Self)
    }

    /// The logarithm of how much more often than by chance one word follows another.
    #[inline]
    pub fn affinity(&self, first: Entry, second: Entry) -> f32 {
        let expected = (first.zipf() + second.zipf() - 9.0).max(LEAST_EXPECTED);
        self.zipf(key(first, second)).unwrap_or(UNLISTED.min(expected)) - expected
    }

    /// How far [`Self::affinity`] falls short of a set phrase's, in tenths.
    #[inline]
    pub fn oddness(&self, first: Entry, second: Entry) -> u8 {
        (10.0 * (SET_PHRASE - self.affinity(first, second))) as u8
    }

    #[inline]
    fn zipf(&self, key: u64) -> Option<f32> {
        let (buckets, _) = as_chunks::<BUCKET_PAIRS, _>(as_chunks::<2, _>(&self.0).0);
        let (bucket, check) = place(key, buckets.len());
        // Without a branch for each slot, since whether a pair is listed cannot be foreseen.
        let matching = buckets
            .get(bucket)?
            .map(u16::from_le_bytes)
            .map(|slot| slot * u16::from(slot >> 4 == check));
        let slot = matching.into_iter().fold(0, u16::max);
        (slot != 0).then(|| RAREST + f32::from(slot & 0xf) / STEPS)
    }

    /// Counts the pairs in plain text.
    #[cfg(feature = "train")]
    pub fn count(
        texts: &[&str],
        language: &dyn edu_text_core::Language,
    ) -> Result<Self, crate::Error> {
        const MOST_PAIRS: usize = 150_000;
        const FEWEST_USES: u32 = 3;

        let (mut counts, mut words) = (std::collections::HashMap::<u64, u32>::new(), 0);
        for text in texts {
            let document = edu_text_core::Document::with_language(text, language)?;
            words += document.words().len();
            for_each_pair((&document).into(), |first, second| {
                *counts.entry(key(first, second)).or_default() += 1
            });
        }
        let mut commonest: Vec<_> =
            counts.into_iter().filter(|&(_, uses)| uses >= FEWEST_USES).collect();
        commonest.sort_unstable_by_key(|&(key, uses)| (std::cmp::Reverse(uses), key));
        commonest.truncate(MOST_PAIRS);

        // A full bucket turns away only its rarest pairs.
        let mut buckets = vec![[0_u16; BUCKET_PAIRS]; commonest.len().div_ceil(BUCKET_PAIRS)];
        for (key, uses) in commonest {
            let (bucket, check) = place(key, buckets.len());
            let zipf = (1e9 * f64::from(uses) / words as f64).log10() as f32;
            if let Some(slot) = buckets[bucket].iter_mut().find(|slot| **slot == 0) {
                *slot = check << 4 | (((zipf - RAREST) * STEPS).round() as u16).min(0xf);
            }
        }
        Ok(Self(buckets.iter().flatten().flat_map(|slot| slot.to_le_bytes()).collect()))
    }
}

/// Visits each two neighbours in a sentence, other than names and figures.
#[inline]
pub(super) fn for_each_pair(passage: Passage<'_>, mut visit: impl FnMut(Entry, Entry)) {
    for sentence in passage.prose().flat_map(Passage::sentences) {
        let mut before = None;
        for word in &passage.document().words()[sentence.words()] {
            let word = is_common(word).then(|| word.entry());
            if let Some((first, second)) = std::mem::replace(&mut before, word).zip(word) {
                visit(first, second);
            }
        }
    }
}

#[inline]
fn key(first: Entry, second: Entry) -> u64 {
    (first.fingerprint().rotate_left(23) ^ second.fingerprint()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A pair's bucket, and the twelve bits that it is known by there, which are never all zero.
#[inline]
fn place(key: u64, buckets: usize) -> (usize, u16) {
    ((((key >> 32) * buckets as u64) >> 32) as usize, ((key >> 16) as u16 & 0xfff).max(1))
}
