//! Where a long sentence could become two.

use edu_text_core::WordKind;
use edu_text_core::support::english::capitalised;

use super::Edit;
use super::words::{DETERMINERS, List, Words};

/// Each side of a split has at least this many words.
const SHORTEST_SIDE: usize = 5;
const MOST_SPLITS: usize = 3;

static COORDINATORS: List = List::new("and but so yet");
static SUBJECTS: List = List::new(
    "i we he she they i'm i've i'll we're we've we'll he's she's they're they've they'll it's \
     you're you'll there's",
);
/// These are subjects only before a verb.
static MAYBE_SUBJECTS: List = List::new("it you there this");
static AUXILIARIES: List = List::new(
    "is are was were has have had do does did can cannot could may might must shall should will \
     would",
);
static CONNECTIVES: List =
    List::new("however therefore otherwise instead consequently moreover meanwhile nevertheless");
/// What follows one of these may belong to it, and would be cut loose by a split.
static SUBORDINATORS: List = List::new(
    "if unless when whenever that because whether although though while whereas until since once \
     provided said says say believe believes think thinks thought claimed claims suppose either",
);
/// After a comma these open a clause that a writer can make a sentence of.
static LOOSE_CLAUSES: List = List::new("which although whereas while because though");

/// A place where a second sentence could begin.
pub(super) struct Split {
    /// The place of its first word.
    pub at: usize,
    /// The change, if nothing else need be reworded.
    pub edit: Option<Edit>,
}

/// The best places: those with an edit first, and then the nearest to the middle.
pub(super) fn of(words: Words<'_>) -> Vec<Split> {
    let (length, text) = (words.all.len(), words.sentence.text());
    let is_statement = text.ends_with('.');
    let has_one_semicolon = text.matches(';').count() == 1;
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    let (mut is_governed, mut is_in_list) = (words.is(0, &SUBORDINATORS), false);
    for at in 1..=length.saturating_sub(SHORTEST_SIDE) {
        let gap = words.gap(at);
        depth += gap.matches(['(', '[']).count();
        depth = depth.saturating_sub(gap.matches([')', ']']).count());
        if depth == 0 && at >= SHORTEST_SIDE {
            let (mark, is_coordinator) = (gap.trim(), words.is(at, &COORDINATORS));
            let opens_clause = |at| has_subject(words, at) || words.is(at, &CONNECTIVES);
            let is_safe = match mark {
                ";" => has_one_semicolon && !is_in_list && opens_clause(at),
                "," => is_coordinator && has_subject(words, at + 1) && !is_governed && !is_in_list,
                _ => false,
            };
            let is_possible = match mark {
                ";" => true,
                _ if is_coordinator && is_governed => false,
                "," if is_coordinator => !words.is_word(at, "and") || has_clause(words, at + 1),
                "," => words.is(at, &LOOSE_CLAUSES),
                "" => is_coordinator && has_clause(words, at + 1) || words.is_word(at, "because"),
                _ => false,
            };
            if is_safe || is_possible {
                found.push((!(is_safe && is_statement), at.abs_diff(length / 2), at));
            }
        }
        is_governed |= words.is(at, &SUBORDINATORS);
        is_in_list |= gap.contains(':');
    }
    found.sort_unstable();
    let split =
        |(is_loose, _, at): (bool, _, _)| Split { at, edit: (!is_loose).then(|| edit(words, at)) };
    found.into_iter().take(MOST_SPLITS).map(split).collect()
}

/// Whether a pronoun at this place is surely a subject.
fn has_subject(words: Words<'_>, at: usize) -> bool {
    words.are_joined(at..at + 2)
        && (words.is(at, &SUBJECTS)
            || words.is(at, &MAYBE_SUBJECTS) && words.is(at + 1, &AUXILIARIES))
}

/// Whether a clause seems to begin here: with a pronoun, or a short noun phrase and an auxiliary.
fn has_clause(words: Words<'_>, at: usize) -> bool {
    let is_verb = |verb| words.is(verb, &AUXILIARIES) && words.are_joined(at..verb + 1);
    let is_pronoun = words.is(at, &SUBJECTS) || words.is(at, &MAYBE_SUBJECTS);
    let has_comma = words.gap(at - 1).contains(',');
    is_pronoun
        || words.is_word(at, "then")
        || has_comma
            && (words.is(at, &DETERMINERS) && (at + 2..at + 5).any(is_verb) || is_verb(at + 1))
}

/// A full stop before the word at `at`. *And* is dropped; other joining words carry meaning.
fn edit(words: Words<'_>, at: usize) -> Edit {
    let opener = at + usize::from(words.is_word(at, "and"));
    let is_plain = words.all[opener].kind() == WordKind::Letters;
    let word = words.text(opener..opener + 1);
    // A line break after the mark is kept.
    let space = words.gap(at).trim_start().trim_start_matches([',', ';']);
    let space = if space.is_empty() { " " } else { space };
    Edit {
        range: words.all[at - 1].range().end..words.all[opener].range().end,
        text: format!(".{space}{}", if is_plain { capitalised(word) } else { word.into() }),
    }
}
