//! Numbers the words of a model, and finds them again without unpacking anything.

use std::sync::{Arc, OnceLock};

use edu_text_core::model::{Bytes, ModelError, ModelFile};
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// The whole numbers of type `T` that a section holds.
#[inline]
pub(crate) fn view<T: FromBytes + Immutable + KnownLayout + Unaligned>(bytes: &[u8]) -> &[T] {
    <[T]>::ref_from_prefix_with_elems(bytes, bytes.len() / size_of::<T>()).unwrap_or_default().0
}

/// A hash that is the same on every machine, since files depend on it.
#[inline]
pub(crate) fn hash(key: impl AsRef<[u8]>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    key.as_ref()
        .iter()
        .copied()
        .fold(0xcbf2_9ce4_8422_2325, step)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A hash table of ids with linear probing. The keys are kept elsewhere.
#[derive(Clone)]
pub(crate) struct IdTable(pub(crate) Bytes);

impl IdTable {
    const EMPTY: u32 = u32::MAX;

    /// The bytes of a table. Of several ids with one key, the first is found.
    pub(crate) fn build(keys: impl ExactSizeIterator<Item = impl AsRef<str>>) -> Vec<u8> {
        let mut slots = vec![U32::new(Self::EMPTY); keys.len() * 4 / 3 + 1];
        for (id, key) in (0..).zip(keys) {
            let free = probes(key.as_ref(), slots.len()).find(|&at| slots[at] == Self::EMPTY);
            slots[free.expect("there are more slots than keys")] = U32::new(id);
        }
        slots.as_bytes().to_vec()
    }

    #[inline]
    pub(crate) fn find(&self, key: &str, has_key: impl Fn(u32) -> bool) -> Option<u32> {
        let slots = view::<U32>(&self.0);
        let ids = probes(key, slots.len()).map(|at| slots[at].get());
        ids.take_while(|&id| id != Self::EMPTY).find(|&id| has_key(id))
    }
}

#[inline]
fn probes(key: &str, slots: usize) -> impl Iterator<Item = usize> + use<> {
    let first = (((hash(key) >> 32) * slots as u64) >> 32) as usize;
    (first..slots).chain(0..first)
}

/// Words with ids from 0.
#[derive(Clone)]
pub(crate) struct Lexicon {
    letters: Bytes,
    /// Where each word starts in `letters`, and where the last ends.
    starts: Bytes,
    ids: IdTable,
    verdicts: Arc<OnceLock<Vec<OnceLock<bool>>>>,
}

impl Lexicon {
    pub(crate) fn new(words: &[impl AsRef<str>]) -> Self {
        let (mut letters, mut starts) = (Vec::new(), vec![U32::ZERO]);
        for word in words {
            letters.extend_from_slice(word.as_ref().as_bytes());
            starts.push(U32::new(letters.len() as u32));
        }
        let ids = IdTable(IdTable::build(words.iter()).into());
        Self {
            letters: letters.into(),
            starts: starts.as_bytes().to_vec().into(),
            ids,
            verdicts: Arc::default(),
        }
    }

    pub(crate) fn read(file: &ModelFile) -> Result<Self, ModelError> {
        let (letters, starts) = (file.section("letters")?, file.section("word-starts")?);
        Ok(Self {
            letters,
            starts,
            ids: IdTable(file.section("word-ids")?),
            verdicts: Arc::default(),
        })
    }

    pub(crate) fn sections(&self) -> [(&'static str, &[u8]); 3] {
        [("letters", &self.letters), ("word-starts", &self.starts), ("word-ids", &self.ids.0)]
    }

    pub(crate) fn len(&self) -> usize {
        view::<U32>(&self.starts).len().saturating_sub(1)
    }

    #[inline]
    pub(crate) fn id(&self, key: &str) -> Option<u32> {
        self.ids.find(key, |id| self.bytes(id) == Some(key.as_bytes()))
    }

    /// The word with this id, or nothing.
    pub(crate) fn word(&self, id: u32) -> &str {
        self.bytes(id).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    /// A place for each word, to remember whether it may be proposed.
    pub(crate) fn verdicts(&self) -> &[OnceLock<bool>] {
        self.verdicts.get_or_init(|| vec![OnceLock::new(); self.len()])
    }

    pub(crate) fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.word(id))
    }

    #[inline]
    fn bytes(&self, id: u32) -> Option<&[u8]> {
        let [start, end] = view::<U32>(&self.starts).get(id as usize..)?.first_chunk()?;
        self.letters.get(start.get() as usize..end.get() as usize)
    }
}

/// Numbers words as a corpus brings them.
#[cfg(feature = "train")]
#[derive(Default)]
pub(crate) struct Interner {
    ids: rustc_hash::FxHashMap<Arc<str>, u32>,
    words: Vec<Arc<str>>,
}

#[cfg(feature = "train")]
impl Interner {
    #[inline]
    pub(crate) fn id(&mut self, word: &str) -> u32 {
        self.ids.get(word).copied().unwrap_or_else(|| {
            let (word, id) = (Arc::<str>::from(word), self.words.len() as u32);
            self.words.push(word.clone());
            self.ids.insert(word, id);
            id
        })
    }

    pub(crate) fn word(&self, id: u32) -> &str {
        &self.words[id as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }
}
