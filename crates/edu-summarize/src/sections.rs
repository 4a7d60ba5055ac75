//! Cuts a document into the stretches that get a title.

use std::ops::Range;

use edu_text_core::{Document, Paragraph, ParagraphKind, lookup_key};

use crate::lexicon::Class;
use crate::passage::{Stems, is_content, words_of};

/// The words on each side of a gap that are compared.
const WINDOW: usize = 70;
/// What a gap's cohesion is lowered by at a paragraph's end, and raised by before *This* or *Also*.
const PARAGRAPH: f32 = 0.2;
const LEANING: f32 = 0.1;

/// A run of sentences, of which the first may be a heading.
pub(crate) struct Part {
    pub sentences: Range<usize>,
    pub heading: Option<Range<usize>>,
}

pub(crate) struct Divider<'d> {
    pub document: &'d Document<'d>,
    pub min_words: usize,
    pub max_words: usize,
}

fn is_heading(paragraph: &Paragraph) -> bool {
    paragraph.kind() == ParagraphKind::Heading
}

fn sentences_of(paragraphs: &[Paragraph]) -> Range<usize> {
    let ends = paragraphs.first().zip(paragraphs.last());
    ends.map_or(0..0, |(first, last)| first.sentences().start..last.sentences().end)
}

/// The document's one heading, if it stands at the top and so is the title of the whole.
fn own_title<'d>(document: &'d Document<'_>) -> Option<&'d Paragraph> {
    let (first, rest) = document.paragraphs().split_first()?;
    (is_heading(first) && !rest.iter().any(is_heading)).then_some(first)
}

impl Divider<'_> {
    pub fn whole(&self) -> Vec<Part> {
        let sentences = 0..self.document.sentences().len();
        let heading = own_title(self.document).map(Paragraph::sentences);
        (!sentences.is_empty()).then_some(Part { sentences, heading }).into_iter().collect()
    }

    pub fn parts(&self) -> Vec<Part> {
        let (mut parts, has_own_title) = (Vec::new(), own_title(self.document).is_some());
        for group in self.document.paragraphs().chunk_by(|_, next| !is_heading(next)) {
            let mut heading = is_heading(&group[0]).then(|| group[0].sentences());
            let body = &group[usize::from(heading.is_some())..];
            let mut runs = self.runs(body);
            if let Some(own) = heading.clone() {
                if runs.is_empty() || (has_own_title && runs.len() > 1) {
                    runs.insert(0, own);
                } else if self.length(&sentences_of(body)) <= self.max_words {
                    runs = vec![sentences_of(group)];
                } else {
                    runs[0].start = own.start;
                }
            }
            parts.extend(
                runs.into_iter().map(|sentences| Part { sentences, heading: heading.take() }),
            );
        }
        parts
    }

    fn length(&self, sentences: &Range<usize>) -> usize {
        words_of(self.document, sentences.clone()).len()
    }

    /// Long paragraphs stand alone, and short ones pool or join the neighbour that they are like.
    fn runs(&self, paragraphs: &[Paragraph]) -> Vec<Range<usize>> {
        let text = self.document.text();
        let belong = |a: &Paragraph, b: &Paragraph| {
            b.kind() == ParagraphKind::ListItem || text[a.range()].ends_with(':')
        };
        let blocks: Vec<_> = paragraphs.chunk_by(belong).map(sentences_of).collect();
        let is_short = |block: &Range<usize>| self.length(block) < self.min_words;
        let (mut runs, mut waiting) = (Vec::<Range<usize>>::new(), None);
        let all = sentences_of(paragraphs);
        for pool in blocks.chunk_by(|a, b| is_short(a) && is_short(b)) {
            let run = waiting.take().unwrap_or(pool[0].start)..pool[pool.len() - 1].end;
            let is_last = run.end == all.end;
            match runs.last_mut().filter(|_| is_short(&run)) {
                Some(before)
                    if is_last
                        || self.cohesion(run.start, &all) >= self.cohesion(run.end, &all) =>
                {
                    before.end = run.end
                }
                _ if is_short(&run) && !is_last => waiting = Some(run.start),
                _ => runs.push(run),
            }
        }
        runs.into_iter().flat_map(|run| self.split(run)).collect()
    }

    /// Cuts a long run at the gaps where its words change most.
    fn split(&self, mut rest: Range<usize>) -> Vec<Range<usize>> {
        let (all, mut pieces) = (rest.clone(), Vec::new());
        let least = self.min_words.max(self.max_words / 4);
        while self.length(&rest) > self.max_words {
            let head = |gap: usize| self.length(&(rest.start..gap));
            let gaps = (rest.start + 1..rest.end)
                .skip_while(|&gap| head(gap) < least)
                .take_while(|&gap| self.length(&(gap..rest.end)) >= least)
                .enumerate()
                .take_while(|&(nth, gap)| nth == 0 || head(gap) <= self.max_words);
            let scored = gaps.map(|(_, gap)| (self.cohesion(gap, &all), gap));
            let Some((_, gap)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            pieces.push(rest.start..gap);
            rest.start = gap;
        }
        pieces.push(rest);
        pieces
    }

    /// How alike the text is on the two sides of the gap before a sentence: the cosine of its
    /// stems, weighted by rarity and nearness.
    fn cohesion(&self, gap: usize, within: &Range<usize>) -> f32 {
        let document = self.document;
        let (bounds, middle) =
            (words_of(document, within.clone()), document.sentences()[gap].words().start);
        let start = middle.saturating_sub(WINDOW).max(bounds.start);
        let words = &document.words()[start..bounds.end.min(middle + WINDOW)];
        let mut sides = vec![[0.0_f32; 2]; words.len()];
        for (at, (word, stem)) in words.iter().zip(Stems::new(document, words).of_word).enumerate()
        {
            let nearness = 1.0 - (start + at).abs_diff(middle) as f32 / (1.5 * WINDOW as f32);
            let rarity = (7.0 - word.entry().zipf()).clamp(0.0, 3.0);
            sides[stem][usize::from(start + at >= middle)] +=
                nearness * rarity * f32::from(is_content(word));
        }
        let dot = |a: usize, b: usize| sides.iter().map(|side| side[a] * side[b]).sum::<f32>();
        let cosine = dot(0, 1) / (dot(0, 0) * dot(1, 1)).sqrt().max(1e-6);

        let first = lookup_key(&document.text()[document.words()[middle].range()]);
        let leans = Class::of(&first).intersects(Class::CONNECTIVE | Class::POINTER)
            || matches!(
                &*first,
                "he" | "she"
                    | "it"
                    | "they"
                    | "his"
                    | "her"
                    | "its"
                    | "their"
                    | "that"
                    | "and"
                    | "but"
                    | "so"
            );
        let opens_paragraph =
            document.paragraphs().binary_search_by_key(&gap, |p| p.sentences().start).is_ok();
        cosine + LEANING * f32::from(leans) - PARAGRAPH * f32::from(opens_paragraph)
    }
}
