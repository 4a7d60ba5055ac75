use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Parse, Penn, Relation, Upos};
use crate::lookup_key;
use crate::segment::chars::is_stop;
use crate::support::english::Pronoun;
use crate::support::is_one_of;

/// Words that tie a sentence to the one before when they open it.
const CONNECTIVES: &str = "and but or nor so yet then also thus hence still again besides next \
    later finally first second third secondly lastly afterward afterwards meanwhile yes no now here \
    similarly likewise conversely additionally accordingly alternatively subsequently rather";
/// Words that do so wherever they stand before the main verb.
const LINKING_ADVERBS: &str = "however therefore moreover furthermore nevertheless nonetheless \
    consequently otherwise thereafter";
const LINKING_PHRASES: [&str; 12] = [
    "for example",
    "for instance",
    "in addition",
    "as a result",
    "in contrast",
    "by contrast",
    "in other words",
    "on the other hand",
    "in fact",
    "after all",
    "in turn",
    "that is",
];
const PARTS_OF_A_BOOK: &str =
    "figure fig. table chapter section page equation exercise diagram appendix";

/// How a sentence leans on the text around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RelianceKind {
    /// It lacks a subject, a verb with tense or a final stop, or has half of a quotation.
    Incomplete,
    /// It opens with a word such as *However*.
    Connective,
    /// It has a pronoun with nothing before it to stand for.
    Pronoun,
    /// It points elsewhere: *this*, *such*, *the latter*, *Figure 3*, *shown below*.
    Reference,
}

/// One way in which a sentence leans on the text around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reliance {
    /// The way.
    pub kind: RelianceKind,
    /// The tokens that show it.
    pub tokens: Range<usize>,
}

/// The kinds of noun that a pronoun could have met so far.
#[derive(Default)]
struct Antecedents {
    singular: bool,
    plural: bool,
}

impl Parse<'_> {
    /// Whether the sentence makes sense with nothing around it.
    ///
    /// ```
    /// use edu_text_core::Document;
    ///
    /// let document = Document::new("Beavers build their dams from mud. They work at night.")?;
    /// let tagged = document.tag();
    /// assert!(tagged.parse(0).unwrap().stands_alone());
    /// assert!(!tagged.parse(1).unwrap().stands_alone());
    /// # Ok::<(), edu_text_core::TooLong>(())
    /// ```
    pub fn stands_alone(&self) -> bool {
        self.reliances().is_empty()
    }

    /// Why the sentence does not stand alone, if it does not.
    pub fn reliances(&self) -> Vec<Reliance> {
        let mut found = Vec::new();
        if !self.is_complete() {
            found.push(Reliance { kind: RelianceKind::Incomplete, tokens: self.tokens() });
        }
        let (root, mut antecedents) = (self.root(), Antecedents::default());
        let first_word = self.tokens().find(|&token| self.token(token).upos() != Upos::Punct);
        for token in self.tokens() {
            let key = lookup_key(self.tagged.word(token));
            let kind = if token < root && self.is_connective(token, &key, first_word == Some(token))
            {
                Some(RelianceKind::Connective)
            } else if self.is_loose_pronoun(token, &key, &antecedents) {
                Some(RelianceKind::Pronoun)
            } else {
                self.points_elsewhere(token, &key, &antecedents).then_some(RelianceKind::Reference)
            };
            found.extend(kind.map(|kind| Reliance { kind, tokens: token..token + 1 }));

            let (tags, relation) = (self.token(token), self.relation(token));
            // A noun in an opening phrase ("In winter they...") is seldom what a pronoun means.
            let is_candidate = matches!(tags.upos(), Upos::Noun | Upos::Propn)
                && (relation != Relation::Obl || token > root);
            if is_candidate
                || is_one_of(&key, "someone everyone anyone nobody something everything")
            {
                let is_plural = matches!(tags.penn(), Penn::Nns | Penn::Nnps);
                antecedents.singular |= !is_plural;
                antecedents.plural |=
                    is_plural || relation == Relation::Conj || tags.upos() == Upos::Pron;
            }
        }
        found
    }

    fn is_complete(&self) -> bool {
        let text = self.tagged.text_of(self.tokens());
        let count = |marks: &[char]| text.matches(marks).count();
        let is_closed = count(&['"', '“', '”']) % 2 == 0 && count(&['(']) == count(&[')']);
        let ends = text.trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(is_stop);
        let is_whole = self.clauses().iter().any(|clause| {
            let is_command = self.token(clause.verb).penn() == Penn::Vb
                && self.child(clause.head, Relation::Aux).is_none();
            let has_subject =
                clause.subject.is_some() || self.child(clause.head, Relation::Expl).is_some();
            clause.relation == Relation::Root
                && self.child(clause.head, Relation::Mark).is_none()
                && (is_command || (clause.is_finite && has_subject))
        });
        is_closed && ends && is_whole && !text.starts_with(char::is_lowercase)
    }

    fn is_connective(&self, token: usize, key: &str, is_first: bool) -> bool {
        let stands_apart = matches!(self.token(token).upos(), Upos::Cconj | Upos::Adv | Upos::Intj);
        let opens_phrase = |phrase: &&str| {
            let length = phrase.split(' ').count();
            self.tagged.text_of(token..token + length).eq_ignore_ascii_case(phrase)
                && self.tagged.word(token + length) == ","
        };
        let precedes_of = self.tagged.word(token + 1) == "of";
        is_one_of(key, LINKING_ADVERBS)
            || LINKING_PHRASES.iter().any(opens_phrase)
            || (is_first
                && ((stands_apart && is_one_of(key, CONNECTIVES))
                    || (key == "instead" && !precedes_of)))
    }

    fn is_loose_pronoun(&self, token: usize, key: &str, antecedents: &Antecedents) -> bool {
        match Pronoun::of(key).filter(|it| it.is_third_person()) {
            Some(Pronoun::They) => !antecedents.plural,
            Some(_) if key == "it" && self.relation(token) == Relation::Expl => false,
            pronoun => pronoun.is_some() && !antecedents.singular,
        }
    }

    fn points_elsewhere(&self, token: usize, key: &str, antecedents: &Antecedents) -> bool {
        let (tags, next) = (self.token(token), self.tagged.word(token + 1));
        let is_early = !antecedents.singular && !antecedents.plural;
        match key {
            "this" | "these" => !is_one_of(next, "morning afternoon evening week month year days"),
            "that" | "those" => {
                is_early && tags.penn() == Penn::Dt && !is_one_of(next, "who that which")
            }
            "such" => next != "as" && next != "that",
            "another" | "other" | "others" => is_early,
            "latter" | "aforementioned" => true,
            "above" | "below" => {
                tags.upos() != Upos::Adp && !next.starts_with(char::is_alphanumeric)
            }
            _ => is_one_of(key, PARTS_OF_A_BOOK) && next.starts_with(|c: char| c.is_ascii_digit()),
        }
    }
}
