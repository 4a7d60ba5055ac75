//! What pronouns stand for. Agreement and the order of mention propose a noun, and where there
//! are rivals the gap model must agree.

use std::ops::Range;

use edu_lm::GapModel;
use edu_text_core::grammar::{Penn, Relation, Upos};
use edu_text_core::support::english::Pronoun;
use rustc_hash::FxHashMap;

use super::fill;
use super::nouns::{Class, Gender, Nouns};
use super::syntax::Syntax;
use crate::Error;

/// The log-probability that a noun must have in its pronoun's place, and its lead over a rival.
const LEAST_FIT: f32 = -2.5;
const LEAST_LEAD: f32 = 1.0;

/// A pronoun's noun.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub noun: usize,
    /// The noun itself, or the earlier pronoun through which it is known.
    pub mention: usize,
    /// Other nouns nearby that agree with the pronoun.
    pub rivals: Vec<usize>,
}

pub(super) struct Pronouns<'t> {
    syntax: &'t Syntax<'t>,
    nouns: &'t Nouns<'t>,
    links: FxHashMap<usize, Link>,
    /// The pronoun that each person has been seen to take.
    families: FxHashMap<&'t str, Pronoun>,
}

/// Which of the third-person pronouns a token is, in any case.
pub(super) fn family(syntax: &Syntax<'_>, token: usize) -> Option<Pronoun> {
    let key = syntax.key(token);
    let is_usable = syntax.upos(token) == Upos::Pron && !syntax.is(token, "hers theirs");
    Pronoun::of(key).filter(|it| is_usable && it.is_third_person())
}

fn is_personal(syntax: &Syntax<'_>, token: usize) -> bool {
    matches!(Pronoun::of(syntax.key(token)), Some(Pronoun::He | Pronoun::She))
}

impl<'t> Pronouns<'t> {
    pub fn new(syntax: &'t Syntax<'t>, nouns: &'t Nouns<'t>) -> Self {
        let mut pronouns =
            Self { syntax, nouns, links: FxHashMap::default(), families: FxHashMap::default() };
        for token in syntax.parses().flat_map(|parse| parse.tokens()) {
            let link = family(syntax, token).and_then(|_| pronouns.resolve(token));
            if let Some((link, family)) = link.as_ref().zip(family(syntax, token))
                && link.rivals.is_empty()
                && nouns.class(link.noun) == Class::Person
            {
                pronouns.families.entry(syntax.key(link.noun)).or_insert(family);
            }
            pronouns.links.extend(link.map(|link| (token, link)));
        }
        pronouns
    }

    pub fn link(&self, pronoun: usize) -> Option<&Link> {
        self.links.get(&pronoun)
    }

    /// The noun that a token is or stands for.
    pub fn noun(&self, token: usize) -> usize {
        self.link(token).map_or(token, |link| link.noun)
    }

    /// Whether a noun or pronoun could be what a pronoun stands for.
    pub fn agrees(&self, pronoun: usize, mention: usize) -> bool {
        let (syntax, own) = (self.syntax, family(self.syntax, pronoun));
        if !syntax.is_noun(mention) {
            return own.is_some() && own == family(syntax, mention);
        }
        if let Some(&known) =
            self.families.get(syntax.key(mention)).filter(|_| syntax.is_name(mention))
        {
            return own == Some(known) && syntax.is_plural(mention) == syntax.is_plural(pronoun);
        }
        let (class, is_plural) = (self.nouns.class(mention), syntax.is_plural(mention));
        let could_be = |gender: Gender| {
            let is_somebody = class == Class::Person
                || (class == Class::Animal && syntax.relation(mention) == Relation::Nsubj)
                || (class == Class::Unknown
                    && matches!(syntax.relation(mention), Relation::Nsubj | Relation::Obj)
                    && syntax.is_name(mention)
                    && !syntax.has(mention, &[Relation::Det]));
            !is_plural
                && is_somebody
                && !syntax.is(mention, "family team crew staff police")
                && self.nouns.gender(mention).is_none_or(|it| it == gender)
        };
        match own {
            Some(Pronoun::He) => could_be(Gender::Male),
            Some(Pronoun::She) => could_be(Gender::Female),
            Some(Pronoun::It) => !is_plural && !matches!(class, Class::Person | Class::Time),
            _ => is_plural && class != Class::Time,
        }
    }

    /// The nouns and pronouns among some tokens that agree with a pronoun.
    pub fn mentions(&self, pronoun: usize, tokens: Range<usize>) -> Vec<usize> {
        use Relation::{Ccomp, Conj, Iobj, Nmod, Nsubj, Obj, Obl, Root};
        let syntax = self.syntax;
        let is_mention = |&token: &usize| {
            matches!(syntax.relation(token), Nsubj | Obj | Iobj | Obl | Nmod | Conj | Root | Ccomp)
                && (!syntax.has(token, &[Relation::Cop]) || syntax.has(token, &[Relation::Case]))
                && syntax.is_quoted(token) == syntax.is_quoted(pronoun)
                && self.agrees(pronoun, token)
        };
        tokens.filter(is_mention).collect()
    }

    fn resolve(&self, pronoun: usize) -> Option<Link> {
        let syntax = self.syntax;
        if syntax.is_quoted(pronoun) || self.is_empty_it(pronoun) {
            return None;
        }
        let (sentence, role) = (syntax.sentence(pronoun), syntax.relation(pronoun));
        let is_possessive = syntax.penn(pronoun) == Penn::PrpPossessive;
        let is_personal = is_personal(syntax, pronoun);
        let is_subject = |&token: &usize| syntax.relation(token) == Relation::Nsubj;
        // In "Tom saw him", he is not Tom.
        let own_subject = self.clause_subject(pronoun).filter(|&subject| subject != pronoun);
        let barred = own_subject.filter(|_| !is_possessive).map(|subject| self.noun(subject));
        let mentions = |tokens| {
            let mut found = self.mentions(pronoun, tokens);
            found.retain(|&token| barred.is_none_or(|it| !self.is_same(it, self.noun(token))));
            found
        };
        let mut own = mentions(syntax.sentence_tokens(pronoun).start..pronoun);
        // In "thousands of their tablets", they are not the thousands.
        own.retain(|&token| {
            !syntax.is_noun(token) || !syntax.short_phrase(token).contains(&pronoun)
        });
        if let Some(subject) = own_subject.filter(|it| is_possessive && own.contains(it)) {
            return self.through(subject, &[]);
        }

        // In "Biscuit hates baths, so he hides", he is Biscuit, whatever a biscuit is.
        let first = syntax.sentence_tokens(pronoun).start;
        let is_bare = syntax.is_noun(first) && !syntax.is_plural(first) && is_subject(&first);
        if is_personal
            && is_bare
            && role == Relation::Nsubj
            && own.is_empty()
            && self.nouns.gender(first).is_none()
        {
            return None;
        }

        let opens_paragraph = syntax.document().paragraph_opened_by(sentence).is_some();
        let reach = match (is_personal, opens_paragraph) {
            (true, _) => 3,
            (false, opens) => usize::from(!opens),
        };
        let earlier = (1..=reach.min(sentence))
            .map(|back| mentions(syntax.tagged.sentence_tokens(sentence - back)))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let all = [&earlier[..], &own[..]].concat();
        let has = |class| all.iter().any(|&token| self.nouns.class(self.noun(token)) == class);
        if is_personal && has(Class::Animal) && (has(Class::Person) || has(Class::Unknown)) {
            return None;
        }
        let is_object = |&token: &usize| syntax.relation(token) == Relation::Obj;
        let is_main = |token: &usize| {
            is_subject(token)
                && syntax.head(*token).is_some_and(|verb| syntax.relation(verb) == Relation::Root)
        };
        let object = all.iter().copied().rfind(is_object);
        // In "The wolf bit her, so she ran", she is not the wolf.
        let is_pronoun = |&token: &usize| is_personal && !syntax.is_noun(token);
        if let Some(before) = own.iter().copied().rfind(is_pronoun) {
            return self.through(before, &[]);
        }
        let subject = (own.iter().copied().find(is_subject))
            .or_else(|| earlier.iter().copied().find(is_main));
        let likeliest = match role == Relation::Nsubj || is_possessive {
            true => subject.or(object),
            false => object.or(subject),
        };
        // An object is more often something of its own sentence.
        if role != Relation::Nsubj
            && !own.is_empty()
            && likeliest.is_none_or(|it| !own.contains(&it))
        {
            return None;
        }
        let only = all.first().copied().filter(|_| all.len() == 1 && is_personal);
        self.through(likeliest.or(only)?, &all)
    }

    fn through(&self, mention: usize, others: &[usize]) -> Option<Link> {
        let noun = self.noun(mention);
        let rivals = others.iter().map(|&other| self.noun(other));
        let rivals = rivals.filter(|&it| self.syntax.is_noun(it) && !self.is_same(it, noun));
        self.syntax.is_noun(noun).then(|| Link { noun, mention, rivals: rivals.collect() })
    }

    pub fn is_same(&self, first: usize, second: usize) -> bool {
        self.syntax.key(first) == self.syntax.key(second)
    }

    /// The subject of the clause that a token is in.
    fn clause_subject(&self, token: usize) -> Option<usize> {
        let mut above = std::iter::successors(Some(token), |&token| self.syntax.head(token));
        above.find_map(|head| self.syntax.child(head, Relation::Nsubj))
    }

    /// Whether it is the *it* of "it rained", "it takes a week" or "it is hard to say".
    fn is_empty_it(&self, pronoun: usize) -> bool {
        let syntax = self.syntax;
        let Some(head) = syntax.head(pronoun).filter(|_| syntax.key(pronoun) == "it") else {
            return false;
        };
        let has_clause = syntax.has(head, &[Relation::Csubj, Relation::Ccomp, Relation::Xcomp])
            || (head..syntax.subtree(head).end).any(|token| syntax.penn(token) == Penn::To);
        let is_weather = "rain snow seem appear take happen turn get cold hot dark late early \
            warm sunny windy time day night morning o'clock";
        syntax.relation(pronoun) == Relation::Expl
            || (syntax.relation(pronoun) == Relation::Nsubj
                && (syntax.has_lemma(head, is_weather)
                    || matches!(self.nouns.class(head), Class::Time | Class::Person)
                    || (has_clause && syntax.has(head, &[Relation::Cop]))))
            || (syntax.relation(pronoun) == Relation::Obj && syntax.has_lemma(head, "make find"))
    }

    /// Whether the model bears out a pronoun's link, and those that it rests on.
    pub fn is_confirmed(&self, model: &dyn GapModel, pronoun: usize) -> Result<bool, Error> {
        const LONGEST_CHAIN: usize = 8;
        let mut pronoun = pronoun;
        for _ in 0..LONGEST_CHAIN {
            let Some(link) = self.link(pronoun) else { return Ok(true) };
            let is_personal = is_personal(self.syntax, pronoun);
            let is_subject = self.syntax.relation(link.mention) == Relation::Nsubj;
            let is_animate = |noun| self.nouns.class(noun).is_animate();
            let is_strong = |&rival: &usize| {
                is_animate(rival)
                    && matches!(self.syntax.relation(rival), Relation::Nsubj | Relation::Obj)
            };
            let is_sure = match link.rivals.is_empty() {
                true => is_personal || is_subject,
                false if !is_subject => false,
                false if is_personal || link.mention != link.noun => true,
                false => is_animate(link.noun) && !link.rivals.iter().any(is_strong),
            };
            if !is_sure && !self.is_likeliest(model, pronoun, &link.rivals)? {
                return Ok(false);
            }
            pronoun = link.mention;
        }
        Ok(false)
    }

    /// Whether the model expects a pronoun's noun in its place, far more than any rival.
    pub fn is_likeliest(
        &self,
        model: &dyn GapModel,
        pronoun: usize,
        rivals: &[usize],
    ) -> Result<bool, Error> {
        let (syntax, noun) = (self.syntax, self.noun(pronoun));
        let first = syntax.sentence(noun).max(syntax.sentence(pronoun).saturating_sub(2));
        let start = syntax.tagged.sentence_tokens(first).start;
        let is_definite = !syntax.is_name(noun) || syntax.has(noun, &[Relation::Det]);
        let lead = syntax.quote(start..pronoun) + if is_definite { " the" } else { "" };
        let ending = if syntax.penn(pronoun) == Penn::PrpPossessive { "'s" } else { "" };
        let rest = syntax.quote(pronoun + 1..syntax.sentence_tokens(pronoun).end);
        let options = [&noun].into_iter().chain(rivals).map(|&it| syntax.key(it));
        let found = fill(model, &lead, &format!("{ending} {rest}"), options, 0)?;
        Ok(found.scores.split_first().is_some_and(|(own, others)| {
            (*own >= LEAST_FIT || !is_definite)
                && others.iter().all(|other| own - other >= LEAST_LEAD)
        }))
    }
}
