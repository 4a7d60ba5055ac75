//! Spreads a summary over its text.

use std::cmp::Reverse;

use edu_text_core::grammar::{Penn, Upos};
use edu_text_core::support::english::Pronoun;
use edu_text_core::support::is_one_of;

use crate::lexicon::Class;
use crate::selector::Saliency;
use crate::tagged_prose::TaggedProse;

/// A text is a story if this share of its verbs with a tense are in the past.
const PAST: f32 = 0.6;
/// It is a story and not news if its sentences have fewer words than this, on average.
const NEWS_SENTENCE: usize = 15;
/// A story's ending is this share of its sentences, and at least two.
const ENDING: f32 = 0.2;
/// A text gives advice if this share of its sentences say what to do.
const ADVICE: f32 = 0.1;
/// The saliency multiplier for a sentence that depends on others, or is a character's speech.
const LEANING: f32 = 0.5;
/// The saliency multipliers for a story's sentences that bring a turn or name a character.
const TURN: f32 = 1.5;
const CHARACTER: f32 = 1.3;
/// A first sentence of fewer words than this is only a greeting or a sound.
const FEWEST_OPENING: usize = 6;
/// A story's sentence gains with its length up to this many words, as short ones only add colour.
const FULL_SENTENCE: usize = 22;

/// Lists of sentences, each best first and with how many to take from it: one from each of `count`
/// stretches of the text, and then any. News is told best first, so it has no stretches.
pub(super) fn in_order_of_need(
    prose: &TaggedProse<'_>,
    saliency: &Saliency,
    ranked: &[(usize, f32)],
    count: usize,
) -> Vec<(Vec<usize>, usize)> {
    let is_brisk = prose.words().len() < NEWS_SENTENCE * prose.sentences().len();
    let is_story = is_story(prose) && (is_brisk || !saliency.suits_sentence);
    let (mut ranked, is_news) = (ranked.to_vec(), saliency.suits_sentence && !is_story);
    for (sentence, score) in &mut ranked {
        *score *= if leans(prose, *sentence) { LEANING } else { 1.0 };
        *score = if is_story { score.sqrt() * weight_in_story(prose, *sentence) } else { *score };
    }
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (all, mut lists) = (Vec::from_iter(ranked.iter().map(|it| it.0)), Vec::new());
    let mut is_kept_for_advice = false;
    if (2..all.len()).contains(&count) && !is_news {
        let stretch_of = |it: usize| prose.words_in(it).start * count / prose.words().len().max(1);
        lists = vec![Vec::new(); count];
        all.iter().for_each(|&it| lists[stretch_of(it).min(count - 1)].push(it));

        let advice =
            Vec::from_iter(prose.sentences().iter().copied().filter(|&it| is_advice(prose, it)));
        if is_story {
            let length = ((ENDING * all.len() as f32) as usize).max(2);
            let start = prose.sentences()[all.len() - length];
            lists[count - 1].sort_by_key(|&it| it < start);
        } else if advice.len() as f32 >= ADVICE * all.len() as f32 {
            // The first stretch says what the trouble is, unless the most urgent advice is in it.
            let urgency = |it: usize| Reverse(urgency(prose, it));
            let most_urgent = advice.iter().rev().min_by_key(|&&it| urgency(it));
            is_kept_for_advice = most_urgent.is_some_and(|&it| stretch_of(it) == 0);
            for list in lists.iter_mut().skip(usize::from(!is_kept_for_advice)) {
                list.sort_by_cached_key(|&it| urgency(it));
            }
        }
    }
    // The first sentence says what happened, or sets the scene.
    let first = prose
        .sentences()
        .first()
        .filter(|&&it| !leans(prose, it) && prose.words_in(it).len() >= FEWEST_OPENING);
    match (first, lists.first_mut()) {
        (Some(&first), Some(list)) if !is_kept_for_advice => list.insert(0, first),
        (Some(&first), None) if is_news => lists.push(vec![first]),
        _ => {}
    }
    lists.into_iter().map(|list| (list, 1)).chain([(all, count)]).collect()
}

fn weight_in_story(prose: &TaggedProse<'_>, sentence: usize) -> f32 {
    let words = prose.words_in(sentence);
    let turns = words.clone().take(6).any(|word| {
        let is_occasion = prose.spelling(word).is(["One", "one"])
            && prose.class((word + 1).min(words.end - 1)).intersects(Class::TIME | Class::SPAN);
        let cues =
            "but suddenly until finally last found discovered realised realized decided turned";
        is_occasion || is_one_of(&prose.text(word).to_lowercase(), cues)
    });
    let has_name = words.clone().any(|word| prose.tags(word).upos() == Upos::Propn);
    let factors = [(turns, TURN), (has_name, CHARACTER), (is_speech(prose, sentence), LEANING)];
    let fullness = words.len().min(FULL_SENTENCE) as f32 / FULL_SENTENCE as f32;
    factors.iter().filter(|it| it.0).fold(fullness.sqrt(), |weight, it| weight * it.1)
}

fn is_story(prose: &TaggedProse<'_>) -> bool {
    let tags = || (0..prose.words().len()).map(|word| prose.tags(word).penn());
    let past = tags().filter(|&tag| tag == Penn::Vbd).count();
    past as f32 > PAST * tags().filter(|tag| tag.is_finite()).count() as f32
}

/// Whether a sentence tells the reader what to do, at its start or after a comma.
fn is_advice(prose: &TaggedProse<'_>, sentence: usize) -> bool {
    let words = prose.words_in(sentence);
    let is = |word: usize, list: &[&str]| {
        list.iter().any(|it| prose.text(word).eq_ignore_ascii_case(it))
    };
    let is_command = |word: usize| {
        let opens = word == words.start
            || prose.marks_after(word - 1) == "," && is(words.start, &["if", "to", "when", "for"]);
        opens
            && (matches!(prose.tags(word).penn(), Penn::Vb | Penn::Vbp)
                || is(
                    word,
                    &[
                        "do", "don't", "don’t", "never", "always", "please", "call", "phone",
                        "ring", "contact",
                    ],
                ))
    };
    let is_duty = |word: usize| is(word, &["you"]) && is(word + 1, &["should", "must", "need"]);
    !is_speech(prose, sentence)
        && !words.is_empty()
        && !prose.marks_after(words.end - 1).starts_with('?')
        && words.clone().any(|word| is_command(word) || is_duty(word))
}

/// From 0 for a sentence that gives no advice, through a later step, a first step and what to do
/// if something happens, to 5 for when to call an ambulance.
fn urgency(prose: &TaggedProse<'_>, sentence: usize) -> u8 {
    let (words, document) = (prose.words_in(sentence), prose.tagged().document());
    let is_in = |word: usize, list: &str| is_one_of(&prose.text(word).to_lowercase(), list);
    let has = |list: &str| words.clone().any(|word| is_in(word, list));
    if !is_advice(prose, sentence) {
        return 0;
    }
    let is_first_step = document.paragraph_of(sentence)
        != document.paragraph_of(sentence.saturating_sub(1))
        || !is_advice(prose, sentence - usize::from(sentence > prose.sentences()[0]));
    let calls = has("call phone ring dial seek see contact get go")
        && has("if unless immediately once straight urgently");
    match () {
        _ if calls && has("999 911 112 ambulance emergency") => 5,
        _ if calls && has("111 doctor gp hospital medical help police vet") => 4,
        _ if is_in(words.start, "if") && is_first_step => 3,
        _ if is_first_step && !leans(prose, sentence) => 2,
        _ => 1,
    }
}

fn is_speech(prose: &TaggedProse<'_>, sentence: usize) -> bool {
    let document = prose.tagged().document();
    let (text, marks) =
        (&document.text()[document.sentences()[sentence].range()], ['"', '“', '”', '‘']);
    text.starts_with(marks)
        || text.ends_with(marks)
        || text.contains(",\" ")
        || text.contains(",” ")
}

/// Whether a sentence is speech, or has a pronoun that no noun of its own could explain.
fn leans(prose: &TaggedProse<'_>, sentence: usize) -> bool {
    let words = prose.words_in(sentence);
    let is_noun = |word: usize| matches!(prose.tags(word).upos(), Upos::Noun | Upos::Propn);
    let mut opening = words
        .clone()
        .take_while(|&word| !is_noun(word) || prose.class(word).intersects(Class::TIME));
    let points = |word: usize| {
        let pronoun = Pronoun::of(&prose.text(word).to_lowercase());
        let is_dummy = word == words.start
            && prose.spelling(word).is(["It"])
            && sentence == prose.sentences()[0];
        pronoun.is_some_and(Pronoun::is_third_person) && !is_dummy
            || word == words.start && prose.spelling(word).is(["This", "These", "Such", "That"])
    };
    opening.any(points) || is_speech(prose, sentence)
}
