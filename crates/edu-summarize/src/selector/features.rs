//! What the selector knows of each stem in a passage.

use std::ops::Range;
use std::sync::LazyLock;

use edu_text_core::WordFlags;
use edu_text_core::grammar::{Penn, Upos};

use crate::lexicon::Class;
use crate::tagged_prose::TaggedProse;
use crate::tagged_prose::{Spelling, is_content};

pub(super) const FEATURES: usize = 80;
/// How many features describe one use of a word. They are averaged over a stem's uses.
const OF_USE: usize = 28;
const SMALL_WORDS: [&str; 6] = ["the", "of", "and", "in", "a", "to"];

#[derive(Clone, Default)]
struct Uses {
    count: f32,
    first: usize,
    last: usize,
    first_sentence: usize,
    last_sentence: usize,
    sentences: f32,
    place_in_first: usize,
    /// Uses, of which the later count less.
    early: f32,
    sums: [f32; OF_USE],
    keyness: f32,
    /// The most uses of a pair of words that it is in.
    pairs: f32,
    /// The keyness and earliness of the best content word beside it, and the mean keyness.
    beside: [f32; 3],
}

/// One row for each stem, and the first word that has it.
pub(super) fn rows(passage: &TaggedProse<'_>) -> (Vec<f32>, Vec<usize>) {
    let (words, stems) = (passage.words(), gather(passage));
    let length = words.len() as f32;
    let content = || stems.iter().filter(|uses| is_content(&words[uses.first]));
    let most = |of: fn(&Uses) -> f32| content().map(of).fold(0.1, f32::max);
    let (most_uses, most_key, most_early) =
        (most(|u| u.count), most(|u| u.keyness), most(|u| u.early));
    let genre = genre(passage);

    let mut rows = Vec::with_capacity(stems.len() * FEATURES);
    for (uses, rank) in stems.iter().zip(ranks(&stems)) {
        let (word, text) = (&words[uses.first], passage.text(uses.first));
        let start = rows.len();
        rows.extend([
            ln_of_count(uses.count),
            f32::from(uses.count == 1.0),
            (uses.count / most_uses).min(2.0),
            (uses.count / length * 30.0).min(3.0),
            ln_1p(uses.early),
            (uses.early / most_early).min(2.0),
            uses.first as f32 / length,
            ln_of_count(1.0 + uses.first as f32).min(7.0) / 2.0 - 2.0,
            uses.last as f32 / length,
            f32::from(uses.first_sentence == 0),
            f32::from(uses.first_sentence == 1),
            f32::from(uses.last_sentence + 1 == passage.sentences().len()),
            uses.sentences / passage.sentences().len() as f32,
            (uses.place_in_first as f32 / 20.0).min(2.0),
            uses.keyness / 3.0,
            uses.keyness / most_key,
            ln_of_count(1.0 + rank).min(6.0) / 2.0 - 1.5,
            ln_of_count(1.0 + uses.pairs),
            uses.pairs / uses.count,
            uses.beside[0] / most_key,
            uses.beside[1],
            uses.beside[2] / uses.count / most_key,
            word.entry().zipf() / 2.0 - 2.0,
            word.entry().age_of_acquisition().map_or(0.5, |age| age / 4.0 - 2.0),
            f32::from(word.characters().min(16)) / 4.0 - 1.5,
            f32::from(is_content(word)),
            f32::from(word.entry().is(WordFlags::SPEECH_VERB)),
            f32::from(
                ["ion", "ions", "ism", "ity", "ment", "ogy"].iter().any(|end| text.ends_with(end)),
            ),
            f32::from(text.contains('-')),
        ]);
        let class = passage.class(uses.first);
        rows.extend([Class::TIME, Class::EMPTY].map(|kind| f32::from(class.contains(kind))));
        rows.extend(
            SMALL_WORDS.map(|small| f32::from(passage.spelling(uses.first).is_in_any_case(small))),
        );
        rows.extend(uses.sums.map(|sum| sum / uses.count));
        rows.extend_from_slice(&genre);
        debug_assert_eq!(rows.len(), start + FEATURES);
    }
    (rows, stems.iter().map(|uses| uses.first).collect())
}

/// For each stem, how many have a higher keyness.
fn ranks(stems: &[Uses]) -> Vec<f32> {
    // No keyness is negative, so the bits are in the order of the numbers.
    let key = |(at, uses): (u64, &Uses)| u64::from(!uses.keyness.to_bits()) << 32 | at;
    let mut sorted: Vec<_> =
        (0..).zip(stems).filter(|(_, uses)| uses.keyness > 0.0).map(key).collect();
    sorted.sort_unstable();
    let (mut ranks, mut higher) = (vec![sorted.len() as f32; stems.len()], 0);
    for alike in sorted.chunk_by(|a, b| a >> 32 == b >> 32) {
        alike.iter().for_each(|&key| ranks[key as u32 as usize] = higher as f32);
        higher += alike.len();
    }
    ranks
}

fn gather(passage: &TaggedProse<'_>) -> Vec<Uses> {
    let (words, of_word) = (passage.words(), &passage.stems.of_word);
    let mut stems = vec![Uses::default(); passage.stems.count];
    let mut neighbours = Vec::with_capacity(words.len() / 2);
    for (nth, sentence) in passage.sentences().iter().copied().enumerate() {
        let range = passage.words_in(sentence);
        let is_question = passage.marks_after(range.end - 1).starts_with('?');
        let mut has_had_verb = false;
        for word in range.clone() {
            let uses = &mut stems[of_word[word]];
            if uses.count == 0.0 {
                (uses.first, uses.first_sentence, uses.place_in_first) =
                    (word, nth, word - range.start);
            }
            uses.sentences += f32::from(uses.count == 0.0 || uses.last_sentence != nth);
            (uses.last, uses.last_sentence) = (word, nth);
            uses.count += 1.0;
            uses.early += 30.0 / (30.0 + word as f32);
            let marks = passage.marks_after(word);
            let next = (word + 1 < range.end && marks.is_empty()).then_some(word + 1);
            let place = [word < range.start + 3, !has_had_verb, is_question];
            let facts = use_of(passage, word, next, place);
            uses.sums.iter_mut().zip(facts).for_each(|(sum, fact)| *sum += f32::from(fact));
            has_had_verb |= passage.tags(word).penn().is_finite();

            let skips_of = |next: usize| next + usize::from(passage.spelling(next).is(["of"]));
            if let Some(next) = next.map(skips_of).filter(|&next| next < range.end)
                && is_content(&words[word])
                && is_content(&words[next])
            {
                neighbours.push([of_word[word], of_word[next]]);
            }
        }
    }
    let log_length = (words.len() as f32).ln();
    for uses in stems.iter_mut().filter(|uses| is_content(&words[uses.first])) {
        let zipf = words[uses.first].entry().zipf().max(3.0);
        let log_expected = (zipf - 9.0) * std::f32::consts::LN_10 + log_length;
        uses.keyness = ln_1p(uses.count * (ln_of_count(uses.count) - log_expected).max(0.0));
    }
    neighbours.sort_unstable();
    for alike in neighbours.chunk_by(|a, b| a == b) {
        let ([a, b], count) = (alike[0], alike.len() as f32);
        for (own, other) in [(a, b), (b, a)] {
            let (keyness, early) = (stems[other].keyness, ln_1p(stems[other].early));
            let Uses { pairs, beside, .. } = &mut stems[own];
            *pairs = pairs.max(count);
            *beside = [beside[0].max(keyness), beside[1].max(early), beside[2] + count * keyness];
        }
    }
    stems
}

fn use_of(
    passage: &TaggedProse<'_>,
    word: usize,
    next: Option<usize>,
    place: [bool; 3],
) -> [bool; OF_USE] {
    let (upos, penn) = (passage.tags(word).upos(), passage.tags(word).penn());
    let [before, earlier] = [1, 2].map(|steps| passage.spelling(word.wrapping_sub(steps)));
    let (after, marks) =
        (next.map(|next| passage.spelling(next)).unwrap_or_default(), passage.marks_after(word));
    let next = next.map(|next| passage.tags(next));
    let names = |word: Spelling| word.is(["called", "termed", "term", "known", "named"]);
    [
        upos == Upos::Noun,
        upos == Upos::Propn,
        upos == Upos::Adj,
        upos == Upos::Verb,
        upos == Upos::Adv,
        upos == Upos::Num,
        upos == Upos::Adp,
        matches!(upos, Upos::Pron | Upos::Aux),
        matches!(penn, Penn::Nns | Penn::Nnps),
        penn == Penn::Vbg,
        matches!(penn, Penn::Vbd | Penn::Vbn),
        passage.words()[word].is_name(),
        passage.is_possessive(word),
        next.is_some_and(|next| next.penn().is_finite()),
        next.is_some_and(|next| matches!(next.upos(), Upos::Noun | Upos::Propn)),
        after.is(["is", "are", "refers", "occurs", "means"]),
        after.is(["of"]),
        after.is(["and"]) || before.is(["and"]),
        before.is_in_any_case("the"),
        before.is(["a", "an", "A", "An"]),
        before.is(["of"]) || (earlier.is(["of"]) && before.is(["the"])),
        names(before) || names(earlier),
        marks.starts_with('('),
        marks.contains(['"', '”', ')']),
        marks.starts_with(['.', ':']),
        place[0],
        place[1],
        place[2],
    ]
}

fn share(words: &Range<usize>, holds: impl Fn(usize) -> bool) -> f32 {
    words.clone().filter(|&word| holds(word)).count() as f32 / words.len() as f32
}

fn any(words: &Range<usize>, holds: impl Fn(usize) -> bool) -> f32 {
    f32::from(words.clone().any(holds))
}

fn ln_of_count(count: f32) -> f32 {
    static SMALL: LazyLock<[f32; 1024]> =
        LazyLock::new(|| std::array::from_fn(|n| (n as f32).ln()));
    SMALL.get(count as usize).copied().unwrap_or_else(|| count.ln())
}

/// Several times as fast as the standard `ln_1p`, whose precision near 0 is not needed.
fn ln_1p(x: f32) -> f32 {
    (1.0 + x).ln()
}

/// What kind of text it is: news, a story or an explanation.
fn genre(passage: &TaggedProse<'_>) -> [f32; 15] {
    let (words, lead) = (passage.words(), passage.words_in(passage.sentences()[0]));
    let opening = 0..words.len().min(300);

    let is_tagged = |word: usize, tags: &[Penn]| tags.contains(&passage.tags(word).penn());
    let is_day = |word: usize| {
        let text = passage.text(word);
        text.len() > 5
            && text.ends_with("day")
            && !matches!(text, "everyday" | "holiday" | "birthday")
            && !text.contains('-')
    };
    let is_recent = |word: usize| {
        passage.spelling(word).is(["today", "Today", "week", "weekend", "tonight", "announced"])
    };
    let is_old_year = |word: usize| {
        passage.text(word).get(..4).is_some_and(|year| {
            ("1000".."1990").contains(&year) && year.bytes().all(|b| b.is_ascii_digit())
        })
    };
    let is_reader =
        |word: usize| passage.spelling(word).is(["we", "We", "you", "You", "our", "your"]);
    let is_perfect = |word: usize| {
        passage.spelling(word).is(["has", "have"])
            && word + 1 < words.len()
            && is_tagged(word + 1, &[Penn::Vbn])
    };

    let start = 0..words.len().min(70);
    [
        (words.len() as f32).ln().min(8.0) - 5.0,
        (lead.len() as f32 / 20.0).min(3.0) - 1.0,
        15.0 * share(&opening, |word| is_tagged(word, &[Penn::Vbd])),
        15.0 * share(&opening, |word| is_tagged(word, &[Penn::Vbz, Penn::Vbp])),
        6.0 * share(&opening, |word| words[word].is_name()),
        4.0 * share(&lead, |word| words[word].is_name()),
        (80.0
            * share(&opening, |word| {
                passage.spelling(word).is(["said", "told", "according", "According", "reported"])
            }))
        .min(2.0),
        (50.0 * share(&opening, is_reader)).min(2.0),
        (50.0 * share(&opening, is_old_year)).min(2.0),
        (20.0 * share(&opening, |word| is_tagged(word, &[Penn::Prp]))).min(2.0),
        any(&start, is_day),
        any(&opening, is_day),
        any(&start, is_recent),
        any(&lead, is_perfect),
        any(&lead, |word| is_tagged(word, &[Penn::Vbd])),
    ]
}
