//! Keeps the few drafts that are about what matters, have one answer, and differ from each other.

use edu_text_core::grammar::Upos;
use edu_text_core::{ParagraphKind, QuestionKind, is_fit_for_children};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ask::{Draft, Text};
use super::fill;
use super::judge::{QuestionJudge, Rating};
use crate::{Error, Models};

/// Unless the judge reads it, a draft that scores less is not worth asking.
const LEAST_SCORE: f32 = 0.66;
/// A pattern of less merit asks for trifles or often errs: where the judge reads it, and where not.
const LEAST_MERIT: [f32; 2] = [0.5, 0.6];
/// What the most central statement gains over the least.
const CENTRALITY_WEIGHT: f32 = 0.25;
/// What a draft loses for each question of its kind, and of its paragraph, that is chosen.
const REPEATED_KIND: f32 = 0.12;
const REPEATED_PARAGRAPH: f32 = 0.04;
/// What a detail loses, so that other questions come first.
const DETAIL_COST: f32 = 0.3;
/// An answer that is this likely from its sentence alone needs no reading.
const MOST_GUESSABLE: f32 = 0.6;
const KEY_WORDS: usize = 12;
const SPARE_DRAFTS: usize = 20;
/// The judge reads this many drafts for each question that is wanted, and so many more.
const JUDGED: [usize; 2] = [3, 8];
/// How far the judge's rating takes the place of a pattern's merit.
const JUDGE_SHARE: f32 = 0.5;
/// A draft that is likelier than this to be faulty is dropped.
const MOST_FAULTY: f32 = 0.2;
/// One that is less likely than this to be usable asks for a detail.
const LEAST_USABLE: f32 = 0.5;
/// A sheet of the default length has one detail for this many other questions.
const QUESTIONS_FOR_A_DETAIL: usize = 4;
/// What an answer loses for being only "the door": something already known.
const BARE_ANSWER: f32 = 0.1;

#[derive(Clone)]
pub(super) struct Scored {
    pub draft: Draft,
    pub paragraph: usize,
    score: f32,
    is_detail: bool,
}

pub(super) struct Chooser<'t> {
    text: &'t Text<'t>,
    models: Models<'t>,
    /// The sentences that each stem is in, itself or through a pronoun.
    sentences: FxHashMap<String, Vec<usize>>,
    headings: FxHashSet<String>,
    key_stems: FxHashSet<String>,
    chosen: Vec<Chosen>,
}

/// What a chosen question shows and hides.
struct Chosen {
    kind: QuestionKind,
    is_detail: bool,
    sentence: usize,
    paragraph: usize,
    shown: Vec<String>,
    hidden: Vec<String>,
    /// The common noun that answers a *who*, such as the *girl* of "a girl named Elsa".
    role: Option<String>,
}

impl<'t> Chooser<'t> {
    pub fn new(text: &'t Text<'t>, models: Models<'t>) -> Self {
        let (syntax, document) = (text.syntax, text.syntax.document());
        let (mut sentences, mut headings) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        for sentence in syntax.tagged.passage().sentence_indices() {
            let tokens = syntax.tagged.sentence_tokens(sentence);
            for stem in syntax.stems(tokens.map(|token| text.pronouns.noun(token))) {
                if document.sentences()[sentence].kind() == ParagraphKind::Heading {
                    headings.insert(stem.clone());
                }
                let found = sentences.entry(stem).or_default();
                found.extend(Some(sentence).filter(|it| found.last() != Some(it)));
            }
        }
        let key_words = syntax.tagged.passage().key_words(KEY_WORDS).into_iter();
        let uses = key_words.filter_map(|word| word.ranges.into_iter().next());
        let key_stems =
            uses.map(|bytes| syntax.stem(syntax.tagged.tokens_in(bytes).start)).collect();
        Self { text, models, sentences, headings, key_stems, chosen: Vec::new() }
    }

    /// The drafts that are worth asking.
    pub fn scored(&self, drafts: Vec<Draft>) -> impl Iterator<Item = Scored> {
        let is_quick = self.models.is_quick();
        let is_sound = move |it: &Draft| {
            it.merit >= LEAST_MERIT[usize::from(is_quick)]
                || it.kind == QuestionKind::Reference && it.noun.is_some()
        };
        let scored = drafts.into_iter().filter(is_sound).map(|draft| Scored {
            score: self.score(&draft),
            paragraph: self.text.syntax.paragraph(draft.anchor),
            is_detail: draft.is_detail(),
            draft,
        });
        scored.filter(move |it| {
            it.score >= LEAST_SCORE || !is_quick && it.draft.kind != QuestionKind::Meaning
        })
    }

    /// The best drafts, without those that the judge finds faulty, and scored by it. The fast
    /// models take the patterns' word.
    pub fn judged(&self, drafts: &[Scored], questions: usize) -> Result<Vec<Scored>, Error> {
        let (mut kept, mut room) = (Vec::new(), JUDGED[0] * questions + JUDGED[1]);
        for scored in shortlist(drafts, questions) {
            if self.models.is_quick() || scored.draft.kind == QuestionKind::Meaning {
                kept.push(scored.clone());
            } else if room > 0 && self.admits(&scored.draft) {
                room -= 1;
                let rating = QuestionJudge::english().rate(self.text.syntax, &scored.draft)?;
                kept.extend(rating.filter(|it| it.faulty <= MOST_FAULTY).map(
                    |Rating { usable, faulty }| Scored {
                        score: scored.score
                            + JUDGE_SHARE
                                * (usable.max(LEAST_USABLE) - faulty - scored.draft.merit),
                        is_detail: usable < LEAST_USABLE,
                        ..scored.clone()
                    },
                ));
            }
        }
        Ok(kept)
    }

    fn score(&self, draft: &Draft) -> f32 {
        let syntax = self.text.syntax;
        let tokens = match draft.kind {
            QuestionKind::Meaning => syntax.sentence_tokens(draft.anchor).collect(),
            _ => draft.shown.iter().copied().chain(draft.answer.clone()).collect::<Vec<_>>(),
        };
        let stems: FxHashSet<_> = syntax.stems(tokens).into_iter().collect();
        // A statement matters as far as the rest of the text takes up its words.
        let weight = |stem: &String| {
            let is_repeated = self.sentences.get(stem).is_some_and(|found| found.len() > 1);
            let is_key = self.key_stems.contains(stem) || self.headings.contains(stem);
            0.15 * f32::from(is_repeated) + 0.2 * f32::from(is_key)
        };
        let centrality = stems.iter().map(weight).sum::<f32>().min(1.0);
        let excess = |count: usize, most: usize| count.saturating_sub(most) as f32;
        let is_bare = matches!(draft.kind, QuestionKind::What | QuestionKind::Where)
            && draft.answer.len() <= 2 + usize::from(draft.kind == QuestionKind::Where)
            && syntax.key(draft.answer.end.saturating_sub(2)) == "the";
        draft.merit + CENTRALITY_WEIGHT * centrality
            - BARE_ANSWER * f32::from(is_bare)
            - 0.02
                * excess(draft.prompt.rsplit('”').next().unwrap_or_default().split(' ').count(), 12)
            - 0.01 * excess(draft.answer.len(), 14)
            - 0.03 * excess(syntax.sentence_tokens(draft.anchor).len(), 28).sqrt()
    }

    /// Takes the best of some drafts, given those already chosen.
    pub fn take_best<'s>(&self, drafts: &mut Vec<&'s Scored>) -> Option<&'s Scored> {
        let (mut kinds, mut paragraphs) = (FxHashMap::default(), FxHashMap::default());
        for chosen in self.recent() {
            *kinds.entry(chosen.kind).or_insert(0.0) += REPEATED_KIND;
            *paragraphs.entry(chosen.paragraph).or_insert(0.0) += REPEATED_PARAGRAPH;
        }
        let values = drafts.iter().map(|it| {
            it.score
                - DETAIL_COST * f32::from(it.is_detail)
                - kinds.get(&it.draft.kind).unwrap_or(&0.0)
                - paragraphs.get(&it.paragraph).unwrap_or(&0.0)
        });
        let (best, _) =
            values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)))?;
        Some(drafts.remove(best))
    }

    /// The questions that a reader will see near the next one.
    fn recent(&self) -> impl Iterator<Item = &Chosen> {
        self.chosen.iter().rev().take(100)
    }

    fn summary(&self, draft: &Draft) -> Chosen {
        let syntax = self.text.syntax;
        let shown = syntax.stems(draft.shown.iter().copied());
        let mut hidden = syntax.stems(draft.answer.clone());
        hidden.retain(|stem| !shown.contains(stem));
        let (sentence, paragraph) = (syntax.sentence(draft.anchor), syntax.paragraph(draft.anchor));
        let mut nouns = draft.answer.clone().filter(|&token| syntax.upos(token) == Upos::Noun);
        let role =
            nouns.next().filter(|_| draft.kind == QuestionKind::Who).map(|it| syntax.stem(it));
        Chosen { kind: draft.kind, is_detail: false, sentence, paragraph, shown, hidden, role }
    }

    /// Whether a sheet of the default length can take a draft. It has few details, or one if it has
    /// nothing else.
    pub fn has_room_for(&self, scored: &Scored) -> bool {
        let details = self.chosen.iter().filter(|it| it.is_detail).count();
        !scored.is_detail
            || self.chosen.is_empty()
            || QUESTIONS_FOR_A_DETAIL * (details + 1) <= self.chosen.len() - details
    }

    /// Whether a draft passes the checks that need no model.
    pub fn admits(&self, draft: &Draft) -> bool {
        let (syntax, new) = (self.text.syntax, self.summary(draft));
        let tells = |shown: &[String], hidden: &[String]| {
            let told = hidden.iter().filter(|stem| shown.contains(stem)).count();
            told > 0 && 2 * told >= hidden.len()
        };
        let clashes = |old: &Chosen| {
            let is_word = old.kind == QuestionKind::Meaning || new.kind == QuestionKind::Meaning;
            let is_reference = |it: &Chosen| it.kind == QuestionKind::Reference;
            (old.sentence == new.sentence && !is_word)
                || old.shown == new.shown
                || [(old, &new), (&new, old)].iter().any(|(who, other)| {
                    who.role.as_ref().is_some_and(|role| other.shown.contains(role))
                })
                || (tells(&old.shown, &new.hidden)
                    && !(is_reference(&new) && old.sentence.abs_diff(new.sentence) > 1))
                || (tells(&new.shown, &old.hidden)
                    && !(is_reference(old) && old.sentence.abs_diff(new.sentence) > 1))
                || tells(&old.hidden, &new.hidden) && tells(&new.hidden, &old.hidden)
        };
        let is_in_heading =
            !new.hidden.is_empty() && new.hidden.iter().all(|stem| self.headings.contains(stem));
        let alike = self.recent().filter(|old| old.kind == new.kind).count();
        let is_too_many = match new.kind {
            QuestionKind::Meaning => alike >= 2.max(self.recent().count() / 3),
            QuestionKind::Reference => alike > self.recent().count() / 5,
            _ => false,
        };
        !is_in_heading
            && !is_too_many
            && !self.recent().any(clashes)
            && !self.has_second_answer(draft, &new)
            && !self.is_the_topic(draft, &new)
            && is_fit_for_children(syntax.tagged.text_of(syntax.sentence_tokens(draft.anchor)))
            && is_fit_for_children(&format!(
                "{} {}",
                draft.prompt,
                syntax.quote(draft.answer.clone())
            ))
    }

    /// Whether another sentence has all the question's words, and so may answer it otherwise.
    fn has_second_answer(&self, draft: &Draft, new: &Chosen) -> bool {
        let syntax = self.text.syntax;
        let is_open_ended = matches!(
            draft.kind,
            QuestionKind::Who
                | QuestionKind::What
                | QuestionKind::Where
                | QuestionKind::When
                | QuestionKind::HowMany
        );
        let has_verb = draft.shown.iter().any(|&token| syntax.upos(token) == Upos::Verb);
        let mut lists: Vec<_> =
            new.shown.iter().filter_map(|stem| self.sentences.get(stem)).collect();
        lists.sort_by_key(|list| list.len());
        let Some((rarest, others)) = lists.split_first().filter(|_| is_open_ended && has_verb)
        else {
            return false;
        };
        // "Where did Pip walk?" is too bare if anyone else, or a pronoun, walks too.
        let verb = self.sentences.get(&syntax.stem(draft.anchor));
        let is_bare = new.shown.len() <= 2 && !syntax.has_lemma(draft.anchor, "live");
        if is_bare && draft.kind == QuestionKind::Where && verb.is_some_and(|found| found.len() > 1)
        {
            return true;
        }
        let own = [new.sentence, syntax.sentence(draft.answer.start)];
        rarest.iter().any(|sentence| {
            !own.contains(sentence)
                && others.iter().all(|list| list.binary_search(sentence).is_ok())
        })
    }

    /// Whether the answer is only the one that the whole text is about.
    fn is_the_topic(&self, draft: &Draft, new: &Chosen) -> bool {
        let total = self.text.syntax.tagged.passage().sentences().len();
        let is_everywhere = |stem: &String| {
            self.sentences
                .get(stem)
                .is_some_and(|found| found.len() >= 3 && 4 * found.len() >= total)
        };
        let head = draft.noun.map(|noun| self.text.syntax.stem(noun));
        draft.kind != QuestionKind::Reference
            && (head.is_some_and(|it| is_everywhere(&it)) && new.hidden.len() <= 2)
    }

    /// Whether the gap model bears out a draft's pronouns, and cannot guess its answer.
    pub fn confirms(&self, draft: &Draft) -> Result<bool, Error> {
        for &pronoun in &draft.pronouns {
            if !self.text.pronouns.is_confirmed(self.models.gaps, pronoun)? {
                return Ok(false);
            }
        }
        let syntax = self.text.syntax;
        let is_one_noun =
            draft.kind != QuestionKind::Reference && syntax.stems(draft.answer.clone()).len() == 1;
        let Some(noun) = draft.noun.filter(|&it| is_one_noun && syntax.upos(it) == Upos::Noun)
        else {
            return Ok(true);
        };
        let sentence = syntax.sentence_tokens(noun);
        let after = format!(" {}", syntax.quote(noun + 1..sentence.end));
        let word = [syntax.key(noun)].into_iter();
        let found = fill(self.models.gaps, &syntax.quote(sentence.start..noun), &after, word, 0)?;
        Ok(found.scores.iter().all(|score| score.exp() <= MOST_GUESSABLE))
    }

    pub fn record(&mut self, scored: &Scored) {
        self.chosen.push(Chosen { is_detail: scored.is_detail, ..self.summary(&scored.draft) });
    }
}

/// The best few drafts of each kind, which bounds the work on a long text.
fn shortlist(drafts: &[Scored], questions: usize) -> Vec<&Scored> {
    let (mut best, mut counts) = (Vec::from_iter(drafts), FxHashMap::default());
    best.sort_by(|a, b| b.score.total_cmp(&a.score));
    best.retain(|it| {
        let count = counts.entry(it.draft.kind).or_insert(0);
        *count += 1;
        *count <= SPARE_DRAFTS + 2 * questions
    });
    best
}
