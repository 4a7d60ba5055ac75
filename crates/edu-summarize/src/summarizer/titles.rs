//! Gives each section a title of its own.

use std::cell::OnceCell;
use std::ops::Range;

use edu_text_core::support::serde_struct;
use edu_text_core::{Document, Passage};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Summarizer;
use crate::drafts::{Draft, Form, Scored};
use crate::error::Error;
use crate::faithful::Rendered;
use crate::prose::Prose;
use crate::sections::{Divider, Part};
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::{is_content, stem};

/// What a title's score loses if all its words are in the last title, and if all are in the text of
/// a neighbouring section, which it might then suit as well.
const REUSED: f32 = 0.2;
const SHARED: f32 = 0.16;
/// What it loses if the text goes on with a *but*, which is then more likely the point.
const CONCEDED: f32 = 0.3;
/// Among other sections, what it loses if it only names a thing, in one content word or in two.
const BARE: [f32; 2] = [0.28, 0.12];

/// Where a title came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TitleKind {
    /// The text's own heading, which the section begins with.
    Heading,
    /// One of its sentences, which may be shortened.
    Sentence,
    /// A phrase made of its words, or a clause such as *How reefs grow*.
    Phrase,
    /// Such as *Section 3*: it has no English noun phrase that is fit and not yet used.
    Number,
}

impl TitleKind {
    fn of(draft: &Draft) -> Self {
        match draft.form {
            Form::Sentence | Form::Command | Form::Line => Self::Sentence,
            _ => Self::Phrase,
        }
    }
}

/// A stretch of the text and its title.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its title, on one line. It is plain text: escape it for a page.
    pub title: String,
    /// Where the title came from.
    pub kind: TitleKind,
    /// The bytes of the text that the title's words came from.
    pub sources: Vec<Range<usize>>,
}

serde_struct!(Section { range: Range { start, end }, title, kind, sources });

/// The titles so far, by their content words.
#[derive(Default)]
struct Used {
    titles: FxHashSet<Vec<String>>,
    last: Vec<String>,
}

impl Used {
    /// Takes a title, unless one with the same stems is taken.
    fn take(&mut self, document: &Document<'_>, sources: &[Range<usize>]) -> bool {
        let within = |bytes: &Range<usize>| &document.words()[document.words_in(bytes.clone())];
        let content = sources.iter().flat_map(within).filter(|word| is_content(word));
        let mut stems: Vec<_> = content.map(|word| stem(document, word)).collect();
        stems.sort();
        let is_new = self.titles.insert(stems.clone());
        if is_new {
            self.last = stems;
        }
        is_new
    }
}

impl Summarizer<'_> {
    /// Cuts a text into sections, in order, and gives each a title. Empty text has none.
    ///
    /// # Errors
    ///
    /// If the text is too long, a setting is out of range, or a model of your own gives an unsound answer.
    pub fn titles(&self, text: &str) -> Result<Vec<Section>, Error> {
        self.titles_in(&Document::new(text)?)
    }

    /// [`Self::titles`], for a document that is analysed already.
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn titles_in<'d>(&self, passage: impl Into<Passage<'d>>) -> Result<Vec<Section>, Error> {
        self.check()?;
        let (min_words, max_words) = self.section_words.clone().into_inner();
        let passage = passage.into();
        let divider = Divider { prose: Prose::of(passage), min_words, max_words };
        let parts = if self.whole { divider.whole() } else { divider.parts() };
        let (document, mut used) = (passage.document(), Used::default());
        let (tagged, bytes) =
            (OnceCell::new(), |sentences: &Range<usize>| passage.part(sentences.clone()).range());
        for heading in parts.iter().filter_map(|part| part.heading.as_ref()) {
            used.take(document, &[bytes(heading)]);
        }
        used.last.clear();

        let mut sections = Vec::with_capacity(parts.len());
        for (nth, Part { sentences, heading }) in parts.iter().enumerate() {
            let own = passage.part(sentences.clone());
            let written = match heading.as_ref().map(bytes) {
                Some(source) => {
                    let words: Vec<_> =
                        document.text()[source.clone()].split_whitespace().collect();
                    let text = words.join(" ").trim_end_matches(" #").into();
                    Some((TitleKind::Heading, Rendered { text, sources: vec![source] }))
                }
                None if own.check_language().is_err() || own.prose_word_count() == 0 => None,
                None => {
                    let beside = [nth.wrapping_sub(1), nth + 1].map(|at| {
                        let part = parts.get(at).map(|it| passage.part(it.sentences.clone()));
                        let words = part.into_iter().flat_map(Passage::words);
                        words.map(|word| word.entry().fingerprint()).collect()
                    });
                    let prose = TaggedProse::new(tagged.get_or_init(|| passage.tag()), own);
                    self.choose_title(&prose, |it| self.take_best(&prose, it, &beside, &mut used))?
                }
            };
            let numbered =
                || Rendered { text: format!("Section {}", nth + 1), sources: Vec::new() };
            let (kind, Rendered { text: title, sources }) =
                written.unwrap_or_else(|| (TitleKind::Number, numbered()));
            sections.push(Section { range: own.paragraph_range(), title, kind, sources });
        }
        Ok(sections)
    }

    /// Up to `count` titles for a text as one section, best first, to offer a choice.
    ///
    /// ```
    /// let text = "Sand dunes move with the wind. Grass can hold sand dunes in place.";
    /// let choices = edu_summarize::Summarizer::default().title_choices(text, 3)?;
    /// assert!(choices.iter().any(|choice| choice.title.contains("dunes")));
    /// # Ok::<(), edu_summarize::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::titles`].
    pub fn title_choices(&self, text: &str, count: usize) -> Result<Vec<Section>, Error> {
        self.check()?;
        let document = Document::new(text)?;
        let (passage, mut choices) = (Passage::from(&document), Vec::<Section>::new());
        if passage.check_language().is_err() || passage.prose_word_count() == 0 {
            return Ok(choices);
        }
        let tagged = passage.tag();
        let prose = TaggedProse::new(&tagged, passage);
        self.choose_title(&prose, |mut scored| {
            scored.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (draft, _) in scored.iter().filter(|(draft, _)| !draft.is_doubtful) {
                let Rendered { text: title, sources } = draft.render_title(&prose);
                let is_new = choices.iter().all(|choice| choice.title != title);
                if choices.len() < count && is_new && self.is_fit(&title) {
                    let (range, kind) = (passage.paragraph_range(), TitleKind::of(draft));
                    choices.push(Section { range, title, kind, sources });
                }
            }
            (choices.len() == count).then_some(())
        })?;
        Ok(choices)
    }

    /// The best candidate that is fit and new. `beside` holds the words of the neighbouring sections.
    fn take_best(
        &self,
        prose: &TaggedProse<'_>,
        mut scored: Vec<Scored>,
        beside: &[FxHashSet<u64>; 2],
        used: &mut Used,
    ) -> Option<(TitleKind, Rendered)> {
        let document = prose.tagged().document();
        let loss = |draft: &Draft| {
            let words = || draft.content(prose).map(|word| &prose.words()[word]);
            let is_shared = beside.iter().any(|other| {
                !other.is_empty() && words().all(|word| other.contains(&word.entry().fingerprint()))
            });
            let is_reused =
                |word: &&_| !used.last.is_empty() && used.last.contains(&stem(document, word));
            let reused = words().filter(is_reused).count() as f32 / words().count().max(1) as f32;
            let is_bare = matches!(draft.form, Form::Noun | Form::Pair | Form::Owned)
                && beside.iter().any(|other| !other.is_empty());
            let bare = BARE.get(words().count().saturating_sub(1)).filter(|_| is_bare);
            CONCEDED * f32::from(draft.is_conceded(prose))
                + REUSED * reused
                + SHARED * f32::from(is_shared)
                + bare.unwrap_or(&0.0) * (1.0 - prose.breadth())
        };
        scored.iter_mut().for_each(|(draft, score)| *score -= loss(draft));
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().find_map(|(draft, _)| {
            let title = draft.render_title(prose);
            (self.is_fit(&title.text) && used.take(document, &title.sources))
                .then_some((TitleKind::of(&draft), title))
        })
    }
}
