//! How well a context constrains its missing word.

use std::ops::Range;

use edu_lm::{GapModel, Prediction};
use edu_text_core::grammar::{Tagged, Upos};
use edu_text_core::support::{is_one_of, serde_struct};
use edu_text_core::{Document, WordFlags, lookup_key};
use serde::{Deserialize, Serialize};

use crate::sheet::{CLAUSE, Sheet, Snippet};
use crate::words::{association, has_flag, stem};
use crate::{Context, Error, Slot};

/// Neighbours collocate if together they are this many nats likelier than apart.
const LEAST_ASSOCIATION: f32 = 4.0;
/// How many words away a repetition still helps.
const REPETITION_REACH: usize = 30;

/// Why a gap has few possible answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredReason", try_from = "StoredReason")]
#[non_exhaustive]
pub enum Reason {
    /// Examples of it are given: "___ such as oak and ash".
    Hearst {
        /// The bytes of the words that introduce them.
        cue: Range<usize>,
    },
    /// It makes a set phrase with a neighbour: "traffic ___".
    Collocation {
        /// The bytes of the neighbour.
        partner: Range<usize>,
    },
    /// It is used again nearby, in some form.
    Repetition {
        /// The bytes of the other use.
        other: Range<usize>,
    },
    /// The model prefers it to every other word.
    Margin {
        /// The natural log of how much likelier it is than the next.
        nats: f32,
    },
}

/// A [`Reason`] as an object with its `kind`, in a form that needs no self-describing format.
#[derive(Default)]
struct StoredReason {
    kind: String,
    cue: Option<Range<usize>>,
    partner: Option<Range<usize>>,
    other: Option<Range<usize>>,
    nats: Option<f32>,
}

serde_struct!(StoredReason {
    kind,
    #[optional]
    cue,
    #[optional]
    partner,
    #[optional]
    other,
    #[optional]
    nats
});

impl From<Reason> for StoredReason {
    fn from(reason: Reason) -> Self {
        let of = |kind: &str| Self { kind: kind.into(), ..Self::default() };
        match reason {
            Reason::Hearst { cue } => Self { cue: Some(cue), ..of("hearst") },
            Reason::Collocation { partner } => Self { partner: Some(partner), ..of("collocation") },
            Reason::Repetition { other } => Self { other: Some(other), ..of("repetition") },
            Reason::Margin { nats } => Self { nats: Some(nats), ..of("margin") },
        }
    }
}

impl TryFrom<StoredReason> for Reason {
    type Error = &'static str;

    fn try_from(stored: StoredReason) -> Result<Self, Self::Error> {
        let reason = match &*stored.kind {
            "hearst" => stored.cue.map(|cue| Self::Hearst { cue }),
            "collocation" => stored.partner.map(|partner| Self::Collocation { partner }),
            "repetition" => stored.other.map(|other| Self::Repetition { other }),
            "margin" => stored.nats.map(|nats| Self::Margin { nats }),
            _ => None,
        };
        reason.ok_or("a reason needs a known `kind`, and the field of that kind")
    }
}

/// How little room a gap leaves for other answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clarity {
    /// The margin, plus a bonus for each other reason. It ranks gaps, and is not a probability.
    pub score: f32,
    /// The natural log of how much likelier the answer is than its rival. Often negative.
    pub margin: f32,
    /// The likeliest other word.
    pub rival: Option<String>,
    /// What narrows the gap.
    pub reasons: Vec<Reason>,
}

/// The clarity of each slot. Slots that are far apart are hidden together, to share a pass.
///
/// ```
/// use edu_cloze::{Models, Reason, Slot, clarity};
/// use edu_text_core::Document;
///
/// let document = Document::new("We grow trees such as oak and ash.")?;
/// let tagged = document.tag();
/// let found = clarity(&tagged, &[Slot::at(&tagged, 8..13).unwrap()], Models::default().gaps)?;
/// assert_eq!(found[0].reasons[0], Reason::Hearst { cue: 14..21 });
/// # Ok::<(), edu_cloze::Error>(())
/// ```
///
/// # Errors
///
/// If a slot is not of this text, or the model fails.
pub fn clarity(
    tagged: &Tagged<'_>,
    slots: &[Slot],
    model: &dyn GapModel,
) -> Result<Vec<Clarity>, Error> {
    if !slots.iter().all(|slot| slot.is_of(tagged)) {
        return Err(Error::ForeignSlot);
    }
    let mut predictions = Vec::new();
    for (slot, surveyed) in slots.iter().zip(Sheet::new(tagged, model).survey(slots, 2)?) {
        predictions.push(match surveyed.answer {
            Some(_) => surveyed.prediction,
            None => Snippet::new(tagged, slot, CLAUSE)?.read(model, [&*slot.word], 2)?,
        });
    }
    let assess = |(slot, prediction): (&Slot, Prediction)| {
        let (margin, rival) = margin_of(&slot.word, &prediction);
        let cues = [
            (hearst_cue(tagged, slot).map(|cue| Reason::Hearst { cue }), 2.0),
            (collocate(tagged, slot).map(|partner| Reason::Collocation { partner }), 1.0),
            (repetition(tagged.document(), slot).map(|other| Reason::Repetition { other }), 0.5),
            ((margin > 0.0).then_some(Reason::Margin { nats: margin }), 0.0),
        ];
        let bonus: f32 =
            cues.iter().filter(|(reason, _)| reason.is_some()).map(|(_, bonus)| bonus).sum();
        let reasons = cues.into_iter().filter_map(|(reason, _)| reason).collect();
        Clarity { score: margin + bonus, margin, rival: rival.map(String::from), reasons }
    };
    Ok(slots.iter().zip(predictions).map(assess).collect())
}

/// How far the answer, which was the first option, is ahead of the best other filler.
pub(crate) fn margin_of<'p>(answer: &str, prediction: &'p Prediction) -> (f32, Option<&'p str>) {
    let rival = prediction.fillers.iter().find(|filler| filler.word != answer);
    let own = prediction.scores.first().copied().unwrap_or(f32::MIN);
    (
        own - rival.map_or(0.0, |rival| rival.p.max(f32::MIN_POSITIVE).ln()),
        rival.map(|rival| &*rival.word),
    )
}

fn hearst_cue(tagged: &Tagged<'_>, slot: &Slot) -> Option<Range<usize>> {
    let word = |offset| slot.neighbour(tagged, offset);
    let comma = usize::from(word(1) == ",");
    let (next, after) = (word(1 + comma as isize), word(2 + comma as isize));
    let (start, end) = (slot.tokens.start, slot.tokens.end + comma);
    let tokens = match (&*next, &*after) {
        _ if slot.upos != Upos::Noun => return None,
        ("such", "as") => end..end + 2,
        ("including" | "especially", _) => end..end + 1,
        ("as", _) if word(-1) == "such" => start - 1..start,
        _ if word(-1) == "other" && is_one_of(&word(-2), "and or") => start - 2..start,
        _ => return None,
    };
    Some(tagged.bytes_of(tokens))
}

fn collocate(tagged: &Tagged<'_>, slot: &Slot) -> Option<Range<usize>> {
    let (before, after) = (slot.neighbour(tagged, -1), slot.neighbour(tagged, 1));
    let sides = [
        (&before, association(&before, &slot.word), slot.tokens.start.saturating_sub(1)),
        (&after, association(&slot.word, &after), slot.tokens.end),
    ];
    let is_content =
        |word: &str| word.starts_with(char::is_alphabetic) && !has_flag(word, WordFlags::FUNCTION);
    let strong =
        sides.into_iter().filter(|(word, nats, _)| is_content(word) && *nats >= LEAST_ASSOCIATION);
    strong.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(_, _, token)| tagged.bytes_of(token..token + 1))
}

fn repetition(document: &Document<'_>, slot: &Slot) -> Option<Range<usize>> {
    let (words, root) = (document.words(), stem(&slot.word));
    let before = words.get(..slot.words.start)?.iter().rev().take(REPETITION_REACH);
    let after = words.get(slot.words.end..)?.iter().take(REPETITION_REACH);
    let is_same = |range: &Range<usize>| {
        let key = lookup_key(&document.text()[range.clone()]);
        key.bytes().take(2).eq(root.bytes().take(2)) && stem(&key) == root
    };
    before.chain(after).map(|word| word.range()).find(is_same).filter(|_| !slot.is_function_word())
}

/// A sentence for a word, and how well it constrains the word.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedContext {
    /// The sentence.
    pub context: Context,
    /// Its clarity, whose ranges are bytes of the sentence.
    pub clarity: Clarity,
}

serde_struct!(RankedContext {
    context: Context { text, range: Range { start, end } },
    clarity: Clarity { score, margin, rival, reasons }
});

/// Orders sentences by how well each constrains its word, best first.
///
/// ```
/// use edu_cloze::{Context, Models, rank_contexts};
///
/// let sentences = ["We talked about the tea.", "Would you like a cup of tea?"];
/// let contexts = sentences.iter().filter_map(|text| Context::find(text, "tea")).collect();
/// assert_eq!(rank_contexts(contexts, Models::default().gaps)?[0].context.text, sentences[1]);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
///
/// # Errors
///
/// If a context's range holds no word, or the model fails.
pub fn rank_contexts(
    contexts: Vec<Context>,
    model: &dyn GapModel,
) -> Result<Vec<RankedContext>, Error> {
    let mut ranked = Vec::with_capacity(contexts.len());
    for context in contexts {
        let document = Document::new(&context.text)?;
        let tagged = document.tag();
        let slot = Slot::at(&tagged, context.range.clone()).ok_or(Error::NotAWord)?;
        let found = clarity(&tagged, &[slot], model)?.pop();
        ranked.extend(found.map(|clarity| RankedContext { context, clarity }));
    }
    ranked.sort_by(|a, b| b.clarity.score.total_cmp(&a.clarity.score));
    Ok(ranked)
}
