//! Measures what each sentence of a response adds to the text.

use super::{Alignment, EARLIER_SYNONYM, IDEA};
use crate::screen::Clause;
use crate::words::{dot, ramp};
use crate::{Evidence, Link, Strategy};

pub(super) const COMMENTING: usize = 17;

/// The topicality of one word, from that of an unrelated word to that of a relevant one.
const RELEVANT_WORD: [f32; 2] = [-0.05, 0.15];
/// The same for all of a sentence's new words together.
const RELEVANT: [f32; 2] = [0.0, 0.15];
/// The cosines over which a word may be another way to put one of the current sentence.
const REWORDING: [f32; 2] = [0.12, 0.35];
/// So many words beside a sentence, as in "Oh. It melts", leave it the only remark.
const INTERJECTION: usize = 1;
/// Cosines are multiplied by this, so that all the measures are of about one size.
const COSINE: f32 = 4.0;

/// A sentence of a response that has words with no source.
pub(crate) struct Comment {
    pub measures: [f32; COMMENTING],
    /// Those words.
    pub evidence: Vec<Evidence>,
}

impl Alignment<'_> {
    /// `main_idea` is the weight of a whole paraphrase.
    pub(super) fn comments(&self, main_idea: f32) -> Vec<Comment> {
        self.response.clauses.iter().filter_map(|clause| self.comment(clause, main_idea)).collect()
    }

    fn comment(&self, clause: &Clause, main_idea: f32) -> Option<Comment> {
        let (text, content) = (self.text, &self.response.content);
        let [start, end] = [clause.tokens.start, clause.tokens.end]
            .map(|at| content.partition_point(|&it| it < at));
        let (mut new, mut evidence, mut nearest) = (Vec::new(), Vec::new(), 0.0_f32);
        let [mut sourced, mut restated, mut relevant, mut nearness, mut rewording, mut further] =
            [0.0; 6];
        for (index, word) in self.words.iter().enumerate().take(end).skip(start) {
            if let Some((term, credit)) = word.source {
                // Among a long text's words, one that is only alike turns up by chance.
                let is_sure =
                    self.is_current(term) || text.terms[term].stem == self.terms[index].stem;
                sourced += f32::from(is_sure) * credit * text.terms[term].weight;
                restated += f32::from(self.is_current(term)) * credit * self.part(term);
                continue;
            }
            // A word that is all but one that was read is not new.
            let weight = self.terms[index].weight * (1.0 - ramp(word.familiarity, EARLIER_SYNONYM));
            if weight > 0.0 {
                new.push((index, weight));
                let [to_text, to_current] =
                    [&text.topic, self.current].map(|it| dot(self.terms.vector(index), it));
                relevant += weight * ramp(f32::midpoint(to_text, to_current), RELEVANT_WORD);
                nearest = nearest.max(self.terms[index].weight * to_current);
                nearness += weight * word.nearness;
                rewording += weight * word.rewording;
                further += weight * (1.0 - ramp(word.rewording, REWORDING));
                let range = self.response.tokens[content[index]].range.clone();
                evidence.push(Evidence {
                    range,
                    strategy: Strategy::Elaboration,
                    link: Link::New,
                    source: None,
                });
            }
        }
        if new.is_empty() {
            return None;
        }
        let weight: f32 = new.iter().map(|(_, weight)| weight).sum();
        let direction = self.terms.direction(new);
        // Many words that are barely relevant must not add up to an idea.
        let amount = (weight / IDEA).min(1.5);
        let all: f32 = self.terms[start..end].iter().map(|term| term.weight).sum();
        let (anchor, covered) = (sourced.min(1.0), (restated / main_idea).min(1.0));
        let [to_text, to_current] = [&text.topic, self.current].map(|it| dot(&direction, it));
        // A cue counts for less before words that have nothing to do with the text.
        let cue =
            f32::midpoint(1.0, ramp(f32::midpoint(to_text, to_current), RELEVANT).max(anchor));
        // A reader's one remark is seldom on another subject, and an added one must show that it is not.
        let alone = f32::from(clause.tokens.len() + INTERJECTION >= self.response.tokens.len());
        let measures = [
            amount,
            amount * relevant / weight,
            weight / all,
            COSINE * to_text,
            COSINE * to_current,
            COSINE * nearest,
            COSINE * nearness / weight,
            COSINE * rewording / weight,
            anchor,
            anchor * (further / IDEA).min(1.5),
            covered,
            // New words that point at the sentence, beside some of its own, only reword it.
            COSINE * to_current.max(0.0) * (2.0 * covered).min(1.0),
            cue * f32::from(clause.compares),
            cue * f32::from(clause.supposes),
            cue * f32::from(clause.predicts),
            alone,
            alone * amount,
        ];
        Some(Comment { measures, evidence })
    }
}
