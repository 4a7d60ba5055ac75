//! The other answers that fit an open gap.

use edu_lm::{Filler, Gap, Prediction};
use edu_text_core::grammar::{Penn, Tagged, inflect};
use edu_text_core::is_sensitive;
use edu_text_core::support::is_one_of;

use crate::classes::class_of;
use crate::meaning::{Meaning, antonyms};
use crate::sheet::Sheet;
use crate::words::{is_plain_word, lemmas, takes_an};
use crate::{Error, Format, Models, Slot, spelling};

const FILLERS: usize = 40;
const MOST_ALTERNATIVES: usize = 6;
/// Any word fits if it is this likely, and at least this share as likely as the answer.
const LIKELY: (f32, f32) = (0.05, 0.15);
/// The same for a word of the answer's meaning.
const LIKELY_SYNONYM: (f32, f32) = (0.002, 0.005);
/// The same for another tense of a verb that is given as a clue.
const LIKELY_TENSE: (f32, f32) = (0.1, 0.5);
/// Words whose vectors are this close, and that the dictionary relates, mean much the same.
const CLOSE: f32 = 0.45;

/// For each slot, what else a key should accept, with all the slots blank.
pub(crate) fn alternatives(
    tagged: &Tagged<'_>,
    slots: &[&Slot],
    format: Format,
    models: Models<'_>,
) -> Result<Vec<Vec<String>>, Error> {
    let sheet = Sheet::new(tagged, models.gaps);
    let gap = |slot: &&Slot| {
        Gap::new(slot.range.clone()).with_options(sheet.is_cheap(&slot.word).then_some(&slot.word))
    };
    let predictions = sheet.read(slots.iter().map(gap).collect(), FILLERS)?;
    let mut found = Vec::new();
    for (slot, prediction) in slots.iter().zip(predictions) {
        let mut words = fitting(tagged, slot, &prediction, format, models)?;
        words.retain(|word| match format {
            Format::FirstLetter => word.chars().next() == slot.word.chars().next(),
            Format::WordBank => slots.iter().any(|other| other.word == *word),
            _ => true,
        });
        words.truncate(MOST_ALTERNATIVES);
        let spellings =
            [&slot.word].into_iter().chain(&words).flat_map(|it| spelling::variants(it));
        let spellings =
            Vec::from_iter(spellings.filter(|it| *it != slot.word && !words.contains(it)));
        found.push([spellings, words].concat());
    }
    Ok(found)
}

fn fitting(
    tagged: &Tagged<'_>,
    slot: &Slot,
    prediction: &Prediction,
    format: Format,
    models: Models<'_>,
) -> Result<Vec<String>, Error> {
    if !slot.is_one_word() {
        return Ok(Vec::new());
    }
    // A rare answer that the model cannot spell is taken to be as likely as its best filler.
    let best = prediction.fillers.first().map_or(1.0, |filler| filler.p);
    let own = prediction.scores.first().map_or(best, |score| score.exp());
    let reaches = |filler: &Filler, (least, share): (f32, f32)| filler.p >= least.max(share * own);
    let [before, after] = [-1, 1].map(|offset| slot.neighbour(tagged, offset));
    let agrees = |word: &str| {
        (!is_one_of(&before, "a an") || (before == "an") == takes_an(word))
            && (!is_one_of(word, "a an") || (word == "an") == takes_an(&after))
    };
    let fillers = prediction.fillers.iter().filter(|Filler { word, .. }| {
        *word != slot.word && is_plain_word(word) && agrees(word) && !is_sensitive(word)
    });
    if format == Format::BaseForm {
        let forms = [Penn::Vb, Penn::Vbz, Penn::Vbd, Penn::Vbg, Penn::Vbn]
            .map(|it| inflect(&slot.lemma, it));
        let is_form = |word: &String| {
            forms.iter().flatten().any(|form| form == word)
                || (slot.lemma == "be" && is_one_of(word, "am are were"))
        };
        let tenses = fillers.filter(|it| is_form(&it.word) && reaches(it, LIKELY_TENSE));
        return Ok(tenses.map(|it| it.word.clone()).collect());
    }
    if slot.is_function_word() {
        return Ok(fillers.filter(|it| reaches(it, LIKELY)).map(|it| it.word.clone()).collect());
    }
    let answer = Meaning::of(&slot.word, slot.upos);
    let (opposites, mut words) = (antonyms(&slot.word, slot.upos), Vec::new());
    for filler in fillers.filter(|it| reaches(it, LIKELY_SYNONYM)) {
        let meaning = Meaning::of(&filler.word, slot.upos);
        let is_close = models.embeddings.similarity(&slot.word, &filler.word)? >= CLOSE;
        let is_of_class =
            models.classes.forms(&filler.word).any(|it| class_of(it) == class_of(slot.penn));
        let is_synonym =
            models.classes.is(&filler.word, slot.penn) && is_close && meaning.overlaps(&answer);
        let is_opposite = lemmas(&filler.word).any(|lemma| opposites.iter().any(|it| *it == lemma));
        if !is_opposite && (is_synonym || (is_of_class && reaches(filler, LIKELY))) {
            words.push(filler.word.clone());
        }
    }
    Ok(words)
}
