//! Rewrites the end of a word, by the longest ending that an fst lists for its tag.
//!
//! A key is a tag and then an ending backwards. An irregular word is listed whole, with a mark
//! after it. A value is an edit: how many bytes to cut, and what to add.

use bytes::Bytes;

use super::Penn;
use crate::model::{ModelError, ModelFile};

pub(super) const WHOLE_WORD: u8 = 0;

#[derive(Clone)]
pub(super) struct Rewriter {
    endings: fst::Map<Bytes>,
    /// Each edit is its cut, the length of its addition, and the addition.
    edits: Bytes,
}

impl Rewriter {
    pub fn read(file: &ModelFile, [endings, edits]: [&'static str; 2]) -> Result<Self, ModelError> {
        let map =
            fst::Map::new(file.section(endings)?).map_err(|_| ModelError::Malformed(endings))?;
        Ok(Self { endings: map, edits: file.section(edits)? })
    }

    pub fn is_sound(&self) -> bool {
        self.endings.as_fst().verify().is_ok()
    }

    /// The part of `key` that stays, and what follows it.
    pub fn rewrite<'k>(&self, key: &'k str, tag: Penn) -> (&'k str, &str) {
        let endings = self.endings.as_fst();
        let (mut node, mut value, mut longest) = (endings.root(), 0, None);
        for byte in [tag as u8].into_iter().chain(key.bytes().rev()).chain([WHOLE_WORD]) {
            let Some(step) = node.find_input(byte).map(|at| node.transition(at)) else { break };
            (node, value) = (endings.node(step.addr), value + step.out.value());
            if node.is_final() {
                longest = Some(value + node.final_output().value());
            }
        }
        let edit = || {
            let (&[cut, length], rest) =
                self.edits.get(usize::try_from(longest?).ok()?..)?.split_first_chunk()?;
            let added = std::str::from_utf8(rest.get(..usize::from(length))?).ok()?;
            let kept = key.get(..key.len().checked_sub(usize::from(cut))?)?;
            (!kept.is_empty() || !added.is_empty()).then_some((kept, added))
        };
        edit().unwrap_or((key, ""))
    }
}
