//! What the fast tier finds in a response, against one reference.

use std::ops::Range;
use std::rc::Rc;

use super::figures::{Figures, Tally};
use super::pair::{FEATURES, Pair};
use super::rewritten::Rewritten;
use super::statement::Statement;
use crate::words::tokens;

/// What swapped roles take from similarity.
const SWAPPED: f32 = 0.35;

pub(super) struct Reference {
    /// Its place in the list that was given.
    pub index: usize,
    pub text: String,
    pub statement: Statement,
    pub figures: Figures,
    /// See [`points`].
    pub points: Vec<Range<usize>>,
}

pub(super) struct Response {
    /// With its misspellings corrected, and its quantities spelt as the reference's of the same value.
    pub spelt: Rewritten,
    /// Its ranges are in what was typed.
    pub statement: Statement,
}

pub(super) struct Fit<'q> {
    pub reference: &'q Reference,
    pub response: Rc<Response>,
    pub measures: [f32; FEATURES],
    pub similarity: f32,
    /// How surely the response is the reference with a denial or with swapped roles, from 0 to 1.
    pub contradiction: f32,
    /// Whether it is right or wrong for certain: it is the reference, or has or lacks its value.
    pub certainty: Option<bool>,
    /// It has some of the reference's points in the reference's words, and none of another.
    pub is_part: bool,
    pub is_swapped: bool,
    /// It has the reference's words and few others, in another order.
    pub is_shuffled: bool,
    pub missing: Vec<Range<usize>>,
    /// The words that contradict each other, in the reference and in the response.
    pub clashes: [Vec<Range<usize>>; 2],
}

impl<'q> Fit<'q> {
    pub fn new(
        reference: &'q Reference,
        response: Rc<Response>,
        tally: Tally,
        is_ordered: bool,
    ) -> Self {
        let (wanted, said) = (&reference.statement, &response.statement);
        let (pair, swapped) = (Pair::new(wanted, said), wanted.roles.swapped(&said.roles));
        let (denial, mut missing) = (pair.contradiction(), pair.missing());
        let (is_wrong, is_swapped) = (!tally.conflicts.is_empty(), swapped.is_some());
        let is_the_value = matches!(&tally.met[..], [value] if is_all_of(wanted, value))
            && (tally.lacking.is_empty() && !tally.has_stray && missing.is_empty())
            && (wanted.has_negation == said.has_negation && !is_swapped && pair.adds_nothing());
        let is_right = is_the_value || is_copy(&reference.text, &response.spelt.text, is_ordered);

        let mut clashes = swapped.map(|both| both.map(Vec::from)).unwrap_or_default();
        clashes[0].extend(if denial > 0.0 { pair.denied() } else { Vec::new() });
        for [own, theirs] in tally.conflicts {
            clashes[0].push(own);
            clashes[1].push(theirs);
        }
        missing.retain(|word| !tally.lacking.iter().any(|it| it.contains(&word.start)));
        missing.extend(tally.lacking.iter().cloned());
        missing.sort_by_key(|range| range.start);
        Self {
            is_part: pair.adds_nothing()
                && clashes[0].is_empty()
                && lacks_point(reference, &missing),
            is_shuffled: pair.adds_nothing() && !is_in_order(wanted, said),
            is_swapped,
            measures: pair.features(),
            similarity: pair.similarity(is_wrong) * (1.0 - SWAPPED * f32::from(is_swapped)),
            contradiction: denial.max(f32::from(is_swapped)),
            certainty: (is_right || is_wrong).then_some(!is_wrong),
            missing,
            clashes,
            reference,
            response,
        }
    }

    /// Orders the references with no model, by coverage and by words in common.
    pub fn similarity(&self) -> f32 {
        let certainty = self.certainty.map_or(0.0, |is_right| if is_right { 9.0 } else { -9.0 });
        certainty + self.measures[0] + self.measures[1] - self.contradiction / 2.0
    }
}

/// The parts of a reference that *and* joins, with any others of their list. Without *and*, none.
pub(super) fn points(reference: &str) -> Vec<Range<usize>> {
    let words = tokens(reference, None);
    let is_list = words.iter().any(|word| word.key == "and");
    let parts =
        words.chunk_by(|_, next| next.key != "and" && !next.is_after_break).filter(|_| is_list);
    parts.map(|part| part[0].range.start..part[part.len() - 1].range.end).collect()
}

/// Whether all that one point adds to the question is missing, and something of another is there.
fn lacks_point(reference: &Reference, missing: &[Range<usize>]) -> bool {
    let Statement { terms, uses, .. } = &reference.statement;
    let met = reference.points.iter().filter_map(|point| {
        let is_new = |at: &usize| terms[*at].class.has_meaning() && !uses[*at].is_given;
        let starts = (0..terms.len()).filter(is_new).map(|at| uses[at].range.start);
        let own = starts.filter(|start| point.contains(start));
        own.map(|start| !missing.iter().any(|it| it.contains(&start))).reduce(|a, b| a || b)
    });
    let met: Vec<_> = met.collect();
    met.contains(&true) && met.contains(&false)
}

/// Whether the words with meaning that two statements share come in the same order.
fn is_in_order(reference: &Statement, response: &Statement) -> bool {
    let words = response.terms.iter().filter(|term| term.class.has_meaning());
    words.filter_map(|term| reference.terms.find(term.stem)).is_sorted()
}

/// Whether a reference adds only this quantity to the question, and perhaps what it counts.
fn is_all_of(reference: &Statement, quantity: &Range<usize>) -> bool {
    let words = reference.terms.iter().zip(&reference.uses);
    let news = words.filter(|(term, used)| term.class.has_meaning() && !used.is_given);
    let mut others = news.map(|(_, used)| used.range.start).filter(|it| !quantity.contains(it));
    others.next().is_none_or(|start| start >= quantity.end) && others.next().is_none()
}

/// Whether a question asks for a sequence, or for one thing and another.
pub(super) fn asks_for_order(question: &str) -> bool {
    let cues = [
        "and", "order", "first", "then", "next", "sequence", "steps", "stages", "rank", "sort",
        "arrange",
    ];
    tokens(question, None).iter().any(|word| word.is_one_of(&cues))
}

/// Whether two texts differ only in case, articles, punctuation around words, and perhaps the
/// order of a list of single words.
fn is_copy(first: &str, second: &str, is_ordered: bool) -> bool {
    let [mut first, mut second] = [first, second].map(|text| {
        let all = Vec::from_iter(text.split_whitespace());
        let mut items = Vec::with_capacity(all.len());
        let mut is_list = !is_ordered;
        for (at, written) in all.iter().enumerate() {
            let word = written.trim_end_matches(['.', ',', '!', ';']);
            let next = all.get(at + 1).copied();
            // Before "and" or "is", or at the end, "a" is a name.
            let is_article = ["the", "an", "a"].iter().any(|it| it.eq_ignore_ascii_case(written))
                && next.is_some_and(|next| next.len() > 2 && next != "and");
            if !is_article && !word.is_empty() && word != "and" {
                is_list &= word.chars().all(char::is_alphabetic)
                    && (written.ends_with(',') || next.is_none_or(|next| next == "and"));
                items.push(word);
            }
        }
        (items, is_list)
    });
    if first.1 && second.1 {
        first.0.sort_by_key(|word| word.to_lowercase());
        second.0.sort_by_key(|word| word.to_lowercase());
    }
    first.0.len() == second.0.len()
        && first.0.iter().zip(second.0).all(|(a, b)| a.eq_ignore_ascii_case(b))
}
