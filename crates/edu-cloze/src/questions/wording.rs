//! Words a question from the parts of a clause, so that it makes sense away from its sentence.

use std::ops::Range;

use edu_text_core::grammar::{Penn, Relation, Upos, inflect};

use super::ask::Text;
use super::clause::Clause;
use super::nouns::Class;
use super::pronouns::family;

/// Words that tie a statement to its neighbours, and that a question leaves out.
const LINKS: &str = "also then however therefore thus still even just finally eventually soon \
    suddenly actually simply really instead again now later already quickly immediately";
/// Words that mean nothing away from their sentence.
const POINTERS: &str = "here there such other others another same former latter else too either \
    neither both ones one's so what which whose how why whether something anything things thing \
    someone somebody anyone everything itself respectively etc mine ours hers theirs yours";
const LONGEST_NAME: usize = 7;
/// How many tokens back a noun counts as just spoken of.
const MEMORY: usize = 40;

/// A question as far as it has been worded. A step that cannot be worded gives `None`.
#[derive(Clone)]
pub(super) struct Wording<'t> {
    text: &'t Text<'t>,
    clause: &'t Clause,
    pub words: String,
    /// The text's tokens that it shows.
    pub shown: Vec<usize>,
    /// The pronouns that it has replaced by their nouns.
    pub replaced: Vec<usize>,
}

impl<'t> Wording<'t> {
    pub fn new(text: &'t Text<'t>, clause: &'t Clause, opener: &str) -> Self {
        Self { text, clause, words: opener.into(), shown: Vec::new(), replaced: Vec::new() }
    }

    pub fn say(mut self, words: &str) -> Self {
        if !self.words.is_empty() && !words.is_empty() {
            self.words.push(' ');
        }
        self.words += words;
        self
    }

    /// How many things it names, a name of several words counting once.
    pub fn detail(&self) -> usize {
        let syntax = self.text.syntax;
        let is_part =
            |token: usize| matches!(syntax.relation(token), Relation::Flat | Relation::Compound);
        let named = self.shown.iter().filter(|&&token| syntax.is_content(token) && !is_part(token));
        named.count() + usize::from(self.words.contains(self.text.teller))
    }

    /// The clause's auxiliary, subject and verbs, in the order of a question.
    pub fn inverted(self) -> Option<Self> {
        let (syntax, clause) = (self.text.syntax, self.clause);
        let (finite, is_writer) = (clause.finite, syntax.key(clause.subject) == "i");
        let is_auxiliary = finite != clause.verb || syntax.has_lemma(finite, "be");
        let tense = match syntax.penn(finite) {
            Penn::Vbp if is_writer => Penn::Vbz,
            tense => tense,
        };
        let mut auxiliary = match is_auxiliary {
            true if tense == syntax.penn(finite) => syntax.key(finite).to_owned(),
            true => inflect(&syntax.lemma(finite), tense)?,
            false => inflect("do", tense)?,
        };
        let is_contracted = syntax.key(finite + 1) == "n't";
        if is_contracted {
            auxiliary += syntax.tagged.word(finite + 1);
        }
        let mut wording = self.say(&auxiliary).subject()?.copy(clause.adverbs.clone())?;
        if !is_auxiliary {
            let lemma = syntax.lemma(finite);
            let is_form = syntax.penn(finite) == Penn::Vbd
                || inflect(&lemma, syntax.penn(finite)).is_some_and(|it| it == syntax.key(finite));
            // The tagger may take "the ripples spread" for a past, whatever the rest of the sentence is in.
            let is_present = |token: usize| matches!(syntax.penn(token), Penn::Vbz | Penn::Vbp);
            let is_misread = tense == Penn::Vbd
                && lemma == syntax.key(finite)
                && syntax.sentence_tokens(finite).any(is_present);
            wording = (is_form && !is_misread).then(|| wording.say(&lemma))?;
            wording.shown.push(finite);
        }
        wording.copy(finite + 1 + usize::from(is_contracted)..clause.verb + 1)
    }

    /// The clause as a question, without the tokens that are asked for.
    pub fn without(self, asked: Range<usize>) -> Option<Self> {
        let Range { start, end } = self.clause.complement();
        let (before, after) = match asked.start < start || asked.start >= end {
            true => (start..end, end..end),
            false => (start..asked.start, asked.end.min(end)..end),
        };
        let is_stranded = !after.is_empty() && self.text.syntax.is(after.start, "of and or than ,");
        let wording = (!is_stranded).then(|| self.inverted())??;
        wording.copy(before)?.whole(after)?.setting(&asked)
    }

    /// The clause's verbs and what follows them, with a singular verb, for a question on its subject.
    pub fn predicate(self) -> Option<Self> {
        let (syntax, clause) = (self.text.syntax, self.clause);
        let finite = match (syntax.penn(clause.finite), syntax.key(clause.finite)) {
            (Penn::Vbp, _) => inflect(&syntax.lemma(clause.finite), Penn::Vbz)?,
            (_, "were") => "was".into(),
            (_, finite) => finite.into(),
        };
        let mut wording = self.copy(clause.adverbs.clone())?.say(&finite);
        wording.shown.push(clause.finite);
        wording.whole(clause.finite + 1..clause.end)?.setting(&(0..0))
    }

    /// The clause's subject. A story's "a fox" is by now "the fox".
    pub fn subject(self) -> Option<Self> {
        let (syntax, clause) = (self.text.syntax, self.clause);
        let phrase = syntax.phrase(syntax.apposed_name(clause.subject).unwrap_or(clause.subject));
        let is_new = syntax.is(phrase.start, "a an") && !syntax.is(phrase.start + 1, "few lot");
        match is_new && (clause.is_past(syntax) || self.text.is_story) {
            true => self.say("the").whole(phrase.start + 1..phrase.end),
            false => self.whole(phrase),
        }
    }

    /// Ends with the time, place or condition that opened the clause, unless that is asked for.
    pub fn setting(self, asked: &Range<usize>) -> Option<Self> {
        let (syntax, mut opening) = (self.text.syntax, self.clause.opening.clone());
        while !opening.is_empty()
            && (syntax.is(opening.start, LINKS) || syntax.is(opening.start, ", so yet"))
        {
            opening.start += 1;
        }
        let first = opening.start;
        let is_asked = asked.start < opening.end && first < asked.end;
        let is_condition = syntax.is(first, "if when whenever without unless");
        let is_setting = syntax.is(first, "in on at during after before by every each last for")
            && !syntax.is(
                opening.end.saturating_sub(1),
                "fact addition example instance contrast \
                turn general end last first least short words time all comparison",
            );
        if opening.is_empty() || is_asked || !(is_condition || is_setting) {
            return Some(self);
        }
        let subject = self.text.pronouns.noun(self.clause.subject);
        let is_repeated = syntax.holds(opening.clone(), syntax.key(subject));
        let moved =
            (opening.len() <= 8 && !is_repeated).then(|| self.clone().whole(opening)).flatten();
        // What happened once is still true without its setting.
        moved.or((self.clause.is_past(syntax) && !syntax.is(first, "if without")).then_some(self))
    }

    /// Copies tokens that must make up whole phrases.
    pub fn whole(self, tokens: Range<usize>) -> Option<Self> {
        let syntax = self.text.syntax;
        let is_led = |verb: usize| {
            verb == self.clause.finite
                || syntax.holds(tokens.start..verb, "that who when if where after before whenever")
        };
        let is_whole = tokens.clone().all(|it| !syntax.penn(it).is_finite() || is_led(it));
        (is_whole && self.text.ends_well(tokens.clone())).then(|| self.copy(tokens))?
    }

    /// Copies tokens, with a noun for each pronoun that would be left with none.
    pub fn copy(mut self, tokens: Range<usize>) -> Option<Self> {
        let syntax = self.text.syntax;
        for token in tokens.clone() {
            let is_set_phrase = || {
                syntax.opens(token, "such as")
                    || syntax.key(token) == "too" && syntax.upos(token + 1) == Upos::Adj
                    || token > 0 && syntax.opens(token - 1, "each other")
            };
            let is_pointer = syntax.is(token, POINTERS) && !is_set_phrase();
            let is_pointer = is_pointer || syntax.opens(token, "instead of");
            if is_pointer || syntax.is_break(token) || syntax.key(token) == "/" {
                return None;
            }
            self = match syntax.key(token) {
                _ if syntax.is(token, LINKS) && syntax.upos(token) == Upos::Adv => self,
                "i" | "me" | "my" if syntax.upos(token) == Upos::Pron => self.writer(token)?,
                "we" | "us" | "our" | "you" | "your" | "myself" | "ourselves" | "yourself"
                    if syntax.upos(token) == Upos::Pron =>
                {
                    let is_anyone = !self.text.has_narrator && !self.clause.is_past(syntax);
                    is_anyone.then(|| self.word(token, &tokens))?
                }
                "this" | "these" | "those" => self.demonstrative(token)?,
                "that" if syntax.penn(token) == Penn::Dt || token + 1 == tokens.end => {
                    self.demonstrative(token)?
                }
                "one" | "some" | "many" | "most" | "each" | "all" | "more"
                    if matches!(syntax.relation(token), Relation::Nsubj | Relation::Obj)
                        && syntax.key(token + 1) != "of" =>
                {
                    return None;
                }
                _ if family(syntax, token).is_some() => self.pronoun(token, &tokens)?,
                _ => self.word(token, &tokens),
            };
        }
        Some(self)
    }

    fn word(mut self, token: usize, run: &Range<usize>) -> Self {
        let syntax = self.text.syntax;
        let word = syntax.text(token..token + 1);
        self.shown.push(token);
        if token > run.start && syntax.is_attached(token) {
            self.words += &word;
            return self;
        }
        self.say(&word)
    }

    fn writer(self, token: usize) -> Option<Self> {
        let Text { syntax, teller, .. } = *self.text;
        let possessive = format!("{teller}’s");
        match (syntax.key(token), self.words.contains(teller)) {
            ("my", false) => Some(self.say(&possessive)),
            ("my", true) if !self.words.contains(&possessive) => Some(self.say("their")),
            ("me", false) => Some(self.say(teller)),
            ("i", false) if token == self.clause.subject || self.clause.is_past(syntax) => {
                Some(self.say(teller))
            }
            _ => None,
        }
    }

    /// "These cells" become "the cells", if the text has just spoken of cells.
    fn demonstrative(self, token: usize) -> Option<Self> {
        let syntax = self.text.syntax;
        let noun = syntax.head(token).filter(|_| syntax.relation(token) == Relation::Det)?;
        if self.text.nouns.class(noun) == Class::Time && syntax.key(token) == "this" {
            return (!syntax.is(noun, "time period")).then(|| self.say("this"));
        }
        let is_known = syntax.holds(token.saturating_sub(MEMORY)..token, syntax.key(noun));
        (is_known && self.text.nouns.class(noun) != Class::Abstract).then(|| self.say("the"))
    }

    fn pronoun(mut self, token: usize, run: &Range<usize>) -> Option<Self> {
        let Text { syntax, pronouns, .. } = *self.text;
        let link = pronouns.link(token)?;
        let is_named = self.shown.iter().any(|&shown| {
            pronouns.is_same(shown, link.noun) || Some(shown) == syntax.apposed_name(link.noun)
        });
        let is_possessive = syntax.penn(token) == Penn::PrpPossessive;
        // In "Who lost her hat?" the pronoun stands for what is asked.
        let is_asked = is_possessive && link.mention == self.clause.subject;
        if is_named || is_asked {
            return Some(self.word(token, run));
        }
        let name = syntax.short_phrase(syntax.apposed_name(link.noun).unwrap_or(link.noun));
        // "Chief librarian" is only the title before a name.
        let is_title =
            syntax.is_name(name.end) && syntax.key(name.end - 1) == syntax.key(link.noun);
        let is_plain = !is_title
            && name.len() <= LONGEST_NAME
            && name.clone().all(|it| it > token || !syntax.is(it, "no any every each"))
            && name.end <= token;
        let is_new = syntax.is(name.start, "a an") && !syntax.is(name.start + 1, "few lot");
        let is_general = !self.text.is_story
            && !self.clause.is_past(syntax)
            && syntax.relation(link.noun) == Relation::Nsubj;
        let is_bare = syntax.is_plural(link.noun)
            && !syntax.is_name(link.noun)
            && matches!(syntax.upos(name.start), Upos::Noun | Upos::Adj)
            && !syntax.holds(name.clone(), "'s ' many most several");
        self.replaced.push(token);
        self = is_plain.then_some(self)?;
        let wording = match is_general || !(is_new || is_bare) {
            true => self.copy(name)?,
            false => self.say("the").copy(name.start + usize::from(is_new)..name.end)?,
        };
        Some(if is_possessive { wording.owning() } else { wording })
    }

    /// Makes a possessive of the words so far.
    pub fn owning(mut self) -> Self {
        let is_name =
            self.shown.last().is_some_and(|&last| self.text.syntax.penn(last) == Penn::Nnp);
        self.words += if self.words.ends_with('s') && !is_name { "’" } else { "’s" };
        self
    }
}
