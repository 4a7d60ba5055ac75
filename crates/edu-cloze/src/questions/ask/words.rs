//! What a pronoun refers to, and what a word means.

use edu_dictionary::Dictionary;
use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::{QuestionKind, WordFlags};
use rustc_hash::FxHashMap;

use super::{Draft, Statement, Text};
use crate::questions::meaning::{age, definitions};
use crate::questions::nouns::Class;
use crate::words::{has_flag, inflections, is_plain_word, zipf};

/// The most tokens that a question quotes to show where its pronoun is.
const LONGEST_QUOTATION: usize = 12;
/// A word is hard if it is among this share of the text's rarest, and no commoner than this.
const HARD_SHARE: f32 = 0.25;
const COMMONEST_ZIPF: f32 = 4.6;
/// The age at which a child starts the first grade, less one.
const AGE_BEFORE_SCHOOL: f32 = 5.0;

impl Statement<'_> {
    pub(super) fn references(&self) -> Vec<Draft> {
        let Text { syntax, pronouns, nouns, .. } = *self.text;
        let quoted = self.clause.tokens.start..self.clause.end;
        let ask = |pronoun: usize| {
            let link = pronouns.link(pronoun).filter(|link| link.mention == link.noun)?;
            let answer = syntax.short_phrase(link.noun);
            let is_clear = syntax.is(pronoun, "it they them")
                && answer.end <= quoted.start
                && (pronoun != self.clause.subject
                    || syntax.relation(link.noun) == Relation::Nsubj)
                && pronouns.mentions(pronoun, quoted.start..pronoun).is_empty()
                && !syntax.holds(syntax.sentence_tokens(pronoun).start..pronoun, "it they them")
                && !syntax.holds(answer.clone(), "this even")
                && answer.len() <= 5
                && (4..=LONGEST_QUOTATION).contains(&quoted.len())
                && quoted.contains(&self.clause.subject)
                && self.text.ends_well(quoted.clone())
                && nouns.class(link.noun) != Class::Unknown
                && quoted
                    .clone()
                    .filter(|&it| pronouns.agrees(pronoun, it) && !syntax.is_noun(it))
                    .count()
                    == 1
                && !quoted.clone().any(|token| syntax.stem(token) == syntax.stem(link.noun));
            // The subject of the sentence before is the first thing that anyone would try.
            let is_easy = link.rivals.is_empty() && syntax.relation(link.noun) == Relation::Nsubj;
            let (word, words) = (syntax.tagged.word(pronoun), syntax.quote(quoted.clone()));
            is_clear.then(|| Draft {
                kind: QuestionKind::Reference,
                prompt: format!("In “{words}”, what does “{word}” refer to?"),
                answer,
                anchor: pronoun,
                shown: quoted.clone().collect(),
                pronouns: Vec::new(),
                merit: if is_easy { 0.5 } else { 0.7 },
                noun: Some(link.noun),
            })
        };
        quoted.clone().filter_map(ask).collect()
    }
}

/// Whether two words have a meaning of their own, as *standard deviation* has.
fn is_term(first: &str, second: &str) -> bool {
    !Dictionary::english().lemma_senses(&format!("{first} {second}"), None).is_empty()
}

impl Text<'_> {
    /// A draft for each word that the text uses once, and that its reader may not know.
    pub(super) fn hard_words(&self, grade: Option<f32>) -> Vec<Draft> {
        let syntax = self.syntax;
        let mut uses = FxHashMap::<String, usize>::default();
        for token in (0..syntax.tagged.tokens().len()).filter(|&token| syntax.is_content(token)) {
            *uses.entry(syntax.stem(token)).or_default() += 1;
        }
        let is_word = |&token: &usize| {
            matches!(syntax.upos(token), Upos::Noun | Upos::Verb | Upos::Adj)
                && is_plain_word(syntax.key(token))
                && !has_flag(syntax.key(token), WordFlags::FUNCTION | WordFlags::SPEECH_VERB)
        };
        let sentences = syntax.tagged.passage().prose_sentences();
        let words: Vec<_> =
            sentences.flat_map(|it| syntax.tagged.sentence_tokens(it)).filter(is_word).collect();
        let mut known = FxHashMap::default();
        for &token in &words {
            let commonest =
                || inflections(&syntax.lemma(token)).map(|form| zipf(&form)).fold(0.0, f32::max);
            known.entry(syntax.key(token)).or_insert_with(commonest);
        }
        let commonness = |token: usize| known.get(syntax.key(token)).copied().unwrap_or(f32::MAX);
        let mut order: Vec<_> = words.iter().map(|&token| commonness(token)).collect();
        order.sort_by(f32::total_cmp);
        let limit = order.get((order.len() as f32 * HARD_SHARE) as usize).copied().unwrap_or(0.0);
        let is_hard = |token: usize| match grade.zip(age(&syntax.lemma(token))) {
            Some((grade, age)) => age >= grade + AGE_BEFORE_SCHOOL - 1.0,
            None => commonness(token) <= limit,
        };
        let stands_alone = |token: usize| {
            let is_compound = syntax.relation(token) == Relation::Compound
                || syntax.has(token, &[Relation::Compound])
                || syntax.upos(token) == Upos::Noun
                    && is_term(syntax.key(token.wrapping_sub(1)), syntax.key(token));
            let is_participle =
                syntax.upos(token) == Upos::Verb && syntax.relation(token) == Relation::Amod;
            // "Premises" and "come to grief" have meanings of their own.
            let is_own_word = syntax.penn(token) == Penn::Nns
                && !Dictionary::english().lemma_senses(syntax.key(token), None).is_empty();
            let is_idiom =
                syntax.penn(token) == Penn::Nn && syntax.is(token.wrapping_sub(1), "to at by on");
            // In "a slight", the tag is wrong.
            let is_misread = syntax.upos(token) == Upos::Adj
                && syntax.is(token.wrapping_sub(1), "a an the")
                && !syntax.is_content(token + 1)
                && !syntax.is(token + 1, ", and");
            !is_compound
                && !is_misread
                && !is_own_word
                && !is_idiom
                && !is_participle
                && !matches!(syntax.penn(token), Penn::Jjr | Penn::Jjs)
                && !syntax.is(token, "farther further")
                && syntax.key(token + 1) != "-"
                && !syntax.is_attached(token)
                && syntax.tagged.word(token) == syntax.key(token)
                && uses.get(&syntax.stem(token)) == Some(&1)
        };
        let asked = words.into_iter().filter(|&token| {
            commonness(token) <= COMMONEST_ZIPF
                && is_hard(token)
                && stands_alone(token)
                && definitions(syntax, token).is_some()
        });
        let draft = |token: usize| Draft {
            kind: QuestionKind::Meaning,
            prompt: match syntax.upos(token) {
                Upos::Verb => {
                    format!("In the text, what does the verb “{}” mean?", syntax.lemma(token))
                }
                _ => format!("In the text, what does “{}” mean?", syntax.lemma(token)),
            },
            answer: token..token + 1,
            anchor: token,
            shown: vec![token],
            pronouns: Vec::new(),
            merit: 0.7 + 0.1 * (COMMONEST_ZIPF - commonness(token)).min(1.2),
            noun: None,
        };
        asked.map(draft).collect()
    }
}
