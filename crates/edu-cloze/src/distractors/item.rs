//! One multiple-choice gap: its candidates, and the choice among them.

use std::cell::OnceCell;

use edu_lm::{Gap, Prediction};
use edu_text_core::grammar::{Penn, Tagged, Upos};
use edu_text_core::lookup_key;
use edu_text_core::support::english::phrase_cased_as;
use edu_text_core::support::{is_one_of, one_line};
use rustc_hash::FxHashSet;

use super::checks::Checks;
use super::features::Features;
use super::function_words::{NO_ARTICLE, PARTICLES, is_article, rival_article};
use super::grammar::Margins;
use super::judge::{Docket, OptionJudge, Verdict};
use super::scores::{Faults, Scores};
use super::{Distractors, Patterns, Request};
use crate::classes::class_of;
use crate::meaning::synsets;
use crate::sheet::Sheet;
use crate::spelling::Variety;
use crate::words::is_plain_word;
use crate::{Error, Models, Slot};

const MOST_DRAWN: usize = 5000;
/// How many candidates are scored, beyond two for each option.
const MOST_SCORED: usize = 30;
/// How many the judge reads, beyond one for each option.
const MOST_JUDGED: usize = 9;
/// A free gap on a function word needs one of the first so many of its confusions.
const USUAL_MISTAKES: usize = 2;
/// What a grammar item costs for each option that it lacks.
const MISSING_OPTION_COST: f32 = 0.3;

/// How freely a gap can be skipped for another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Freedom {
    /// The user chose it, so weaker options make up the number.
    Given,
    /// Another will do as well.
    Free,
}

/// What the items of one sheet share.
pub(crate) struct Setting<'a> {
    pub(crate) tagged: &'a Tagged<'a>,
    pub(crate) sheet: Sheet<'a>,
    pub(crate) distractors: Distractors<'a>,
    /// The reader's school grade.
    grade: f32,
    variety: OnceCell<Option<Variety>>,
}

impl<'a> Setting<'a> {
    pub(crate) fn new(tagged: &'a Tagged<'a>, distractors: Distractors<'a>, grade: f32) -> Self {
        let sheet = Sheet::new(tagged, distractors.models.gaps);
        Self { tagged, sheet, distractors, grade, variety: OnceCell::new() }
    }

    /// The quick tier rates a vocabulary gap from its features alone.
    pub(super) fn needs_reading(&self, item: &Item) -> bool {
        !(item.tests_vocabulary() && self.distractors.models.is_quick())
    }

    /// The prediction for each item that needs one, with all their gaps blank.
    pub(crate) fn read(&self, items: &[&Item]) -> Result<Vec<Option<Prediction>>, Error> {
        let gaps = items.iter().filter(|it| self.needs_reading(it)).map(|it| it.gap());
        let mut found = self.sheet.read(gaps.collect(), Item::FILLERS)?.into_iter();
        Ok(items.iter().map(|it| self.needs_reading(it).then(|| found.next()).flatten()).collect())
    }

    /// Has the judge read the best candidates of those vocabulary items that it has not seen.
    pub(crate) fn judge<'i>(
        &self,
        items: impl Iterator<Item = (&'i Item, &'i Option<Prediction>)>,
    ) -> Result<(), Error> {
        let (mut shortlists, mut dockets) = (Vec::new(), Vec::new());
        for (item, prediction) in items {
            let is_new = matches!(item.test, Test::Vocabulary(_)) && item.verdict.get().is_none();
            let Some(prediction) =
                prediction.as_ref().filter(|_| is_new && self.shows(&item.focus))
            else {
                continue;
            };
            let mut rated = item.rate(Some(prediction))?.1;
            rated.sort_by(|a, b| item.key(a.1).total_cmp(&item.key(b.1)));
            let best = rated.iter().take(MOST_JUDGED + self.distractors.count);
            let best = Vec::from_iter(best.map(|it| it.0));
            let options = best.iter().map(|&at| &*item.words[at]).collect();
            dockets.push(Docket { bytes: self.sheet.place(item.focus.range.clone()), options });
            shortlists.push((item, best));
        }
        if dockets.is_empty() {
            return Ok(());
        }
        let verdicts = OptionJudge::english().read(&self.sheet.document()?, &dockets)?;
        for ((item, best), Verdict { trivial, options: judged }) in
            shortlists.into_iter().zip(verdicts)
        {
            let mut options = vec![None; item.words.len() - 1];
            best.into_iter().zip(judged).for_each(|(at, odds)| options[at - 1] = odds);
            if trivial.is_some() {
                item.verdict.get_or_init(|| Verdict { trivial, options });
            }
        }
        Ok(())
    }

    /// A gap in a table or a caption is on no sheet.
    pub(super) fn shows(&self, slot: &Slot) -> bool {
        self.tagged.document().sentences()[slot.sentence].kind().is_body()
    }

    /// A word as the text would spell it, if that is known.
    fn respelt(&self, word: String) -> Option<String> {
        Variety::respell(word, || *self.variety.get_or_init(|| Variety::of(self.tagged.passage())))
    }
}

/// A gap's wrong options, as they are shown.
pub(crate) struct Choice {
    pub(crate) options: Vec<String>,
    /// Whether there are enough for a worksheet.
    pub(crate) is_enough: bool,
    /// The negative log of the chance that the item is usable, with second answers weighted up.
    pub(crate) cost: f32,
}

enum Test {
    /// The gap can have no options.
    Nothing,
    Grammar(Margins),
    Vocabulary(Features),
}

pub(crate) struct Item {
    /// The word that the options differ in: the answer, or the last word of a phrase.
    focus: Slot,
    /// The rest of a phrase, in lower case.
    lead: String,
    written: String,
    checks: Checks,
    is_in_order: bool,
    freedom: Freedom,
    /// The focus, and then the candidates.
    words: Vec<String>,
    /// Whether each of them has the answer's grammar patterns.
    is_grammatical: Vec<bool>,
    test: Test,
    /// What the judge made of the candidates.
    verdict: OnceCell<Verdict>,
}

impl Item {
    /// How many fillers [`Self::choose`] wants in its prediction.
    pub(crate) const FILLERS: usize = 20;

    /// Draws candidates, and finds out all that does not depend on the other gaps.
    pub(crate) fn new(setting: &Setting<'_>, slot: &Slot, freedom: Freedom) -> Result<Self, Error> {
        let Setting { tagged, grade, distractors, .. } = *setting;
        let Distractors { source, models, seed, count, highest_level } = distractors;
        let focus = focus_of(tagged, slot, models);
        let wanted = if freedom == Freedom::Free { count + 2 } else { 6 * count };
        let request = Request { tagged, slot: &focus, models, seed, wanted };
        let checks = Checks::new(request, source.tests_grammar(&focus), highest_level, grade);
        let lead = &tagged.document().text()[slot.range.start..focus.range.start];
        let lead = one_line(&lookup_key(lead));
        let mut words = vec![focus.word.clone()];
        if focus.is_one_word() && !focus.is_name_or_number() {
            let mut seen = FxHashSet::default();
            let drawn = phrasal_rivals(&lead, checks.is_grammar).chain(source.propose(request)?);
            let drawn = drawn.take(MOST_DRAWN).map(|word| lookup_key(&word).into_owned());
            let drawn = drawn.filter_map(|word| match checks.is_grammar {
                true => Some(word),
                false => setting.respelt(word),
            });
            let suitable = drawn.filter(|word| seen.insert(word.clone()) && checks.suits(word));
            words.extend(suitable.take(MOST_SCORED + 2 * count));
        }
        let test = match words.len() {
            1 => Test::Nothing,
            _ if checks.is_grammar => Test::Grammar(Margins::new(request, &words)?),
            _ => Test::Vocabulary(Features::gather(request, &words, grade)?),
        };
        let is_in_order = source.is_in_order(&focus);
        let patterns = (!is_in_order).then(|| Patterns::of(tagged, &focus));
        let is_grammatical =
            words.iter().map(|word| patterns.as_ref().is_none_or(|it| it.allow(word))).collect();
        let written = tagged.document().text()[slot.range.clone()].to_owned();
        Ok(Self {
            focus,
            lead,
            written,
            checks,
            is_in_order,
            freedom,
            words,
            is_grammatical,
            test,
            verdict: OnceCell::new(),
        })
    }

    /// The answer, and then the candidates.
    #[cfg(feature = "train")]
    pub(super) fn into_words(self) -> Vec<String> {
        self.words
    }

    /// Whether the fast models can rate it, with no prediction.
    pub(crate) fn tests_vocabulary(&self) -> bool {
        !matches!(self.test, Test::Grammar(_))
    }

    /// Whether a gap model could yet find enough of its candidates safe.
    pub(crate) fn has_candidates(&self, setting: &Setting<'_>) -> bool {
        setting.needs_reading(self) && self.words.len() > setting.distractors.count
    }

    /// The gap to read on the sheet.
    pub(crate) fn gap(&self) -> Gap {
        let gap = Gap::new(self.focus.range.clone());
        match &self.test {
            Test::Nothing => gap,
            Test::Grammar(margins) => gap.with_options(margins.probes(&self.words)),
            Test::Vocabulary(features) => gap.with_options(features.probes()),
        }
    }

    /// The cost of its best options, without the checks that take time.
    pub(crate) fn estimate(
        &self,
        prediction: Option<&Prediction>,
        setting: &Setting<'_>,
    ) -> Result<Option<f32>, Error> {
        let choice = self.pick(prediction, setting, &|_, _| true)?;
        Ok(choice.is_enough.then_some(choice.cost))
    }

    /// The best safe options, given the prediction for [`Self::gap`].
    pub(crate) fn choose(
        &self,
        prediction: Option<&Prediction>,
        setting: &Setting<'_>,
        is_free: &dyn Fn(&str) -> bool,
    ) -> Result<Choice, Error> {
        let may_join = |at: usize, chosen: &[usize]| {
            let (word, others) = (&self.words[at], chosen.iter().map(|&it| &*self.words[it]));
            let is_distinct = || match &self.test {
                Test::Vocabulary(features) => features.is_distinct(&self.focus, word, at, chosen),
                _ => true,
            };
            (self.checks.is_grammar || self.focus.is_function_word() || is_free(word))
                && self.checks.may_join(word, others)
                && is_distinct()
        };
        let mut choice = self.pick(prediction, setting, &may_join)?;
        for word in choice.options.iter_mut().filter(|word| *word != NO_ARTICLE) {
            *word = phrase_cased_as(&self.written, format!("{} {word}", self.lead).trim_start());
        }
        Ok(choice)
    }

    /// What the gap costs, and each candidate's place among the words with its faults.
    fn rate(&self, prediction: Option<&Prediction>) -> Result<(f32, Vec<(usize, Faults)>), Error> {
        let (cost, faults) = match &self.test {
            Test::Nothing => (0.0, Vec::new()),
            Test::Grammar(margins) => (margins.cost, margins.faults(&self.words, prediction)),
            Test::Vocabulary(features) => {
                let rows = features.rows(prediction)?;
                Scores::english().rate(&rows, prediction.is_some(), self.verdict.get())
            }
        };
        let rated = |(at, faults): (usize, Faults)| {
            (at, if self.is_grammatical[at] { faults } else { faults.doubted() })
        };
        Ok((cost, (1..).zip(faults).map(rated).collect()))
    }

    /// Candidates are taken in the order of this.
    fn key(&self, faults: Faults) -> f32 {
        if self.is_in_order && faults.is_safe() { 0.0 } else { faults.cost(self.freedom) }
    }

    fn pick(
        &self,
        prediction: Option<&Prediction>,
        setting: &Setting<'_>,
        may_join: &dyn Fn(usize, &[usize]) -> bool,
    ) -> Result<Choice, Error> {
        let (count, (mut cost, mut rated)) = (setting.distractors.count, self.rate(prediction)?);
        rated.retain(|(_, faults)| faults.is_tolerable(self.freedom));
        rated.sort_by(|a, b| self.key(a.1).total_cmp(&self.key(b.1)));
        let mut chosen = Vec::new();
        for (at, faults) in rated {
            if chosen.len() < count && may_join(at, &chosen) {
                chosen.push(at);
                // A source that gives its own order also answers for its words being plausible.
                let is_trusted = self.is_in_order && !self.checks.is_grammar;
                let faults = if is_trusted { faults.risk_alone() } else { faults };
                cost += faults.cost(self.freedom) * 3.0 / count.max(3) as f32;
            }
        }
        let has_usual_mistake = chosen.iter().any(|&at| at <= USUAL_MISTAKES);
        let mut options = Vec::from_iter(chosen.into_iter().map(|at| self.words[at].clone()));
        cost += MISSING_OPTION_COST * count.min(3).saturating_sub(options.len()) as f32;
        // An article gap is worth asking only if it sets "a" against "the".
        let rival = rival_article(&self.focus.word, &self.checks.neighbours[1]);
        let is_idle = is_article(&self.focus) && !options.iter().any(|word| word == rival);
        let is_idle = is_idle || self.focus.is_function_word() && !has_usual_mistake;
        if is_idle && self.checks.is_grammar && self.freedom == Freedom::Free {
            options.clear();
        }
        let least = if self.checks.is_grammar { count.min(2) } else { count };
        Ok(Choice { is_enough: options.len() >= least, options, cost })
    }
}

/// The particles and prepositions that make other phrasal verbs with the first word of a phrase.
fn phrasal_rivals(lead: &str, is_grammar: bool) -> impl Iterator<Item = String> {
    let words = PARTICLES.split(' ').chain(["for", "at", "into", "after"]);
    let is_phrasal = move |word: &&str| {
        is_grammar
            && !lead.is_empty()
            && synsets(&format!("{lead} {word}"), Upos::Verb).next().is_some()
    };
    words.filter(is_phrasal).map(String::from)
}

/// The slot that options are found for, with the tags that the tagger most often gets wrong corrected.
fn focus_of(tagged: &Tagged<'_>, slot: &Slot, models: Models<'_>) -> Slot {
    let document = tagged.document();
    let last = document.words()[slot.words.end - 1].range();
    let focus =
        (slot.words.len() > 1).then(|| Slot::at(tagged, last.start..last.end.min(slot.range.end)));
    let is_phrasal_verb = focus.is_some() && slot.upos == Upos::Verb;
    let focus = focus.flatten().unwrap_or_else(|| slot.clone());
    if is_phrasal_verb && is_one_of(&focus.word, PARTICLES) {
        return Slot { upos: Upos::Adp, penn: Penn::Rp, ..focus };
    }
    let is_doubtful = matches!(focus.upos, Upos::Propn | Upos::Intj | Upos::X)
        && document.text()[focus.range.clone()] == focus.word
        && is_plain_word(&focus.word);
    let usual = is_doubtful.then(|| models.classes.forms(&focus.word).next().unwrap_or(Penn::Nn));
    match usual.and_then(|penn| Some((penn, class_of(penn)?))) {
        Some((penn, upos)) => Slot { penn, upos, ..focus },
        None => focus,
    }
}
