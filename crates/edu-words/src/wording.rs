//! Chooses the shortest and easiest true wording of a sense.

use edu_dictionary::{PartOfSpeech, Sense};
use edu_text_core::support::english::indefinite_article;
use edu_text_core::support::one_line;
use edu_text_core::{English, Language};

use crate::difficulty::{Reader, words_of};
use crate::plain::Plain;

/// What follows these only adds detail.
const ASIDES: [&str; 9] = [
    ", especially ",
    " especially ",
    ", usually ",
    ", often ",
    ", typically ",
    ", such as ",
    ", as ",
    ", e.g.",
    ": ",
];
/// What is left of a definition keeps this many words.
const FEWEST_WORDS: usize = 2;
/// A longer definition is not plain.
const MOST_WORDS: usize = 15;

/// Dictionary formulas, and plain words for them.
const FORMULAS: [(&str, &str); 9] = [
    ("of or relating to or characteristic of ", "to do with "),
    ("of or relating to or involving ", "to do with "),
    ("of or relating to ", "to do with "),
    ("of or pertaining to ", "to do with "),
    ("relating to ", "to do with "),
    ("pertaining to ", "to do with "),
    ("characterized by ", "showing "),
    ("any of various ", "one of several "),
    ("any of numerous ", "one of many "),
];

/// The same, anywhere in a definition.
const PHRASES: [(&str, &str); 7] = [
    (" consisting of ", " made of "),
    (" composed of ", " made of "),
    (" resembling ", " like "),
    (" characterized by ", " with "),
    (" pertaining to ", " to do with "),
    (" a manner", " a way"),
    (" capable of being ", " that can be "),
];

pub(crate) struct Wording {
    pub text: String,
    /// Whether it is short, easier than the word, and does not depend on the word itself.
    pub is_plain: bool,
}

pub(crate) fn wording(sense: Sense<'_>, reader: Reader<'_>) -> Wording {
    if let Some(plain) = Plain::of(sense) {
        return Wording { text: plain.definition.into(), is_plain: true };
    }
    let lemma = sense.lemma();
    let limit = (reader.age_of(&lemma) - 1.0).min(reader.age_or_usual() + 1.0);
    let judged = |text: String| {
        let is_short = text.split(' ').count() <= MOST_WORDS;
        let is_easy = reader.age_of(&text) <= limit;
        Wording { is_plain: is_short && is_easy && !is_circular(&text, &lemma, reader), text }
    };
    let definition = without_brackets(&sense.definition());
    let first = definition.split(';').next().unwrap_or_default();
    let own = match shortened(first, sense.pos()) {
        text if text.is_empty() => sense.definition(),
        text => text,
    };
    let of_synonyms = Plain::of_synonyms(sense).into_iter().map(|it| it.definition.to_owned());
    // A synonym explains only if this is what it mostly means.
    let synonyms =
        sense.synset().senses().into_iter().filter(|it| it.rank() == 0 && it.count() > 0);
    let synonyms = synonyms.map(|it| shortened(&it.lemma(), it.pos()));
    let of_adjective =
        Plain::of_adjective(sense).and_then(|it| it.simpler().find(|it| !it.contains(' ')));
    let of_adjective =
        of_adjective.map(|word| format!("in {} {word} way", indefinite_article(word)));
    let mut wordings = of_adjective
        .into_iter()
        .chain([own.clone()])
        .chain(of_synonyms)
        .chain(synonyms)
        .map(judged);
    wordings.find(|it| it.is_plain).unwrap_or(Wording { text: own, is_plain: false })
}

/// Whether a definition uses the word, or a relative of it that the reader does not know.
fn is_circular(text: &str, lemma: &str, reader: Reader<'_>) -> bool {
    let english = English::embedded();
    let stem = english.stem(lemma);
    words_of(text).any(|word| {
        let shared = word.bytes().zip(lemma.bytes()).take_while(|(a, b)| a == b).count();
        let is_relative = shared >= 5 || english.stem(word) == stem;
        word == lemma || (is_relative && reader.age_of(word) > reader.age_or_usual() - 3.0)
    })
}

fn shortened(clause: &str, pos: PartOfSpeech) -> String {
    let mut text = clause.trim();
    for aside in ASIDES {
        if let Some((before, _)) = text.split_once(aside)
            && before.split(' ').count() >= FEWEST_WORDS
            && !before.ends_with(" and")
            && !before.ends_with(" or")
        {
            text = before;
        }
    }
    let plainer = FORMULAS
        .iter()
        .find_map(|(formula, plain)| Some(format!("{plain}{}", text.strip_prefix(formula)?)));
    let text = plainer.unwrap_or_else(|| text.into());
    let text = PHRASES.iter().fold(text, |text, (phrase, plain)| text.replace(phrase, plain));
    let needs_to = pos == PartOfSpeech::Verb
        && text.starts_with(char::is_lowercase)
        && !text.starts_with("to ");
    if needs_to { format!("to {text}") } else { text }
}

pub(crate) fn without_brackets(text: &str) -> String {
    let mut depth = 0_usize;
    let outside = text.chars().filter(|&c| {
        let was_outside = depth == 0;
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        was_outside && depth == 0
    });
    one_line(&outside.collect::<String>()).replace(" ,", ",")
}
