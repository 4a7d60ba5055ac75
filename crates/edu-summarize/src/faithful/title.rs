//! What a sentence title needs besides: to be whole, and to make sense alone.

use edu_text_core::Document;
use edu_text_core::grammar::{Penn, Relation, Tagger, Upos};

use super::clause::{is_finite, opens_clause};
use super::{Cuts, MainClause, Need};
use crate::lexicon::Class;
use crate::tree::{LONGEST_WORD, Tree};

const FEWEST_WORDS: usize = 3;
/// A title of this many words loses nothing that is part of its clause.
const SHORT: usize = 10;

impl Cuts<'_> {
    /// The tokens of the sentence's one title, if it has any. `words` counts a choice as it will
    /// be written, and `named` has the pronouns that will give way to what they mean.
    pub fn title(
        &self,
        worth: impl FnOnce() -> Option<Vec<f32>>,
        named: &[usize],
        (words, max_words): (impl Fn(&[bool]) -> usize, usize),
    ) -> Option<Vec<bool>> {
        let (tree, clause) = (self.tree, &self.clause);
        let mut keep =
            Vec::from_iter((0..tree.len()).map(|at| (self.start..clause.end).contains(&at)));
        let is_resolved =
            named.contains(&clause.opening.end) && tree[clause.opening.end].is_pronoun();
        let leans = |keep: &[bool], at: usize| {
            keep[at] && !named.contains(&at) && self.leans(at, keep, is_resolved)
        };
        for cut in self.all.iter().rev() {
            let mut without = keep.clone();
            without[cut.tokens.clone()].fill(false);
            let is_unwanted = cut.need == Need::None
                || cut.need == Need::Weak && cut.tokens.clone().any(|at| leans(&keep, at));
            if is_unwanted && tree.count_words(&without) >= FEWEST_WORDS {
                keep = without;
            }
        }
        let mut shortest = keep.clone();
        self.all.iter().for_each(|cut| shortest[cut.tokens.clone()].fill(false));
        if words(&shortest) > max_words || (0..tree.len()).any(|at| leans(&shortest, at)) {
            return None;
        }
        if words(&keep) > SHORT.min(max_words) && keep != shortest {
            self.trim(&mut keep, &worth()?, Need::Weak, |keep, cost| {
                words(keep) > SHORT && cost < 0.0
            });
        }
        // Then the subject's detail, and the latest ending that is soon enough.
        let of_subject = self.all.iter().filter(|cut| cut.tokens.end <= clause.verb);
        for cut in
            of_subject.chain(self.all.iter().rev().filter(|cut| cut.tokens.end == clause.end))
        {
            if words(&keep) > max_words {
                keep[cut.tokens.clone()].fill(false);
            }
        }
        // The stop of "6 p.m." is part of its word.
        if keep[clause.end - 1] && tree.key(clause.end) == "." {
            let last = &tree[clause.end - 1];
            keep[clause.end] = last.text.contains('.')
                && last.text.ends_with(char::is_alphabetic)
                && last.text.len() < 6;
        }
        let is_alone = !(0..tree.len()).any(|at| leans(&keep, at));
        // A general statement may keep its "When…", but an event that does is too long.
        let opens_well = !clause.opening.clone().any(|at| keep[at] && tree[at].penn == Penn::Vbd);
        let kept = Vec::from_iter((0..tree.len()).filter(|&at| keep[at]));
        let is_splice = |pair: &[usize]| {
            let mut next = (pair[1]..tree.between_commas(pair[1]).end)
                .take_while(|&at| keep[at] && tree[at].penn != Penn::Cc && !opens_clause(tree, at));
            pair[0] > clause.verb && tree.key(pair[0]) == "," && next.any(|at| is_finite(tree, at))
        };
        // "A little push does not" leaves out what it does not do.
        let is_whole = kept.last().is_some_and(|&last| {
            tree[last].upos != Upos::Aux
                && !(tree[last].upos == Upos::Adv && tree.key(last.wrapping_sub(1)) == ",")
                && !matches!(tree.key(last), "not" | "n't" | "do" | "does" | "did")
                && !(tree[last].upos == Upos::Verb
                    && tree[last].is(Class::SPEECH | Class::ATTITUDE)
                    && last == clause.predicate)
        }) && !kept.windows(2).any(is_splice)
            && (!opens_clause(tree, kept[0])
                || matches!(tree.key(kept[0]), "when" | "as")
                    && clause.opening.clone().any(|at| is_finite(tree, at)));
        ((FEWEST_WORDS..=max_words).contains(&words(&keep))
            && is_whole
            && is_alone
            && opens_well
            && self.is_statement())
        .then_some(keep)
    }

    /// Whether the main clause has a subject that names something.
    fn is_statement(&self) -> bool {
        let (tree, mut subject) = (self.tree, self.clause.subject(self.tree));
        let first = subject.start;
        let head = &tree[self.clause.head(tree)];
        let disagrees = head.penn == Penn::Nn
            && matches!(tree.key(self.clause.verb), "are" | "were")
            && !head.is(Class::EMPTY | Class::QUANTITY | Class::QUANTIFIER | Class::AUTHORITY)
            && !subject.clone().any(|at| tree[at].penn == Penn::Cc);
        tree[first].penn != Penn::Ex
            && !disagrees
            && !tree.key(first).ends_with("thing")
            && subject.any(|at| {
                tree[at].is_noun() && !tree[at].class.contains(Class::TIME)
                    || tree[at].is_pronoun()
                    || tree[at].is_speaker()
                    || tree[at].penn == Penn::Vbg
            })
    }

    /// Whether a token needs other sentences, or has no place in a title.
    fn leans(&self, token: usize, keep: &[bool], is_resolved: bool) -> bool {
        let (tree, node) = (self.tree, &self.tree[token]);
        let (before, after) = (tree.key(token.wrapping_sub(1)), tree.key(token + 1));
        let next = tree.nodes.get(token + 1);
        let follows_noun = || (0..token).any(|at| keep[at] && tree[at].is_noun());
        let points = match &*node.key {
            _ if node.is_pronoun() => !self.has_referent(token, keep, is_resolved),
            "own" => false,
            "such" => after != "as",
            "other" | "another" => before != "each" && before != "one" && !follows_noun(),
            "former" => !next.is_some_and(|next| next.is_noun() || next.upos == Upos::Adj),
            "that" => node.penn == Penn::Dt,
            "there" => node.penn == Penn::Rb,
            "too" | "either" | "so" | "one" | "ones" | "both" => {
                next.is_none_or(|next| !next.is_word() || is_finite(tree, token + 1))
            }
            "following" | "above" | "below" => before == "the",
            "figure" | "table" | "chapter" | "section" => {
                before == "the" && !matches!(tree.key(token.wrapping_sub(2)), "on" | "at" | "under")
                    || after.starts_with(char::is_numeric)
            }
            _ if node.is_speaker() => tree.nodes.iter().any(|node| node.is_quotation_mark()),
            _ => node.is(Class::POINTER | Class::CONNECTIVE) && after != "-" && node.text != "US",
        };
        points
            || token == self.clause.opening.start && node.penn == Penn::Cc
            || node.penn == Penn::Add
            || node.text.len() > LONGEST_WORD
            || matches!(node.text, "(" | ")" | "[" | "]" | ";" | ":" | ".." | "...")
            || tree.is_dash(token)
    }

    /// Whether a pronoun can only mean the subject.
    fn has_referent(&self, token: usize, keep: &[bool], is_resolved: bool) -> bool {
        let (tree, subject) = (self.tree, self.clause.subject(self.tree));
        let pronoun = tree[token].subject_pronoun();
        let is_in_own_clause = tree[token].penn == Penn::PrpPossessive
            || (self.clause.verb..token)
                .any(|at| opens_clause(tree, at) || matches!(tree[at].penn, Penn::Cc | Penn::To))
                && tree[token].relation == Relation::Nsubj;
        let agrees = if is_resolved {
            tree[subject.start].subject_pronoun() == pronoun
        } else {
            let head = self.clause.head(tree);
            let is_many = matches!(tree[head].penn, Penn::Nns | Penn::Nnps)
                || subject.clone().any(|at| tree[at].penn == Penn::Cc);
            match pronoun {
                Some("he" | "she") => {
                    let is_owner =
                        |at: usize| tree[at].may_be_person() && tree[at + 1].penn == Penn::Pos;
                    !is_many && tree[head].may_be_person() || subject.clone().any(is_owner)
                }
                Some("they") => is_many || tree[head].upos == Upos::Propn,
                _ => tree[head].is_noun() && !is_many,
            }
        };
        let loses_rival = (0..subject.start).any(|at| {
            !keep[at] && tree[at].upos == Upos::Propn && tree[at].relation == Relation::Nsubj
        });
        // "The hull and the sensor behind it".
        let is_nearby = |at: usize| {
            keep[at] && tree[at].penn == if pronoun == Some("it") { Penn::Nn } else { Penn::Nns }
        };
        let is_local = matches!(tree.key(token), "it" | "them")
            && token > 0
            && tree[token - 1].upos == Upos::Adp
            && tree.key(token - 1) != "of"
            && (self.clause.verb..token).any(is_nearby);
        is_local || token > self.clause.verb && is_in_own_clause && agrees && !loses_rival
    }
}

/// Whether some kept tokens, parsed on their own, still have their main verb. A deletion along
/// wrong tags seldom leaves it so.
pub(crate) fn reads_as_statement(text: &str, verb: &str, tagger: &Tagger) -> bool {
    let Ok(document) = Document::new(text) else { return false };
    let tagged = tagger.tag(&document);
    let Some(parse) = tagged.parse(0) else { return false };
    let tree = Tree::new(&tagged, &parse);
    MainClause::find(&tree, 0).is_some_and(|clause| tree.key(clause.verb) == verb)
}
