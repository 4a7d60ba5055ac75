//! What kind of thing a noun names.

use std::cell::RefCell;

use edu_dictionary::{Dictionary, PartOfSpeech, Sense};
use edu_text_core::support::english::{FEMALE, MALE};
use edu_text_core::support::is_one_of;
use rustc_hash::FxHashMap;

use super::names::Names;
use super::syntax::Syntax;

pub(super) const MONTHS: &str =
    "january february march april may june july august september october november december";
pub(super) const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const PEOPLE: &str = "people family police team crew staff mum mom dad gran";
/// The dictionary's names for the kinds of thing that one can be in or at.
const PLACES: [&str; 8] = [
    "structure",
    "facility",
    "way",
    "body of water",
    "geological formation",
    "vegetation",
    "establishment",
    "educational institution",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Person,
    Animal,
    Place,
    Time,
    /// Anything else that can be touched.
    Thing,
    /// A body of people or things, which is neither *who* nor *what*.
    Group,
    Abstract,
    /// A name that could be anyone's or anything's.
    Unknown,
}

impl Class {
    pub fn is_animate(self) -> bool {
        matches!(self, Self::Person | Self::Animal)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gender {
    Male,
    Female,
}

/// Classes nouns, and remembers each answer.
pub(super) struct Nouns<'t> {
    syntax: &'t Syntax<'t>,
    names: Names<'t>,
    known: RefCell<FxHashMap<usize, Class>>,
}

impl<'t> Nouns<'t> {
    pub fn new(syntax: &'t Syntax<'t>) -> Self {
        Self { syntax, names: Names::new(syntax), known: RefCell::default() }
    }

    pub fn class(&self, noun: usize) -> Class {
        let syntax = self.syntax;
        let find = || match syntax.is_noun(noun) {
            false => Class::Unknown,
            _ if syntax.is(noun, MONTHS) || syntax.is(noun, WEEKDAYS) => Class::Time,
            _ if syntax.is_name(noun) => self.names.class(noun),
            _ => common_class(&syntax.lemma(noun).to_lowercase()),
        };
        *self.known.borrow_mut().entry(noun).or_insert_with(find)
    }

    /// Whether it is the name of one person.
    pub fn is_person_name(&self, noun: usize) -> bool {
        self.syntax.is_name(noun) && self.class(noun) == Class::Person
    }

    /// The gender that a noun has, or that the text gives a name.
    pub fn gender(&self, noun: usize) -> Option<Gender> {
        match self.syntax.is_name(noun) {
            true => self.names.gender(noun),
            false => common_gender(self.syntax.key(noun)),
        }
    }
}

/// The gender of a title, or of a noun that has one.
pub(super) fn common_gender(word: &str) -> Option<Gender> {
    let lists = [(MALE, Gender::Male), (FEMALE, Gender::Female)];
    lists.into_iter().find(|(list, _)| is_one_of(word, list)).map(|(_, gender)| gender)
}

/// The class that most uses of a common noun have.
pub(super) fn common_class(lemma: &str) -> Class {
    if is_one_of(lemma, PEOPLE) {
        return Class::Person;
    }
    // The dictionary counts more factories than daisies.
    if lemma == "plant" {
        return Class::Thing;
    }
    let mut weights = Vec::<(Class, f32)>::new();
    for sense in Dictionary::english().senses(lemma, Some(PartOfSpeech::Noun)).into_iter().take(4) {
        let class = sense_class(sense);
        // The first sense of "tiger" is a fierce person, and that of "builder" a detergent.
        let is_likelier =
            class == Class::Animal || (class == Class::Person && lemma.ends_with("er"));
        let prior = if is_likelier { 3.0 } else { 1.0 };
        let weight = prior * (sense.count() as f32 + 1.0 / (sense.rank() + 1) as f32);
        match weights.iter_mut().find(|(other, _)| *other == class) {
            Some((_, sum)) => *sum += weight,
            None => weights.push((class, weight)),
        }
    }
    weights
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(Class::Unknown, |(class, _)| class)
}

/// Whether a noun's first sense is someone with a trade or a profession.
pub(super) fn is_occupation(lemma: &str) -> bool {
    let first = Dictionary::english().senses(lemma, Some(PartOfSpeech::Noun)).into_iter().next();
    let kinds = [
        "professional",
        "skilled worker",
        "employee",
        "scientist",
        "engineer",
        "writer",
        "creator",
    ];
    first.is_some_and(|sense| is_a_kind_of(sense, &kinds))
}

fn is_a_kind_of(sense: Sense<'_>, kinds: &[&str]) -> bool {
    let ancestors = sense.synset().ancestors().into_iter();
    ancestors.flat_map(|it| it.lemmas().into_iter().next()).any(|name| kinds.contains(&&*name))
}

fn sense_class(sense: Sense<'_>) -> Class {
    let synset = sense.synset();
    match synset.topic().trim_start_matches("noun.") {
        "person" => Class::Person,
        "animal" => Class::Animal,
        "time" => Class::Time,
        "location" => Class::Place,
        "Tops" if is_one_of(&sense.lemma(), "animal creature") => Class::Animal,
        "Tops" if is_one_of(&sense.lemma(), "person human") => Class::Person,
        "artifact" | "object" | "group" if is_a_kind_of(sense, &PLACES) => Class::Place,
        "artifact" | "object" | "food" | "substance" | "plant" | "body" | "Tops" => Class::Thing,
        "group" => Class::Group,
        _ => Class::Abstract,
    }
}
