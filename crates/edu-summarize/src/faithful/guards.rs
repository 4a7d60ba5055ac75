//! What forbids a cut: words in it that the claim rests on, or words in the claim that need it.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Upos};
use edu_text_core::support::is_one_of;

use super::clause::is_finite;
use crate::lexicon::Class;
use crate::tree::Tree;

pub(super) fn is_question_or_speech(tree: &Tree<'_>) -> bool {
    let marks = tree.nodes.iter().filter(|node| node.is_quotation_mark()).count();
    let is_speech = tree.nodes.windows(2).any(|pair| {
        pair[1].is_quotation_mark() && matches!(pair[0].text, "," | "!" | "?" | "." | ":")
    });
    is_speech
        || marks % 2 == 1
        || tree.nodes.first().is_none_or(|first| first.is_quotation_mark())
        || tree.nodes.iter().any(|node| node.text.contains('?'))
        || tree.nodes.last().is_some_and(|last| matches!(last.text, ":" | "," | ";"))
}

/// A command, or a rule about what should or may be done. Any word of one may matter.
pub(crate) fn is_instruction(tree: &Tree<'_>, mut tokens: Range<usize>) -> bool {
    const DUTIES: &str = "should must shall ought please allowed permitted required entitled \
        forbidden advised recommended";
    tree.is_command(tree.root)
        || tokens.any(|at| tree[at].penn != Penn::Vbd && is_one_of(tree.key(at), DUTIES))
}

/// Whether some tokens may take back the rest of their sentence, make it conditional or hearsay,
/// or set it somewhere unreal.
pub(crate) fn qualifies(tree: &Tree<'_>, tokens: Range<usize>) -> bool {
    const EXCEPTIONS: &str = "apart aside exception instead rather subject contingent saying";
    tokens.clone().any(|at| {
        let is_setting = tree[at].is(Class::SETTING | Class::FRAME)
            && !(tokens.start..at).any(|it| is_finite(tree, it))
            && (tokens.start..at).rfind(|&it| tree[it].upos == Upos::Adp).is_some_and(|it| {
                matches!(tree.key(it), "in" | "during" | "under" | "on" | "at" | "as")
            });
        let is_in_relative = || {
            let own = tree.between_commas(at).start.max(tokens.start)..at;
            own.clone().any(|it| matches!(tree[it].penn, Penn::Wdt | Penn::Wp))
        };
        let is_only = tree.key(at) == "only"
            && tree.nodes.get(at + 1).is_none_or(|it| it.upos != Upos::Num && !it.is_noun());
        tree[at].is(Class::FALSITY)
            || (tree[at].is(Class::CONDITION) || is_only) && !is_in_relative()
            || is_one_of(tree.key(at), EXCEPTIONS)
            || (tree.key(at), tree.key(at + 1)) == ("long", "as")
            || is_setting
            || is_hearsay(tree, at)
    })
}

/// ", critics say" or "according to legend", but not ", police said".
fn is_hearsay(tree: &Tree<'_>, token: usize) -> bool {
    let follows_noun = token > 0 && tree[token - 1].is_noun() && tree[token].penn == Penn::Vbn;
    let is_report = (is_finite(tree, token) || follows_noun && tree[token].is(Class::ATTITUDE))
        && tree[token].is(Class::SPEECH | Class::ATTITUDE);
    if !is_report && tree.key(token) != "according" {
        return false;
    }
    let around = tree.between_commas(token);
    let has_own_clause = (token + 1..around.end).any(|at| tree[at].upos == Upos::Verb)
        || tree.key(token + 1) == "that";
    let is_relative = matches!(tree.key(around.start), "who" | "and");
    !(is_authority(tree, around) || is_report && (has_own_clause || is_relative))
}

/// Whether some tokens name a source whose word is reported as plain fact, and do not doubt it.
pub(super) fn is_authority(tree: &Tree<'_>, tokens: Range<usize>) -> bool {
    let doubts =
        Class::NEGATOR | Class::QUANTIFIER | Class::ALTERING | Class::ATTITUDE | Class::DENIAL;
    let is_doubted = |at: usize| {
        tree[at].is(doubts | Class::HEDGE) && !tree[at].is(Class::SPEECH | Class::AUTHORITY)
            || tree[at].penn == Penn::Md
            || is_one_of(tree.key(at).trim_end_matches('s'), "critic opponent supporter source")
    };
    tokens.clone().any(|at| tree[at].class.contains(Class::AUTHORITY) && tree[at].is_noun())
        && !tokens.clone().any(is_doubted)
}

pub(super) fn negates(tree: &Tree<'_>, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| tree[at].is(Class::NEGATOR | Class::DENIAL))
}

/// Whether some tokens deny, rank, compare or suppose, and so hold only within all their details.
pub(crate) fn is_limited(tree: &Tree<'_>, mut tokens: Range<usize>) -> bool {
    let limits = Class::NEGATOR | Class::DENIAL | Class::RANKING | Class::ATTITUDE;
    tokens.any(|at| {
        let compares = matches!(tree[at].penn, Penn::Jjs | Penn::Rbs | Penn::Jjr | Penn::Rbr);
        let is_date = tree.nodes.get(at + 1).is_some_and(|next| next.class.contains(Class::TIME));
        let bounds_number = tree.key(at + 1) == "than"
            || tree.key(at.wrapping_sub(1)) == "or"
            || (tree.key(at.wrapping_sub(1)), tree.key(at)) == ("at", "least");
        tree[at].is(limits | Class::CONDITION) && !is_date
            || compares && !bounds_number
            || is_one_of(tree.key(at), "so too enough such all every everyone everything")
    })
}

/// Whether some tokens hold a number, a stretch of time or a rate.
pub(crate) fn has_amount(tree: &Tree<'_>, tokens: Range<usize>) -> bool {
    tokens.clone().any(|at| tree[at].upos == Upos::Num || tree[at].text.contains(char::is_numeric))
        || has_measure(tree, tokens)
}

/// Whether some tokens measure something, which is then true only of its own time and place.
pub(crate) fn has_measure(tree: &Tree<'_>, mut tokens: Range<usize>) -> bool {
    tokens.any(|at| {
        let is_counted = at > 0
            && (tree[at - 1].upos == Upos::Num
                || tree[at].penn == Penn::Nns
                || matches!(tree.key(at - 1), "a" | "an" | "each" | "all"));
        tree[at].is(Class::UNIT | Class::FREQUENCY | Class::MEASURE)
            || tree[at].is(Class::SPAN) && is_counted && tree.key(at + 1) != "-"
            || tree[at].upos == Upos::Sym
            || tree[at].text.starts_with(['$', '£', '€'])
            || is_one_of(tree.key(at), "half double doubled tripled halved times")
    })
}
