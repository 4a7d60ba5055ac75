//! Questions on a text. Patterns draft many from the parse, and a few are chosen and checked.

mod ask;
mod attention;
mod choose;
mod clause;
pub(crate) mod judge;
mod meaning;
mod names;
mod nouns;
mod numbers;
mod options;
mod pronouns;
mod question;
mod syntax;
mod wording;

pub use attention::{Attention, Dwell, Fixation, Movement, PassageAttention, Reading};
use edu_lm::{Checked, Gap, GapModel, Prediction};
use edu_text_core::{Document, OutOfRange, Passage, QuestionKind};
pub use question::{Difficulty, Question, quiz};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use self::ask::{Draft, Text};
use self::choose::{Chooser, Scored};
use self::nouns::Nouns;
use self::options::Options;
use self::pronouns::Pronouns;
use self::syntax::Syntax;
use crate::error::{check_passage, passage};
use crate::sheet::as_option;
use crate::{Error, Models};

/// By default there is a question for this many words, within these bounds.
const WORDS_PER_QUESTION: usize = 30;
const USUAL_COUNT: (usize, usize) = (3, 10);

/// Questions on an English text, with the default settings. A text may allow none.
///
/// ```
/// let text = "The kelp forests vanished because sea urchins ate their roots.";
/// let questions = edu_cloze::questions(text)?;
/// assert_eq!(questions[0].question, "Why did the kelp forests vanish?");
/// assert_eq!(questions[0].answer, "because sea urchins ate their roots");
/// # Ok::<(), edu_cloze::Error>(())
/// ```
///
/// # Errors
///
/// If the text is empty, too long or not English.
pub fn questions(text: &str) -> Result<Vec<Question>, Error> {
    Questioner::default().generate(text)
}

/// How questions are answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum QuestionFormat {
    /// With options where they suit, and otherwise in the student's own words.
    #[default]
    Mixed,
    /// Always with options, so there are fewer questions.
    Choice,
    /// Never with options.
    Open,
}

/// Makes questions from a text alone, or steered by how it was read. No question shows another's
/// answer. It gives fewer than it is asked for, rather than poor ones.
///
/// ```
/// use edu_cloze::{QuestionFormat, Questioner, quiz};
///
/// let questioner = Questioner { format: QuestionFormat::Choice, ..Questioner::default() };
/// let questions = questioner.generate("The town built a new bridge in 1932.")?;
/// assert_eq!(questions[0].question, "When did the town build a new bridge?");
/// assert_eq!(quiz(&questions)?.mark(&["in 1932"])?.correct, 1);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Questioner<'m> {
    /// The most questions in all, from 1 to 100. The default is one for each 30 words, from 3 to
    /// 10, and no limit for [`Self::ask`].
    pub count: Option<usize>,
    /// For [`Self::ask`], the most questions on each passage, from 1 to 100. The default is 1.
    pub per_passage: usize,
    /// How they are answered.
    pub format: QuestionFormat,
    /// The reader's school grade, from 0 to 20, which decides whose meaning is worth asking. The
    /// default takes the text's own rarest words.
    pub grade: Option<f32>,
    /// Draws and orders the options.
    pub seed: u64,
    /// The models to ask.
    pub models: Models<'m>,
}

impl Default for Questioner<'_> {
    fn default() -> Self {
        let (format, models) = Default::default();
        Self { count: None, per_passage: 1, format, grade: None, seed: 0, models }
    }
}

/// A part of the text to ask about.
struct Round {
    /// The one paragraph that it is, if it is not the whole text.
    paragraph: Option<usize>,
    count: usize,
    /// The formats to try, in order.
    formats: Vec<QuestionFormat>,
}

impl Questioner<'_> {
    /// Questions on a text, in its order.
    ///
    /// # Errors
    ///
    /// If the text is empty, too long or not English, a setting is out of range, or a model fails.
    pub fn generate(&self, text: &str) -> Result<Vec<Question>, Error> {
        self.generate_in(&passage(text)?)
    }

    /// [`Self::generate`], for text that is analysed already.
    ///
    /// # Errors
    ///
    /// As [`Self::generate`].
    pub fn generate_in<'d>(&self, text: impl Into<Passage<'d>>) -> Result<Vec<Question>, Error> {
        let text = text.into();
        self.run(text, &[self.whole(text)], &|_| true)
    }

    /// [`Self::generate_in`], with evidence only from the document's sentences of these indices.
    ///
    /// # Errors
    ///
    /// As [`Self::generate`].
    pub fn generate_among<'d>(
        &self,
        text: impl Into<Passage<'d>>,
        sentences: &[usize],
    ) -> Result<Vec<Question>, Error> {
        let (text, allowed) = (text.into(), rustc_hash::FxHashSet::from_iter(sentences));
        self.run(text, &[self.whole(text)], &|sentence| allowed.contains(&sentence))
    }

    /// Questions for a reader who gave a text this attention. What was skimmed gets open questions.
    /// What was read closely gets options where it allows them, and what was never looked at gets
    /// no question. A `format` other than the default holds for every passage.
    ///
    /// # Errors
    ///
    /// As [`Self::generate`], and if the attention is of another text.
    pub fn ask<'d>(
        &self,
        text: impl Into<Passage<'d>>,
        attention: &Attention,
    ) -> Result<Vec<Question>, Error> {
        let (text, mut rounds) = (text.into(), Vec::new());
        for (passage, number) in attention.passages.iter().zip(1..) {
            if passage.paragraph >= text.document().paragraphs().len() {
                return Err(Error::BadRecord { number, problem: "lies outside the text" });
            }
            let formats = match (passage.reading, self.format) {
                (Reading::Unread, _) => continue,
                (Reading::Skimmed, QuestionFormat::Mixed) => vec![QuestionFormat::Open],
                (_, QuestionFormat::Mixed) => vec![QuestionFormat::Choice, QuestionFormat::Open],
                (_, format) => vec![format],
            };
            let round =
                Round { paragraph: Some(passage.paragraph), count: self.per_passage, formats };
            rounds.push((passage.reading != Reading::Skimmed, round));
        }
        // What was skimmed has the first claim on `count`.
        rounds.sort_by_key(|(was_read, _)| *was_read);
        self.run(text, &Vec::from_iter(rounds.into_iter().map(|(_, round)| round)), &|_| true)
    }

    fn whole(&self, text: Passage<'_>) -> Round {
        let usual = text.prose_word_count().div_ceil(WORDS_PER_QUESTION);
        let count = self.count.unwrap_or(usual.clamp(USUAL_COUNT.0, USUAL_COUNT.1));
        Round { paragraph: None, count, formats: vec![self.format] }
    }

    fn run(
        &self,
        passage: Passage<'_>,
        rounds: &[Round],
        allows: &dyn Fn(usize) -> bool,
    ) -> Result<Vec<Question>, Error> {
        check_passage(passage)?;
        OutOfRange::check("the number of questions", self.count.unwrap_or(1), 1..=100)?;
        OutOfRange::check("the number of questions on a passage", self.per_passage, 1..=100)?;
        OutOfRange::check("the grade", self.grade.unwrap_or(0.0), 0.0..=20.0)?;
        let tagged = passage.tag();
        let syntax = Syntax::new(&tagged);
        let nouns = Nouns::new(&syntax);
        let pronouns = Pronouns::new(&syntax, &nouns);
        let text = Text::new(&syntax, &nouns, &pronouns);
        let mut chooser = Chooser::new(&text, self.models);

        let is_steered = rounds.iter().any(|round| round.paragraph.is_some());
        let mut drafts = FxHashMap::<_, Vec<_>>::default();
        for scored in chooser.scored(text.drafts(self.grade)) {
            if scored.draft.evidence(&syntax).all(allows) {
                drafts.entry(is_steered.then_some(scored.paragraph)).or_default().push(scored);
            }
        }
        let mut questions = Vec::new();
        for round in rounds {
            let drafts = drafts.remove(&round.paragraph).unwrap_or_default();
            let drafts = chooser.judged(&drafts, round.count)?;
            let wanted = (questions.len() + round.count).min(self.count.unwrap_or(usize::MAX));
            for &format in &round.formats {
                let mut drafts = Vec::from_iter(&drafts);
                while questions.len() < wanted
                    && let Some(scored @ Scored { draft, .. }) = chooser.take_best(&mut drafts)
                {
                    if chooser.admits(draft)
                        && (is_steered || self.count.is_some() || chooser.has_room_for(scored))
                        && let Some(question) = self.finish(&text, draft, format)?
                        && chooser.confirms(draft)?
                    {
                        chooser.record(scored);
                        questions.push(question);
                    }
                }
            }
        }
        questions.sort_by_key(|question| (question.evidence.end, question.source.start));
        Ok(questions)
    }

    /// A draft with its options, unless it needs some and has none.
    fn finish(
        &self,
        text: &Text<'_>,
        draft: &Draft,
        format: QuestionFormat,
    ) -> Result<Option<Question>, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(draft.answer.start as u64);
        let options: Option<Options> = match draft.kind {
            // Too many words would be right for a key to list them.
            QuestionKind::Meaning if format == QuestionFormat::Open => return Ok(None),
            QuestionKind::Meaning => meaning::options(text.syntax, draft.anchor, &mut random),
            QuestionKind::When | QuestionKind::HowMany => {
                options::other_values(text, draft, &mut random)
            }
            QuestionKind::What | QuestionKind::Where if format != QuestionFormat::Choice => None,
            _ => {
                let rivals = options::rivals(text, self.models, draft)?;
                if let Some(link) = text.pronouns.link(draft.anchor) {
                    let all = [&rivals[..], &link.rivals].concat();
                    if !text.pronouns.is_likeliest(self.models.gaps, draft.anchor, &all)? {
                        return Ok(None);
                    }
                }
                options::other_nouns(text, draft, &rivals, &mut random)
            }
        };
        let needs_options = format == QuestionFormat::Choice || draft.kind == QuestionKind::Meaning;
        let options = options.filter(|_| format != QuestionFormat::Open);
        Ok((options.is_some() || !needs_options)
            .then(|| Question::new(text.syntax, draft, options)))
    }
}

/// What a model expects between two pieces of text: its `k` best words, and its scores for some.
fn fill<'w>(
    model: &dyn GapModel,
    before: &str,
    after: &str,
    words: impl Iterator<Item = &'w str>,
    k: usize,
) -> Result<Prediction, Error> {
    let text = format!("{before} ____{after}");
    let words = words.map(as_option);
    let gap = Gap::new(before.len() + 1..text.len() - after.len()).with_options(words);
    Ok(Checked(model).predict(&Document::new(&text)?, &[gap], k)?.pop().unwrap_or_default())
}
