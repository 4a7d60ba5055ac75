//! Wrong options: other numbers and times, or the text's other people and things.

use std::ops::Range;

use edu_lm::Embeddings;
use edu_text_core::grammar::{Relation, Upos};
use edu_text_core::{QuestionKind, is_sensitive};
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::ask::{Draft, Text};
use super::nouns::Class;
use super::numbers::neighbours;
use crate::{Error, Models};

pub(super) const WRONG_OPTIONS: usize = 3;
/// Two wrong options from the text are better than a third from nowhere.
const FEWEST_WRONG_OPTIONS: usize = 2;
/// How many tokens either side of an answer are searched for its rivals.
const REACH: usize = 250;
const LONGEST_OPTION: usize = 5;
/// The cosines to the answer between which a thing is neither absurd nor the same thing.
const LIKENESS: Range<f32> = 0.25..0.6;

pub(super) struct Options {
    pub right: String,
    /// The right one and the wrong ones, in the order shown.
    pub all: Vec<String>,
}

impl Options {
    pub fn shuffled(right: String, mut wrong: Vec<String>, random: &mut ChaCha8Rng) -> Self {
        wrong.push(right.clone());
        wrong.shuffle(random);
        Self { right, all: wrong }
    }
}

/// The answer with its one number, month, day or season changed.
pub(super) fn other_values(
    text: &Text<'_>,
    draft: &Draft,
    random: &mut ChaCha8Rng,
) -> Option<Options> {
    let (syntax, answer) = (text.syntax, draft.answer.clone());
    // What is "over 200" is over 100 too.
    let is_bound = syntax.holds(answer.clone(), "over than least between and - to when")
        && !syntax.opens(answer.start, "up to");
    let is_hour = draft.prompt.starts_with("What time");
    let most = match is_hour {
        true => 12,
        false if syntax.holds(answer.clone(), "percent %") => 99,
        false => u64::MAX,
    };
    // "One" would not go with the plural after it.
    let least =
        if answer.len() == 1 || syntax.is(answer.end - 1, "hundred thousand million billion") {
            1
        } else {
            2
        };
    let numbers = answer.clone().filter(|&token| syntax.upos(token) == Upos::Num);
    let is_compound = draft.kind == QuestionKind::HowMany
        && numbers.filter(|&it| !syntax.is(it, "hundred thousand million billion")).count() > 1;
    if is_bound || is_compound {
        return None;
    }
    let (token, others) = answer.clone().rev().find_map(|token| {
        let is_day = draft.kind == QuestionKind::When && !is_hour && syntax.key(token).len() <= 2;
        let most = if is_day && syntax.key(answer.end - 1) != "ago" { 28 } else { most };
        Some((token, neighbours(&syntax.text(token..token + 1), least..=most, random)?))
    })?;
    let (right, own) = (syntax.text(answer.clone()), syntax.text(token..token + 1));
    let at = syntax.quote(answer.start..token + 1).len().checked_sub(own.len())?;
    let (before, after) = (right.get(..at)?, right.get(at + own.len()..)?);
    let all: Vec<_> = others.iter().map(|other| format!("{before}{other}{after}")).collect();
    all.contains(&right).then_some(Options { right, all })
}

/// The nouns near an answer that are of its kind, the nearest first, and each once.
pub(super) fn rivals(
    text: &Text<'_>,
    models: Models<'_>,
    draft: &Draft,
) -> Result<Vec<usize>, Error> {
    let Text { syntax, nouns, pronouns, .. } = *text;
    let Some(noun) = draft.noun else { return Ok(Vec::new()) };
    let is_reference = draft.kind == QuestionKind::Reference;
    let end = if is_reference { syntax.sentence_tokens(draft.anchor).end } else { noun + REACH };
    let mut near: Vec<_> =
        (noun.saturating_sub(REACH)..end).filter(|&it| syntax.is_noun(it)).collect();
    near.sort_by_key(|token| token.abs_diff(draft.anchor));

    let (class, verb) = (nouns.class(noun), syntax.stem(draft.anchor));
    let mut taken = syntax.stems(draft.answer.clone().chain(draft.shown.iter().copied()));
    // What the text tells of in the same words may be right too.
    let is_told = |&token: &usize| {
        !is_reference
            && (syntax.sentence(token) == syntax.sentence(draft.anchor)
                || syntax.sentence_tokens(token).any(|it| syntax.stem(it) == verb))
    };
    taken.extend(near.iter().copied().filter(is_told).map(|token| syntax.stem(token)));
    let mut found = Vec::new();
    for token in near {
        use Relation::{Appos, Conj, Nmod, Nsubj, Obj, Obl, Xcomp};
        let phrase = syntax.short_phrase(token);
        let is_phrase =
            matches!(syntax.relation(token), Nsubj | Obj | Obl | Nmod | Conj | Appos | Xcomp)
                && phrase.contains(&token)
                && phrase.len() <= LONGEST_OPTION
                && !syntax.is_quoted(token)
                && syntax.key(token).starts_with(char::is_alphabetic)
                && !syntax.has_verb(phrase.clone())
                && (is_reference || !syntax.has(token, &[Relation::Nummod]))
                && !syntax
                    .holds(phrase.clone(), "other another same such no any each every one more")
                && !syntax.has_lemma(token, super::ask::VAGUE_NOUNS);
        let stems = syntax.stems(phrase.clone());
        if !is_phrase || stems.is_empty() || stems.iter().any(|stem| taken.contains(stem)) {
            continue;
        }
        let likeness = || models.vectors().similarity(syntax.key(noun), syntax.key(token));
        let is_alike = match class {
            _ if is_reference => {
                pronouns.agrees(draft.anchor, token)
                    && (nouns.class(token) == Class::Abstract) == (class == Class::Abstract)
                    && nouns.class(token).is_animate() == class.is_animate()
                    && likeness()? < LIKENESS.end
            }
            _ if nouns.class(token) != class => false,
            // Ideas overlap, so that another may be right too.
            Class::Abstract | Class::Group | Class::Unknown => false,
            // In "Who lost his hat?" the pronoun would rule out every girl.
            Class::Person => {
                syntax.is_plural(token) == syntax.is_plural(noun)
                    && syntax.is_name(token)
                    && syntax.is_name(noun)
                    && !syntax.key(phrase.end - 1).ends_with('.')
                    && draft
                        .shown
                        .iter()
                        .all(|&it| pronouns.noun(it) == it || pronouns.agrees(it, token))
            }
            _ => syntax.is_name(token) == syntax.is_name(noun) && LIKENESS.contains(&likeness()?),
        };
        if is_alike && !is_sensitive(syntax.key(token)) {
            taken.extend(stems);
            found.push(token);
        }
        if found.len() == WRONG_OPTIONS {
            break;
        }
    }
    Ok(if found.len() < FEWEST_WRONG_OPTIONS { Vec::new() } else { found })
}

/// The answer and its rivals, worded alike.
pub(super) fn other_nouns(
    text: &Text<'_>,
    draft: &Draft,
    rivals: &[usize],
    random: &mut ChaCha8Rng,
) -> Option<Options> {
    let (syntax, noun) = (text.syntax, draft.noun.filter(|_| !rivals.is_empty())?);
    let is_short =
        draft.answer.end == syntax.short_phrase(noun).end && draft.answer.len() <= LONGEST_OPTION;
    let lead = match draft.kind {
        QuestionKind::Where => format!("{} ", syntax.key(draft.answer.start)),
        _ => String::new(),
    };
    let word = |noun: usize| {
        let phrase = syntax.short_phrase(noun);
        let is_pointed = syntax.is(phrase.start, "this that these those its their")
            || (draft.kind == QuestionKind::Reference && syntax.is(phrase.start, "a an"));
        match is_pointed {
            true => format!("{lead}the {}", syntax.text(phrase.start + 1..phrase.end)),
            false => format!("{lead}{}", syntax.text(phrase)),
        }
    };
    is_short
        .then(|| Options::shuffled(word(noun), rivals.iter().map(|&it| word(it)).collect(), random))
}
