//! Gap fillers from a masked language model.

mod parts;
mod plan;
mod split_word;
mod window;
mod words;

use std::fmt;
use std::ops::Range;

use edu_lm_runtime::MaskedHead;
use edu_text_core::Document;
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};
use plan::{Frame, Plan};
use window::{Reach, Window};
pub(crate) use words::Words;

use super::{Encoder, JOB_PIECES, stored};
use crate::{Error, Gap, GapModel, Prediction};

/// Gaps that are hidden together share a pass if they lie within this many words.
const SHARED_WORDS: usize = 200;
/// The most gaps that are blank in one pass. With many more, ALBERT gives the same few words for all.
const MOST_MASKS: usize = 18;
/// If there are more than that, this many share a pass, and the rest of its masks are their context.
const SHARED_GAPS: usize = 12;

/// A masked language model: the embedded ALBERT, or a published one. Clones share the weights.
///
/// Its fillers are the words that are one piece, with their spellings in any case added up.
/// Other blanks in the text are masked too. It uses threads as its [`Encoder`] does.
///
/// ```
/// # #[cfg(feature = "english-encoder")] {
/// use edu_lm::{Gap, GapModel, MaskedModel};
/// use edu_text_core::Document;
///
/// let text = "Ana bought a violin last week. She plays the ____ every day.";
/// let found = MaskedModel::english().predict(&Document::new(text)?, &Gap::blanks(text), 3)?;
/// assert_eq!(found[0].fillers[0].word, "violin");
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct MaskedModel {
    encoder: Encoder,
    head: MaskedHead,
    words: Words,
    reach: Reach,
}

impl MaskedModel {
    /// The kinds and versions of the two files that [`Self::from_bytes`] loads.
    pub const FORMATS: [Format; 2] = [stored::LAYERS, stored::PIECES];

    /// The embedded English model: ALBERT Base v2 in 8 bits.
    #[cfg(feature = "english-encoder")]
    pub fn english() -> &'static Self {
        static ENGLISH: std::sync::LazyLock<MaskedModel> = std::sync::LazyLock::new(|| {
            let open = || {
                let layers = ModelFile::open_embedded(edu_lm_albert_layers::MODEL, stored::LAYERS)?;
                let pieces = ModelFile::open_embedded(edu_lm_albert_pieces::MODEL, stored::PIECES)?;
                stored::read(&layers, &pieces)
            };
            let mut model = open().expect("the embedded model is checked by a test");
            model.words.propose_only_english();
            model
        });
        &ENGLISH
    }

    /// Loads the files that `Hub::convert` makes, with the checks of [`ModelFile::open`].
    ///
    /// # Errors
    ///
    /// If a file is damaged or of another kind, or the two do not belong together.
    pub fn from_bytes(
        layers: impl Into<Bytes>,
        pieces: impl Into<Bytes>,
    ) -> Result<Self, ModelError> {
        stored::read(
            &ModelFile::open(layers, stored::LAYERS)?,
            &ModelFile::open(pieces, stored::PIECES)?,
        )
    }

    pub(crate) fn new(encoder: Encoder, head: MaskedHead, words: Words) -> Self {
        Self { encoder, head, words, reach: Reach::Sentences(128) }
    }

    /// The encoder under the head, for token vectors and adapters.
    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    #[cfg(feature = "transformer")]
    pub(crate) fn into_parts(self) -> (Encoder, Words) {
        (self.encoder, self.words)
    }

    /// Sets how much is read: a gap's sentence, and its neighbours while all together have at
    /// most this many words. The default is 128. More is slower and usually more accurate.
    pub fn set_context_words(&mut self, words: usize) {
        self.reach = Reach::Sentences(words.min(self.encoder.max_pieces()));
    }

    /// Reads only this many words on each side of a gap, whatever the sentences.
    pub fn set_words_each_side(&mut self, words: usize) {
        self.reach = Reach::Neighbours(words.min(self.encoder.max_pieces()));
    }

    /// Calls `report` as work goes on, with how many of a call's gaps are done, and their total.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { encoder: self.encoder.with_progress(report), ..self }
    }

    /// Like [`predict`](GapModel::predict), but the model first reads each gap's context as it
    /// stands. So the fillers lean towards the meaning of what is hidden, which is often the first.
    ///
    /// # Errors
    ///
    /// If a gap fails [`Gap::check_all`], or the model fails.
    pub fn substitutes(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        self.predict_each(document, gaps, k, true)
    }

    fn context(&self, document: &Document<'_>, span: Range<usize>) -> Range<usize> {
        self.reach.around(document, span, self.encoder.max_pieces())
    }

    fn predict_each(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
        shows_original: bool,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let tokenizer = &self.encoder.tokenizer;
        let jobs = Vec::from_iter(gaps.chunks(JOB_PIECES.div_ceil(self.reach.words() + 4)));
        self.run(&jobs, k, &|plan, gaps| {
            gaps.iter().try_for_each(|gap| {
                let bytes = self.context(document, gap.range.clone());
                let window =
                    Window::new(tokenizer, document, bytes, std::slice::from_ref(&gap.range))?;
                let sides = window.sides(&gap.range);
                let preface =
                    shows_original.then(|| self.original(document, gap, sides)).transpose()?;
                plan.add_gap(document, gap, Frame { preface: preface.as_deref(), sides })
            })
        })
    }

    /// A gap's context with nothing hidden, cut to under half of what the model reads.
    fn original(
        &self,
        document: &Document<'_>,
        gap: &Gap,
        [before, after]: [&[u32]; 2],
    ) -> Result<Vec<u32>, Error> {
        let most = self.encoder.max_pieces() / 7;
        let own = self.encoder.tokenizer.ids(document, gap.range.clone(), true)?;
        let before = before.iter().skip(before.len().saturating_sub(most));
        Ok(before.chain(own.iter().take(most)).chain(after.iter().take(most)).copied().collect())
    }

    /// Plans and runs each job.
    fn run<T: Sync>(
        &self,
        jobs: &[&[T]],
        k: usize,
        fill: &Fill<'_, T>,
    ) -> Result<Vec<Prediction>, Error> {
        let results = self.encoder.run_jobs(jobs, &|job| {
            let mut plan = Plan::new(self);
            fill(&mut plan, job).map(|()| plan.run(k))
        });
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

/// Adds a job's gaps to a plan.
type Fill<'a, T> = dyn Fn(&mut Plan<'_>, &[T]) -> Result<(), Error> + Sync + 'a;

impl GapModel for MaskedModel {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        self.predict_each(document, gaps, k, false)
    }

    fn scores_cheaply(&self, word: &str) -> bool {
        self.words.id(word).is_some()
    }

    /// Up to 18 gaps within 200 words share one pass, and so do their options of one piece.
    fn predict_together(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let mut order = Vec::from_iter(0..gaps.len());
        order.sort_by_key(|&at| gaps[at].range.start);
        let word = |at: usize| {
            document.words().partition_point(|it| it.range().start < gaps[at].range.start)
        };
        let (mut jobs, mut rest) = (Vec::new(), order.as_slice());
        let are_few = gaps.len() <= MOST_MASKS;
        while let Some(&first) = rest.first() {
            let near = rest.partition_point(|&at| word(at) < word(first) + SHARED_WORDS);
            jobs.extend(rest.split_off(..if are_few { near } else { near.min(SHARED_GAPS) }));
        }
        let hidden = Vec::from_iter(order.iter().map(|&at| gaps[at].range.clone()));
        let found = self.run(&jobs, k, &|plan, job| {
            let start = gaps[job[0]].range.start;
            let end = job.iter().map(|&at| gaps[at].range.end).max().unwrap_or_default();
            // The context stops short of the gaps that would be too many.
            let first = hidden.partition_point(|it| it.start < start);
            let beside = if are_few { MOST_MASKS } else { (MOST_MASKS - job.len()) / 2 };
            let from = first.checked_sub(beside + 1).map_or(0, |at| hidden[at].end.min(start));
            let to =
                hidden.get(first + job.len() + beside).map_or(usize::MAX, |it| it.start.max(end));
            let bytes = self.context(document, start..end);
            let bytes = bytes.start.max(from)..bytes.end.min(to);
            let window = Window::new(&self.encoder.tokenizer, document, bytes, &hidden)?;
            job.iter().map(|&at| &gaps[at]).try_for_each(|gap| {
                plan.add_gap(
                    document,
                    gap,
                    Frame { preface: None, sides: window.sides(&gap.range) },
                )
            })
        })?;
        let mut found = Vec::from_iter(order.into_iter().zip(found));
        found.sort_by_key(|(at, _)| *at);
        Ok(found.into_iter().map(|(_, prediction)| prediction).collect())
    }
}

impl fmt::Debug for MaskedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MaskedModel").field("encoder", &self.encoder).finish_non_exhaustive()
    }
}
