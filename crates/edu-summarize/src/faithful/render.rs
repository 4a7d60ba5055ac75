//! Turns kept tokens back into text.

use std::ops::Range;

use edu_text_core::grammar::Penn;
use edu_text_core::support::english::{capitalised, takes_an};

use crate::tree::Tree;

/// Some of a text's words, and the bytes that they came from.
pub(crate) struct Rendered {
    pub text: String,
    pub sources: Vec<Range<usize>>,
}

impl Rendered {
    /// The kept tokens of a tree. `edits` has those that are written otherwise, or not at all.
    pub fn new(tree: &Tree<'_>, keep: &[bool], edits: &[(usize, String)], source: &str) -> Self {
        let (mut text, mut sources) = (String::new(), Vec::<Range<usize>>::new());
        let written = |token: usize| {
            edits.iter().find(|edit| edit.0 == token).map_or(tree[token].text, |edit| &edit.1)
        };
        let kept =
            Vec::from_iter((0..tree.len()).filter(|&at| keep[at] && !written(at).is_empty()));
        for (nth, &token) in kept.iter().enumerate() {
            let (node, before) = (&tree[token], nth.checked_sub(1).map(|nth| kept[nth]));
            let is_adjacent = before.is_some_and(|before| before + 1 == token);
            let bytes = node.bytes.clone();
            let runs_on = |last: &&mut Range<usize>| {
                source.get(last.end..bytes.start).is_some_and(|between| between.trim().is_empty())
            };
            match sources.last_mut().filter(runs_on) {
                Some(last) => last.end = bytes.end,
                None => sources.push(bytes),
            }
            let clings = match before {
                None => true,
                Some(_) if matches!(node.text, "," | ";" | ".") => true,
                Some(_) if is_adjacent => tree.is_joined(token),
                Some(before) => {
                    let is_opening = |mark: usize| {
                        !tree[mark].is_word()
                            && tree.is_joined(mark + 1)
                            && (!tree.is_joined(mark) || tree.is_dash(mark))
                    };
                    let is_closing = node.penn == Penn::Pos
                        || (!node.is_word()
                            && (!is_opening(token) || tree.is_dash(token))
                            && tree.is_joined(token));
                    is_closing || is_opening(before)
                }
            };
            text.extend((!clings).then_some(' '));
            let next = kept.get(nth + 1).filter(|&&next| next > token + 1);
            match next.filter(|_| node.penn == Penn::Dt && matches!(&*node.key, "a" | "an")) {
                Some(&next) => {
                    text.push_str(&node.text[..node.text.ceil_char_boundary(1)]);
                    text.extend(takes_an(tree[next].text).then_some('n'));
                }
                None => text.push_str(written(token)),
            }
        }
        Self { text: capitalised(&text), sources }
    }
}
