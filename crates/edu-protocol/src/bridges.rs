//! Finds the places in a text where a reader has most to gain by looking back.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::prepared::{Prepared, Sentence};
use crate::words::{Token, tokens};
use crate::{Error, Text};

/// Openings that depend on the sentence before: by cause or contrast, and by reference.
const CONNECTIVES: [&str; 12] = [
    "so",
    "therefore",
    "thus",
    "hence",
    "consequently",
    "result",
    "reason",
    "why",
    "but",
    "however",
    "instead",
    "yet",
];
const ANAPHORS: [&str; 10] =
    ["this", "these", "that", "those", "such", "they", "it", "he", "she", "their"];
/// A sentence with fewer content words gives too little to think about.
const LEAST_TERMS: usize = 3;
/// How many of a word's earlier places may be bridged to.
const PLACES: usize = 4;

/// A sentence that invites bridging, and the earlier one that it bridges to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BridgingPoint {
    /// The sentence to stop after, as [`Text::assess`] counts it.
    pub target: usize,
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The sentence that it builds on.
    pub earlier: usize,
    /// That sentence's bytes in the text.
    pub earlier_range: Range<usize>,
    /// How strongly the two are tied, from 0 to 1.
    pub strength: f32,
}

/// Up to `count` sentences of a text that best invite bridging, in the order of the text.
///
/// ```
/// let text = "Lava cools into black rock. Seabirds nest on the cliffs. \
///             Over centuries the rock crumbles, and the lava becomes rich soil.";
/// let point = &edu_protocol::bridging_points(text, 1)?[0];
/// assert_eq!((point.target, &text[point.earlier_range.clone()]), (2, "Lava cools into black rock."));
/// # Ok::<(), edu_protocol::Error>(())
/// ```
///
/// # Errors
///
/// If the text is too long, is empty or is not English.
pub fn bridging_points(text: &str, count: usize) -> Result<Vec<BridgingPoint>, Error> {
    Ok(Text::new(text)?.bridging_points(count))
}

impl Text {
    /// [`bridging_points`], for a prepared text. They are spread out as far as the text allows.
    pub fn bridging_points(&self, count: usize) -> Vec<BridgingPoint> {
        let sentences = self.0.sentences.len();
        let mut left: Vec<_> = (1..sentences).filter_map(|target| point(&self.0, target)).collect();
        left.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let mut chosen = BTreeMap::new();
        for apart in [(sentences / count.max(1) / 2).max(1), 1, 0] {
            for point in &left {
                let near = point.target.saturating_sub(apart)..=point.target + apart;
                if chosen.len() < count && chosen.range(near).next().is_none() {
                    chosen.insert(point.target, point.clone());
                }
            }
        }
        chosen.into_values().collect()
    }
}

fn point(text: &Prepared, target: usize) -> Option<BridgingPoint> {
    let sentence = &text.sentences[target];
    let mut ties = BTreeMap::from([(target - 1, cue(&sentence.text))]);
    for &term in &sentence.terms {
        for place in text.places_before(term, target).iter().rev().take(PLACES) {
            *ties.entry(place.sentence).or_default() += text.salience(term);
        }
    }
    let says_enough = |at: usize| text.sentences[at].terms.len() >= LEAST_TERMS;
    let ties = ties.into_iter().filter(|&(at, tie)| tie > 0.0 && says_enough(at));
    let (earlier, tie) = ties.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| says_enough(target))?;

    // A long sentence shares words by chance, and one that only repeats leaves nothing to infer.
    let other = &text.sentences[earlier];
    let is_in_other = |term: usize| {
        text.places[term].binary_search_by_key(&earlier, |place| place.sentence).is_ok()
    };
    let added = sentence.terms.iter().filter(|&&term| !is_in_other(term)).count();
    let size = (sentence.terms.len().max(other.terms.len()) as f32 / 8.0).max(1.0).sqrt();
    let strength = (tie / size / 2.0).tanh() * (added as f32 / LEAST_TERMS as f32).min(1.0);
    let range = |of: &Sentence| of.start..of.start + of.text.len();
    let (range, earlier_range) = (range(sentence), range(other));
    (strength > 0.0).then_some(BridgingPoint { target, range, earlier, earlier_range, strength })
}

/// The tie that a sentence's first words make to the one before, in the weight of shared words.
fn cue(sentence: &str) -> f32 {
    let tokens = tokens(sentence, None);
    let opening = tokens
        .iter()
        .take(3)
        .take_while(|token| !token.class.has_meaning() || token.is_one_of(&CONNECTIVES));
    let has = |words: &[&str]| f32::from(opening.clone().any(|t: &Token<'_>| t.is_one_of(words)));
    0.9 * has(&CONNECTIVES) + 0.6 * has(&ANAPHORS)
}
