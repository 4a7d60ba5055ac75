//! Lists a section's candidate titles with their scores.

use super::Summarizer;
use crate::drafts::{Draft, Drafter, Form, Guide, Register, Scored, TITLE_WORDS};
use crate::error::Error;
use crate::style::Style;
use crate::tagged_prose::TaggedProse;

/// What a sentence gains when that style is asked for, which is more than any two scores differ.
const ASKED_FOR: f32 = 10.0;
/// Puts an expected F1 on the scale of the ranker's ratings.
const RATING_OF_F1: f32 = 2.0;
/// Without the encoder, this many sentences are parsed at a time, and this many in all.
const PARSED_TOGETHER: usize = 2;
const MOST_PARSED: usize = 40;
/// How many of a section's most salient sentences may be shortened for its title.
const SENTENCES_TRIED: usize = 4;
/// A sentence with under this share of the best one's saliency is beside the point.
const LEAST_SALIENCY: f32 = 0.5;
/// The words of a usual title, to a selector that learned from textbooks' headings and headlines.
const HEADING_WORDS: f32 = 3.5;
const HEADLINE_WORDS: f32 = 7.0;

impl Summarizer<'_> {
    /// Gives `choose` one list of candidates after another, until it takes something.
    pub(super) fn choose_title<T>(
        &self,
        prose: &TaggedProse<'_>,
        mut choose: impl FnMut(Vec<Scored>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let drafter = Drafter {
            shortener: self.shortener().filter(|_| self.style != Style::Phrase),
            max_words: self.max_words.unwrap_or(TITLE_WORDS),
        };
        if let Some(mut scored) = self.selector.scored_titles(prose, &drafter).transpose()? {
            for (draft, score) in &mut scored {
                *score += ASKED_FOR
                    * f32::from(self.style == Style::Sentence && draft.form == Form::Sentence);
            }
            return Ok(choose(scored));
        }

        let saliency = self.saliency(prose)?;
        if self.style == Style::Sentence || self.style == Style::Auto && saliency.suits_sentence {
            let ranked = saliency.ranked_sentences(prose);
            let least = ranked.first().map_or(0.0, |&(_, best)| LEAST_SALIENCY * best);
            for (sentence, _) in ranked.into_iter().take(SENTENCES_TRIED).filter(|it| it.1 >= least)
            {
                let (saliency, register) = (&saliency.words, Register::Plain);
                let guide = Guide { saliency, register, is_judged: false };
                let found = drafter.drafts(prose, &[sentence], Some(guide))?;
                let short = found.into_iter().filter(|draft| draft.form == Form::Sentence);
                if let Some(chosen) = choose(short.map(|draft| (draft, 1.0)).collect()) {
                    return Ok(Some(chosen));
                }
            }
        }
        let usual = if saliency.suits_sentence { HEADLINE_WORDS } else { HEADING_WORDS };
        let scored = |draft: Draft| {
            let score = draft.expected_f1(prose, &saliency.words, usual) + worth(prose, &draft);
            (draft, RATING_OF_F1 * score)
        };
        let (ranked, mut doubtful) = (saliency.by_best_words(prose), Vec::new());
        for sentences in ranked[..ranked.len().min(MOST_PARSED)].chunks(PARSED_TOGETHER) {
            let found = drafter.drafts(prose, sentences, None)?.into_iter();
            let mut sound: Vec<_> =
                found.filter(|it| it.form != Form::Command).map(scored).collect();
            doubtful.extend(sound.extract_if(.., |(draft, _)| draft.is_doubtful));
            if let Some(chosen) = choose(sound) {
                return Ok(Some(chosen));
            }
        }
        Ok(choose(doubtful))
    }
}

/// What a reader values in a title that its overlap with another title does not show.
fn worth(prose: &TaggedProse<'_>, draft: &Draft) -> f32 {
    let says_little = match (draft.content(prose).count(), draft.form) {
        (0 | 1, _) => 0.09,
        (2, Form::Noun) => 0.02,
        _ => 0.0,
    };
    let of_form = match draft.form {
        Form::Pair => -0.035,
        Form::Placed => -0.025,
        Form::Explanation => 0.03,
        _ => 0.0,
    };
    of_form - says_little * (1.0 - prose.breadth()) - f32::from(draft.is_doubtful) / 4.0
}
