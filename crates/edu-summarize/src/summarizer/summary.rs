//! Extractive summaries and key phrases.

use std::ops::Range;

use edu_text_core::grammar::Penn;
use edu_text_core::support::serde_struct;
use edu_text_core::{Document, Passage};
use rustc_hash::FxHashSet;

use super::Summarizer;
use super::coverage::in_order_of_need;
use crate::drafts::{Draft, terms};
use crate::error::Error;
use crate::faithful::is_retracted;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::is_content;

/// A sentence repeats the summary if over this share of its content words are in one before it.
const REPEAT: f32 = 0.6;
/// The words of a usual key phrase, and the most.
const PHRASE_WORDS: f32 = 2.5;
const MOST_PHRASE_WORDS: usize = 4;
/// How many of the most salient sentences are parsed for each key phrase that is wanted.
const PARSED_FOR_PHRASE: usize = 10;

/// A sentence of an extractive summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeySentence {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// The mean saliency of its words, from 0 to 1.
    pub saliency: f32,
}

serde_struct!(KeySentence { range: Range { start, end }, saliency });

/// A noun phrase that says what a text is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyPhrase {
    /// Its words: in lower case, but for names.
    pub phrase: String,
    /// The bytes of one of its uses.
    pub range: Range<usize>,
    /// Higher is better.
    pub score: f32,
}

serde_struct!(KeyPhrase { phrase, range: Range { start, end }, score });

impl Summarizer<'_> {
    /// Up to `count` salient sentences from all parts of the prose, in the text's order. A story's
    /// has its ending, and that of advice says what to do. Repeats and sentences that the text
    /// takes back are left out.
    ///
    /// ```
    /// use edu_summarize::Summarizer;
    ///
    /// let text = "Beavers build dams across small rivers. It can take a while. \
    ///             Beavers build their dams across rivers.";
    /// let summary = Summarizer::default().summary(text, 2)?;
    /// assert!(summary.iter().any(|key| &text[key.range.clone()] == "It can take a while."));
    /// # Ok::<(), edu_summarize::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn summary(&self, text: &str, count: usize) -> Result<Vec<KeySentence>, Error> {
        self.summary_in(&Document::new(text)?, count)
    }

    /// [`Self::summary`], for a text that is analysed already.
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn summary_in<'d>(
        &self,
        passage: impl Into<Passage<'d>>,
        count: usize,
    ) -> Result<Vec<KeySentence>, Error> {
        self.check()?;
        let tagged = passage.into().tag();
        let passage = TaggedProse::new(&tagged, tagged.passage());
        let saliency = self.saliency(&passage)?;
        // For each stem, the latest chosen sentences that have it.
        let mut holders = vec![Vec::<usize>::new(); passage.stems.count];
        let mut is_new = |sentence: usize| {
            let content =
                passage.words_in(sentence).filter(|&word| is_content(&passage.words()[word]));
            let mut stems: Vec<usize> = content.map(|word| passage.stems.of_word[word]).collect();
            stems.sort_unstable();
            stems.dedup();
            let mut shared: Vec<_> =
                stems.iter().flat_map(|&stem| holders[stem].iter().rev().take(50)).collect();
            shared.sort_unstable();
            let most = shared.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
            let is_new = !stems.is_empty() && most as f32 <= REPEAT * stems.len() as f32;
            stems.into_iter().filter(|_| is_new).for_each(|stem| holders[stem].push(sentence));
            is_new
        };
        let (ranked, mut chosen) = (saliency.ranked_sentences(&passage), Vec::new());
        let mut is_tried = FxHashSet::default();
        for (wanted, places) in in_order_of_need(&passage, &saliency, &ranked, count) {
            let mut accepts =
                |&it: &usize| is_tried.insert(it) && !is_retracted(&tagged, it) && is_new(it);
            let room = places.min(count - chosen.len());
            chosen.extend(wanted.into_iter().filter(&mut accepts).take(room));
        }
        chosen.sort_unstable();
        let key = |sentence: usize| KeySentence {
            range: tagged.document().sentences()[sentence].range(),
            saliency: saliency.mean(passage.words_in(sentence)),
        };
        Ok(chosen.into_iter().map(key).collect())
    }

    /// Up to `count` key phrases, best first, each with a word that no earlier one has.
    ///
    /// ```
    /// use edu_summarize::Summarizer;
    ///
    /// let text = "Solar panels turn light into power. Solar panels last for years.";
    /// assert_eq!(Summarizer::default().key_phrases(text, 3)?[0].phrase, "solar panels");
    /// # Ok::<(), edu_summarize::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn key_phrases(&self, text: &str, count: usize) -> Result<Vec<KeyPhrase>, Error> {
        self.key_phrases_in(&Document::new(text)?, count)
    }

    /// [`Self::key_phrases`], for a text that is analysed already.
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn key_phrases_in<'d>(
        &self,
        passage: impl Into<Passage<'d>>,
        count: usize,
    ) -> Result<Vec<KeyPhrase>, Error> {
        self.check()?;
        let passage = passage.into();
        if passage.check_language().is_err() {
            return Ok(Vec::new());
        }
        let tagged = passage.tag();
        let passage = TaggedProse::new(&tagged, tagged.passage());
        let saliency = self.saliency(&passage)?;
        let sentences = saliency.by_best_words(&passage);
        let parsed = sentences.into_iter().take(count.saturating_mul(PARSED_FOR_PHRASE));
        let most_words = self.max_words.unwrap_or(MOST_PHRASE_WORDS);
        let mut uses = vec![0_usize; passage.stems.count];
        passage.stems.of_word.iter().for_each(|&stem| uses[stem] += 1);
        // "Ana's elbow", which the text mentions once, owes its score to Ana.
        let is_passing_possession = |term: &Draft| {
            term.words.iter().any(|&word| passage.is_possessive(word))
                && term.words.last().is_some_and(|&last| uses[passage.stems.of_word[last]] == 1)
        };
        let mut phrases: Vec<_> = (parsed.flat_map(|sentence| terms(&passage, sentence)))
            .filter(|term| term.len() <= most_words && !(term.is_doubtful && term.len() > 1))
            .filter(|term| !is_passing_possession(term))
            .map(|term| (term.expected_f1(&passage, &saliency.words, PHRASE_WORDS), term))
            .collect();
        // Of "glacier" and "glaciers", the plural names the topic.
        let is_plural = |term: &Draft| {
            term.words.last().is_some_and(|&it| passage.tags(it).penn() == Penn::Nns)
        };
        phrases.sort_by(|a, b| b.0.total_cmp(&a.0).then(is_plural(&b.1).cmp(&is_plural(&a.1))));
        let mut is_used = vec![false; passage.stems.count];
        let key = |(score, term): (f32, Draft)| {
            let stems = || term.content(&passage).map(|word| passage.stems.of_word[word]);
            let new = stems().filter(|&stem| !is_used[stem]).count();
            if stems().last().is_none_or(|head| is_used[head]) || 2 * new < stems().count() {
                return None;
            }
            let mut rendered = Some(term.render(&passage)).filter(|it| self.is_fit(&it.text))?;
            stems().for_each(|stem| is_used[stem] = true);
            Some(KeyPhrase { phrase: rendered.text, range: rendered.sources.pop()?, score })
        };
        Ok(phrases.into_iter().filter_map(key).take(count).collect())
    }
}
