//! The other answers that fit an open gap.

use edu_lm::{Embeddings, Filler, Gap, Prediction};
use edu_text_core::grammar::{Penn, Tagged, Upos, inflect};
use edu_text_core::is_sensitive;
use edu_text_core::support::english::takes_an;
use edu_text_core::support::is_one_of;

use crate::classes::class_of;
use crate::distractors::{Contrasts, Patterns};
use crate::meaning::{Meaning, antonyms, near_synonyms};
use crate::sheet::Sheet;
use crate::words::{is_plain_word, lemmas, share_lemma};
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

const NEGATIVE_PREFIXES: &str = "un in im il ir dis non mis";
const OPPOSITE_FUNCTION_WORDS: &str = "before until / after since, above over on upon up / below under \
    beneath off down, in into inside within / out outside, to toward towards into / from, with / without, \
    for with / against, if when / unless, because since as so / although though but, \
    all every each some many most any a the / no none few neither, more most / less least fewer, \
    always often usually also / never not seldom rarely, can / cannot, \
    everyone everybody someone somebody / nobody, everything something / nothing";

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
    let opposed = Opposed::to(slot);
    let fillers = fillers.filter(|it| !opposed.holds(&it.word));
    if slot.is_function_word() {
        return Ok(fillers.filter(|it| reaches(it, LIKELY)).map(|it| it.word.clone()).collect());
    }
    let (answer, mut words) = (Meaning::of(&slot.word, slot.upos), Vec::new());
    let patterns = Patterns::of(tagged, slot);
    let has_form = |word: &str| {
        models.classes.is(word, slot.penn) && patterns.allow(word) && !share_lemma(word, &slot.word)
    };
    for filler in fillers.filter(|it| reaches(it, LIKELY_SYNONYM) && has_form(&it.word)) {
        let (is_likely, is_related) =
            (reaches(filler, LIKELY), Meaning::of(&filler.word, slot.upos).overlaps(&answer));
        let is_close = models.vectors().similarity(&slot.word, &filler.word)? >= CLOSE;
        // An unrelated verb or adjective that fits is too often the opposite.
        let is_other_thing = is_likely && slot.upos == Upos::Noun && !prediction.scores.is_empty();
        if is_related && (is_close || is_likely) || is_other_thing {
            words.push(filler.word.clone());
        }
    }
    Ok(words)
}

/// The words that contradict an answer: its antonyms and contrasts, and those of its synonyms.
struct Opposed<'s> {
    slot: &'s Slot,
    class: Upos,
    lemmas: Vec<String>,
}

impl<'s> Opposed<'s> {
    fn to(slot: &'s Slot) -> Self {
        let class = class_of(slot.penn).unwrap_or(Upos::Adv);
        let mut lemmas = Self::of(&slot.lemma, class);
        lemmas.extend(near_synonyms(&slot.lemma, class).iter().flat_map(|it| antonyms(it, class)));
        Self { slot, class, lemmas }
    }

    fn of(lemma: &str, class: Upos) -> Vec<String> {
        let contrasts = Contrasts::english().senses(lemma, class).flat_map(|list| list.split(' '));
        let pairs = OPPOSITE_FUNCTION_WORDS.split(", ").filter_map(|pair| pair.split_once(" / "));
        let others =
            pairs.filter(|(first, _)| is_one_of(lemma, first)).flat_map(|it| it.1.split(' '));
        let negated = NEGATIVE_PREFIXES.split(' ').map(|prefix| format!("{prefix}{lemma}"));
        contrasts
            .chain(others)
            .map(String::from)
            .chain(negated)
            .chain(antonyms(lemma, class))
            .collect()
    }

    fn holds(&self, word: &str) -> bool {
        lemmas(word).any(|lemma| {
            self.lemmas.iter().any(|it| *it == lemma)
                || Self::of(&lemma, self.class).contains(&self.slot.lemma)
        })
    }
}
