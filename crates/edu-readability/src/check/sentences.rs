//! Sentences that are too hard or too long, and why.

use edu_text_core::support::one_line;

use super::words::Words;
use super::{Checker, Finding, Kind, Suggestion, Target, splits};
use crate::Factor;
use crate::model_language::is_english;

/// The sentences of a text vary about its grade. One that is this far above the target stands out.
const MARGIN: f64 = 3.0;
/// A paragraph's grade is sure enough to need no margin from this many words.
const SURE_WORDS: f64 = 60.0;
/// In a shorter sentence, a hard word or two are the whole trouble, and are reported as such.
const SHORTEST: usize = 10;
const MOST_NAMED_WORDS: usize = 3;
/// A longer sentence is not repeated in a suggestion.
const LONGEST_REWORDED: usize = 2_000;

/// The words that a sentence of this grade may have in comfort, and at most.
fn lengths(grade: f64) -> [usize; 2] {
    [(10.0 + grade) as usize, (20.0 + 1.5 * grade) as usize]
}

/// The place of the sentence that adds most to a paragraph that is above the target.
pub(super) fn weak_link(graded: &[(Words<'_>, f64)], limit: f64) -> Option<usize> {
    let excess = |&(words, grade): &(Words<'_>, f64)| words.all.len() as f64 * (grade - limit);
    let words = graded.iter().map(|(words, _)| words.all.len()).sum::<usize>() as f64;
    let margin = MARGIN * (1.0 - words / SURE_WORDS).max(0.0);
    let worst =
        (0..graded.len()).max_by(|&a, &b| excess(&graded[a]).total_cmp(&excess(&graded[b])));
    worst.filter(|_| graded.iter().map(excess).sum::<f64>() > margin * words)
}

/// `hard` has the places of the sentence's hard words.
pub(super) fn finding(
    checker: &Checker<'_>,
    words: Words<'_>,
    grade: f64,
    is_weak_link: bool,
    hard: &[usize],
) -> Option<Finding> {
    let (target, length) = (checker.target, words.all.len());
    let [comfortable, longest] = lengths(target.grade());
    let is_hard = match length < SHORTEST {
        true => is_weak_link && hard.is_empty(),
        false => is_weak_link || grade > target.grade() + MARGIN,
    };
    let (kind, mut message) = if length > longest {
        let message = format!("This sentence has {length} words; for {target}, keep to {longest}.");
        (Kind::LongSentence, message)
    } else if is_hard {
        let verdict = match target {
            Target::Grade(_) => format!("reads at grade {grade:.1}, above {target}"),
            Target::Cefr(_) => format!("is hard for {target}"),
        };
        let why = why(checker, words, length > comfortable, hard);
        (Kind::HardSentence, format!("This sentence {verdict}{why}."))
    } else {
        return None;
    };

    let splits =
        if length > comfortable && is_english(words.sentence) { splits::of(words) } else { vec![] };
    if let Some(best) = splits.first() {
        let opening = words.quoted(best.at..length.min(best.at + 3));
        message += &format!(" It could be split before {opening}.");
    }
    let (text, range) = (words.sentence.document().text(), words.sentence.range());
    let mut finding = Finding::new(kind, range.clone(), message);
    finding.splits.extend(splits.iter().map(|split| words.all[split.at].range().start));
    let edits = splits.into_iter().filter_map(|split| split.edit);
    finding.suggestions.extend(edits.filter(|_| range.len() <= LONGEST_REWORDED).map(|edit| {
        let (before, after) = (range.start..edit.range.start, edit.range.end..range.end);
        Suggestion { wording: one_line(&[&text[before], &edit.text, &text[after]].concat()), edit }
    }));
    Some(finding)
}

/// What the writer can see and change or, failing that, what the model weighed most.
fn why(checker: &Checker<'_>, words: Words<'_>, is_long: bool, hard: &[usize]) -> String {
    let mut named = Vec::new();
    for word in hard.iter().map(|&at| words.quoted_word(at)) {
        if named.len() < MOST_NAMED_WORDS && !named.contains(&word) {
            named.push(word);
        }
    }
    let (length, noun) = (words.all.len(), if named.len() == 1 { "word" } else { "words" });
    let named = named.join(", ");
    if !named.is_empty() {
        let length = if is_long { format!("{length} words, and ") } else { String::new() };
        return format!(": it has {length}the hard {noun} {named}");
    }
    match (checker.model.reasons(words.sentence).first().map(|it| it.factor), is_long) {
        (Some(Factor::Vocabulary | Factor::WordLength), true) => {
            format!(": it has {length} words, many of them formal")
        }
        (Some(Factor::Vocabulary | Factor::WordLength), false) => {
            ": it is dense with formal words".into()
        }
        (_, true) => format!(": it has {length} words"),
        (Some(factor), false) => format!(", mainly for its {factor}"),
        (None, false) => String::new(),
    }
}
