//! Distractors that test grammar.

use edu_lm::Prediction;
use edu_text_core::Vocabulary;
use edu_text_core::grammar::{Penn, Relation, Upos, inflect};
use edu_text_core::support::is_one_of;

use super::function_words::{NO_ARTICLE, confusable_with, is_other_person, is_routine};
use super::scores::Faults;
use super::{Candidates, DistractorSource, Request};
use crate::classes::class_of;
use crate::sheet::{CLAUSE, Snippet};
use crate::words::{stem, zipf};
use crate::{Error, Slot};

/// Derived words that are rarer than this Zipf frequency are not offered.
const RAREST_DERIVED: f32 = 3.0;
/// How many candidates may take passes of their own.
const MOST_COSTLY: usize = 6;
/// A model's score for "no word" is rough, and this many nats above that of a word that fits as well.
const NO_WORD_EXCESS: f32 = 2.5;
/// Another person is wrong only by the sense, so it must be this many nats less likely again.
const OTHER_PERSON_DOUBT: f32 = 1.0;
/// A form that cannot agree with its subject is wrong by rule, so it needs this many nats less.
const DISAGREEMENT: f32 = 3.0;
/// A routine gap serves only a sheet that would have no other.
const ROUTINE_COST: f32 = 10.0;

/// Other forms of a content word, or function words that learners confuse with the answer.
///
/// A form that would only change the tense or the degree is not offered, as it may be right too.
///
/// ```
/// use edu_cloze::{Distractors, Grammar};
///
/// let distractors = Distractors { source: &Grammar, ..Distractors::default() };
/// let found = distractors.find("She has written a letter.", &[8..15])?;
/// assert!(found[0].iter().all(|word| word.starts_with("wr")) && found[0].len() == 3);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Grammar;

impl DistractorSource for Grammar {
    fn propose<'r>(&'r self, request: Request<'r>) -> Result<Candidates<'r>, Error> {
        let Request { tagged, slot, models, .. } = request;
        if slot.is_function_word() {
            let words = confusable_with(tagged, slot);
            return Ok(Box::new(words.into_iter().map(String::from)));
        }
        let (wrong, also_right): (&[Penn], &[Penn]) = match slot.penn {
            Penn::Vbd => match has_singular_subject(request) {
                Some(true) => (&[Penn::Vb, Penn::Vbn, Penn::Vbg], &[]),
                Some(false) => (&[Penn::Vbz, Penn::Vbn, Penn::Vbg], &[Penn::Vb]),
                None => (&[Penn::Vbn, Penn::Vbg], &[Penn::Vb]),
            },
            Penn::Vbz | Penn::Vbp => (&[Penn::Vb, Penn::Vbz, Penn::Vbg, Penn::Vbn], &[Penn::Vbd]),
            Penn::Vb | Penn::Vbg | Penn::Vbn => {
                (&[Penn::Vb, Penn::Vbd, Penn::Vbg, Penn::Vbn, Penn::Vbz], &[])
            }
            Penn::Nn | Penn::Nns => (&[Penn::Nn, Penn::Nns], &[]),
            Penn::Jjr | Penn::Jjs => (&[Penn::Jj, Penn::Jjr, Penn::Jjs], &[]),
            _ => (&[], &[]),
        };
        let forms = |tags: &[Penn]| -> Vec<String> {
            tags.iter().filter_map(|&tag| inflect(&slot.lemma, tag)).collect()
        };
        let (mut words, also_right) = (forms(wrong), forms(also_right));
        words.retain(|word| !also_right.contains(word));

        if slot.upos == Upos::Verb && words.iter().filter(|it| **it != slot.word).count() > 1 {
            return Ok(Box::new(words.into_iter()));
        }

        // Words of the same family and another class: "decide", "decision", "decisive".
        let root = stem(&slot.lemma);
        let is_other_class = |word: &str| {
            let mut classes = models.classes.forms(word).map(class_of).peekable();
            classes.peek().is_some() && classes.all(|class| class != class_of(slot.penn))
        };
        let mut family: Vec<_> = (root.len() >= 4)
            .then(|| Vocabulary::english().starting_with(&root))
            .into_iter()
            .flatten()
            .map(|(word, _)| word)
            .collect();
        let is_derived = |word: &str| {
            stem(word) == root
                || word
                    .strip_prefix(&slot.lemma)
                    .is_some_and(|end| is_one_of(end, "er r ly ness ment ful less"))
        };
        family.retain(|word| {
            zipf(word) >= RAREST_DERIVED && is_derived(word) && is_other_class(word)
        });
        family.sort_by(|a, b| zipf(b).total_cmp(&zipf(a)));
        words.extend(family);
        Ok(Box::new(words.into_iter()))
    }

    fn tests_grammar(&self, _: &Slot) -> bool {
        true
    }
}

/// Whether a verb's subject is third person singular, if that is plain.
fn has_singular_subject(Request { tagged, slot, .. }: Request<'_>) -> Option<bool> {
    let parse = tagged.parse(slot.sentence)?;
    let helped = parse
        .dependency(slot.tokens.start)
        .filter(|it| matches!(it.relation, Relation::Aux | Relation::Cop));
    let clause = helped.and_then(|it| it.head).unwrap_or(slot.tokens.start);
    let subject = parse.child(clause, Relation::Nsubj)?;
    let (token, word) = (tagged.tokens()[subject], tagged.word(subject).to_lowercase());
    match (token.upos(), token.penn()) {
        _ if parse.child(subject, Relation::Conj).is_some() => None,
        (Upos::Pron, Penn::Prp) => Some(is_one_of(&word, "he she it")),
        (_, Penn::Nn | Penn::Nnp) => Some(true),
        (_, Penn::Nns) => Some(false),
        _ => None,
    }
}

/// The forms of a finite verb that its subject rules out.
fn disagreeing(request: Request<'_>) -> Vec<String> {
    let Request { slot, .. } = request;
    let form = |penn| inflect(&slot.lemma, penn);
    let other = match (slot.penn, has_singular_subject(request)) {
        (Penn::Vbz, Some(true)) if slot.lemma == "be" => Some("are".into()),
        (Penn::Vbz | Penn::Vbd, Some(true)) => form(Penn::Vb),
        (Penn::Vbp | Penn::Vbd, Some(false)) => form(Penn::Vbz),
        _ => return Vec::new(),
    };
    other
        .filter(|it| Some(it) != form(Penn::Vbd).as_ref())
        .into_iter()
        .chain(form(Penn::Vbg))
        .collect()
}

/// How far each candidate of a grammar gap lies below the answer.
pub(super) struct Margins {
    /// For each candidate that is not scored on the sheet: its margin in its clause.
    in_clause: Vec<Option<f32>>,
    disagreeing: Vec<String>,
    /// What the gap costs, whatever its options.
    pub(super) cost: f32,
}

impl Margins {
    /// `words` opens with the answer.
    pub(super) fn new(request: Request<'_>, words: &[String]) -> Result<Self, Error> {
        let Request { tagged, slot, models, .. } = request;
        // A candidate is judged against the answer, so both must be read in the same context.
        let is_costly = |word: &str| {
            word == NO_ARTICLE
                || [word, &slot.word].iter().any(|it| !models.gaps.scores_cheaply(it))
        };
        let costly = words[1..].iter().map(String::as_str).filter(|it| is_costly(it));
        let costly = Vec::from_iter(costly.take(MOST_COSTLY));
        let mut scores = Vec::new();
        if !costly.is_empty() {
            let options = costly.iter().map(|&word| if word == NO_ARTICLE { "" } else { word });
            let snippet = Snippet::new(tagged, slot, CLAUSE)?;
            scores = snippet.read(models.gaps, [&*slot.word].into_iter().chain(options), 0)?.scores;
        }
        let margin = |word: &String| match costly.iter().position(|it| it == word) {
            Some(at) if word == NO_ARTICLE => Some(scores[0] - scores[at + 1] + NO_WORD_EXCESS),
            Some(at) => Some(scores[0] - scores[at + 1]),
            None => is_costly(word).then_some(f32::NEG_INFINITY),
        };
        let cost = ROUTINE_COST * f32::from(is_routine(tagged, slot));
        Ok(Self {
            in_clause: words[1..].iter().map(margin).collect(),
            disagreeing: disagreeing(request),
            cost,
        })
    }

    /// The words to score on the sheet: the answer and the cheap candidates, if there are any.
    pub(super) fn probes<'w>(&self, words: &'w [String]) -> Vec<&'w String> {
        let cheap = words[1..].iter().zip(&self.in_clause).filter(|(_, it)| it.is_none());
        let cheap = Vec::from_iter(cheap.map(|(word, _)| word));
        cheap.first().map(|_| &words[0]).into_iter().chain(cheap).collect()
    }

    /// The faults of each candidate, given the prediction for [`Self::probes`].
    pub(super) fn faults(&self, words: &[String], prediction: Option<&Prediction>) -> Vec<Faults> {
        let mut scores = prediction.iter().flat_map(|it| &it.scores);
        let own = scores.next().copied().unwrap_or_default();
        let faults = |(place, (word, in_clause)): (usize, (&String, &Option<f32>))| {
            let margin = in_clause.unwrap_or_else(|| own - scores.next().unwrap_or(&own));
            let doubt = OTHER_PERSON_DOUBT * f32::from(is_other_person(&words[0], word));
            let certainty = DISAGREEMENT * f32::from(self.disagreeing.contains(word));
            Faults::of_confusion(place, margin - doubt + certainty)
        };
        words[1..].iter().zip(&self.in_clause).enumerate().map(faults).collect()
    }
}
