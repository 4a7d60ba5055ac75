//! The title that is a sentence, shortened. Each sentence gives at most one.

use edu_text_core::Word;
use edu_text_core::grammar::{Penn, Relation};
use edu_text_core::support::overlapping;

use super::headline::{Register, edits};
use super::render::in_sentence_case;
use super::{Draft, Finder, Form, Guide, Part};
use crate::error::Error;
use crate::faithful::{Cuts, Purpose, Rendered, is_quoted, is_retracted, reads_as_statement};
use crate::lexicon::Class;
use crate::shortener::{Shortener, may_shorten};
use crate::tagged_prose::is_content;

/// How a section's sentences are shortened.
#[derive(Clone, Copy)]
pub(crate) struct Shortening<'s> {
    pub shortener: Shortener<'s>,
    pub guide: Guide<'s>,
    pub max_words: usize,
}

impl Finder<'_> {
    pub(super) fn shortened(&self, how: Shortening<'_>) -> Result<Option<Draft>, Error> {
        let mut clauses = Cuts::of(self.tree, Purpose::Title)
            .into_iter()
            .chain(std::iter::once_with(|| Cuts::of_second_clause(self.tree)).flatten());
        let short = clauses.find_map(|cuts| self.title_of(&cuts, how).transpose()).transpose()?;
        let Guide { saliency, register, is_judged } = how.guide;
        let has_clauses =
            is_judged && self.is_sound && may_shorten(self.prose.tagged(), self.sentence);
        let clauses = if has_clauses { self.true_clauses(register) } else { Vec::new() };
        let drafts = clauses.into_iter().filter(|it| it.len() <= how.max_words).chain(short);
        Ok(self
            .likeliest(drafts, saliency)
            .or_else(|| self.whole_line())
            .or_else(|| self.short_sentence().filter(|_| has_clauses)))
    }

    fn title_of(&self, cuts: &Cuts<'_>, how: Shortening<'_>) -> Result<Option<Draft>, Error> {
        let (tree, prose, tagged) = (self.tree, self.prose, self.prose.tagged());
        let (clause, source) = (&cuts.clause, tagged.document().text());
        let subject = clause.opening.end;
        let is_rival = |at: usize| match tree.key(subject) {
            "he" | "she" => tree[at].may_be_person(),
            _ => tree[at].is_noun() && tree[at].relation == Relation::Nsubj,
        };
        let antecedent = self.antecedents.meant_by(tree.key(subject)).filter(|_| {
            clause.subject(tree).len() == 1
                && !(0..subject).any(is_rival)
                && !self.is_dummy(subject, clause.verb)
        });
        let mut named = self.known_things();
        named.extend(antecedent.clone().map(|it| (subject, in_sentence_case(prose, it))));
        // Only the opening of a report is news. What follows may be its history.
        let is_opening = prose.sentences().iter().take(2).any(|&it| it == self.sentence);
        let is_history =
            (0..tree.len()).any(|at| tree[at].is_year()) && prose.sentences()[0] != self.sentence;
        let register = match how.guide.register {
            Register::News if !is_opening || is_history => Register::Plain,
            register => register,
        };
        let lemma = self.lemma(clause.predicate);
        let edits_of = |keep: &[bool]| {
            let mut edits = edits(tree, clause, keep, (register, &lemma));
            edits.extend(named.iter().filter(|edit| keep[edit.0]).cloned());
            edits
        };
        let words = |keep: &[bool]| {
            let edits = edits_of(keep);
            let written: usize = edits.iter().map(|(_, it)| it.split_whitespace().count()).sum();
            (tree.count_words(keep) + written).saturating_sub(edits.len())
        };

        let mut failure = None;
        let worth = || {
            let mut worth = (how.shortener.worth(tagged, self.parse, cuts, how.max_words))
                .map_err(|error| failure = Some(error))
                .ok()?;
            for (node, worth) in tree.nodes.iter().zip(&mut worth) {
                let start = node.bytes.start;
                let word = overlapping(prose.words(), start..start, Word::range).start;
                if prose.words().get(word).is_some_and(is_content) {
                    *worth += how.guide.saliency[word];
                }
            }
            Some(worth)
        };
        let keep =
            cuts.title(worth, &Vec::from_iter(named.iter().map(|it| it.0)), (words, how.max_words));
        failure.map_or(Ok(()), Err)?;
        let Some(keep) = keep else { return Ok(None) };
        let is_whole = keep[..clause.end].iter().all(|&kept| kept);
        let plain = || Rendered::new(tree, &keep, &[], source).text + ".";
        if !may_shorten(tagged, self.sentence)
            || is_retracted(tagged, self.sentence)
            || is_quoted(tagged, self.sentence)
            || !is_whole && !reads_as_statement(&plain(), tree.key(clause.verb), tagged.tagger())
        {
            return Ok(None);
        }

        let Rendered { text, mut sources } = Rendered::new(tree, &keep, &edits_of(&keep), source);
        if let Some(antecedent) = antecedent {
            let pronoun = &tree[subject].bytes;
            let around = |bytes: &std::ops::Range<usize>| match bytes.contains(&pronoun.start) {
                true => [bytes.start..pronoun.start, tree[subject + 1].bytes.start..bytes.end],
                false => [bytes.clone(), 0..0],
            };
            let rest = sources.iter().flat_map(around).filter(|bytes| !bytes.is_empty());
            sources = [antecedent].into_iter().chain(rest).collect();
        }
        let parts = sources.into_iter().map(Part::Text).collect();
        let draft = Draft::new(prose, self.sentence, Form::Sentence, parts);
        Ok(Some(Draft { written: Some(text), head: self.word_at(clause.predicate), ..draft }))
    }

    /// Each *this* or *these* that can be *the*, as its noun is the text's own word for the thing.
    fn known_things(&self) -> Vec<(usize, String)> {
        let (tree, stems) = (self.tree, &self.prose.stems.of_word);
        let earlier = &stems[..self.prose.words_in(self.sentence).start];
        let is_known = |&at: &usize| {
            let noun = tree[at].head.filter(|&noun| {
                matches!(tree.key(at), "this" | "these")
                    && tree[at].relation == Relation::Det
                    && !tree[noun].is(Class::EMPTY | Class::TIME | Class::SPAN)
            });
            noun.and_then(|noun| self.word_at(noun)).is_some_and(|it| {
                earlier.is_empty() && at == 0 && tree.key(0) == "this"
                    || earlier.contains(&stems[it])
            })
        };
        (0..tree.len()).filter(is_known).map(|at| (at, "the".into())).collect()
    }

    /// The *it* of "it is hard to say" or "it takes time", which means nothing.
    pub(super) fn is_dummy(&self, subject: usize, verb: usize) -> bool {
        let tree = self.tree;
        let has_later_subject = || {
            (verb..tree.len()).any(|at| {
                tree[at].penn == Penn::To || matches!(tree.key(at), "that" | "if" | "when")
            })
        };
        let is_weather = || {
            let mut rest = (verb..tree.len()).map(|at| tree.key(at));
            rest.any(|key| {
                ["rain", "snow", "dark", "cold", "hot", "time"].iter().any(|it| key.starts_with(it))
            })
        };
        tree.key(subject) == "it"
            && (tree[subject].relation == Relation::Expl
                || tree[tree.clause_of(verb)].is_noun() && tree[verb].penn == Penn::Vbd
                || has_later_subject()
                || is_weather())
    }
}
