//! The candidates for a title. Each is a whole phrase or clause of one parsed sentence.

mod actions;
mod antecedent;
mod clauses;
mod draft;
mod finder;
mod headline;
mod joined;
mod nouns;
mod proposals;
mod render;
mod sentence;
mod statement;
mod stretch;

use antecedent::Antecedents;
use draft::Part;
pub use draft::{Draft, Form};
use edu_text_core::grammar::{Penn, Upos};
use finder::Finder;
pub(crate) use headline::Register;
use nouns::NounPhrase;
use sentence::Shortening;

use crate::compressor::MAX_SENTENCE_TOKENS;
use crate::error::Error;
use crate::lexicon::Class;
use crate::shortener::Shortener;
use crate::tagged_prose::TaggedProse;

/// The most words in a title, by default.
pub(crate) const TITLE_WORDS: usize = 14;
/// The most tokens in a phrase.
const LONGEST_PHRASE: usize = 12;

/// A candidate and its score, from about 0 to 1.
pub type Scored = (Draft, f32);

/// What a model has made of a section.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'g> {
    /// For each word of the prose, the chance that a title has it.
    pub saliency: &'g [f32],
    pub register: Register,
    /// Whether the judge will read the candidates, so that they may include proposals.
    pub is_judged: bool,
}

/// Lists candidates. Without a shortener they are all phrases.
#[allow(missing_debug_implementations)]
pub struct Drafter<'m> {
    pub(crate) shortener: Option<Shortener<'m>>,
    pub(crate) max_words: usize,
}

impl Drafter<'_> {
    /// The candidates of some sentences. Given a guide, each sentence may give one compression too.
    pub(crate) fn drafts(
        &self,
        prose: &TaggedProse<'_>,
        sentences: &[usize],
        guide: Option<Guide<'_>>,
    ) -> Result<Vec<Draft>, Error> {
        let shortening = (self.shortener.zip(guide)).map(|(shortener, guide)| Shortening {
            shortener,
            guide,
            max_words: self.max_words,
        });
        let (mut all, mut antecedents) = (Vec::new(), Antecedents::default());
        for (nth, &sentence) in sentences.iter().enumerate() {
            let (mut short, follows) = (Ok(None), sentences.get(nth + 1) == Some(&(sentence + 1)));
            let mut next = Antecedents::default();
            all.extend(Finder::run(prose, sentence, &antecedents, |finder| {
                finder.add_phrases();
                let is_usual = finder.is_sound && finder.tree.len() <= MAX_SENTENCE_TOKENS;
                if let Some(guide) = guide.filter(|it| it.is_judged && is_usual) {
                    finder.add_proposals();
                    finder.add_explanations(guide);
                }
                if let Some(how) = shortening.filter(|_| finder.tree.len() <= MAX_SENTENCE_TOKENS) {
                    short = finder.shortened(how);
                }
                if follows && finder.tree.len() <= MAX_SENTENCE_TOKENS {
                    next = antecedents.clone();
                    next.read(finder.tree, finder.has_speech);
                }
            }));
            antecedents = next;
            all.extend(short?);
        }
        all.extend(joined::parallels(prose, &all));
        all.retain(|draft| {
            (1..=self.max_words).contains(&draft.len())
                && (matches!(draft.form, Form::Sentence | Form::Parallel)
                    || !draft.repeats_itself(prose))
                && (self.shortener.is_some() || draft.form != Form::Command)
        });
        Ok(all)
    }
}

/// The noun phrases of a sentence, without their determiners.
pub(crate) fn terms(prose: &TaggedProse<'_>, sentence: usize) -> Vec<Draft> {
    Finder::run(prose, sentence, &Antecedents::default(), |finder| {
        let tree = finder.tree;
        for noun in finder.nouns.iter().filter(|noun| !noun.is_described) {
            let is_word = |&at: &usize| tree[at].upos.is_content() || tree.key(at) == "no";
            let Some(start) = noun.tokens.clone().find(is_word) else { continue };
            let is_all = noun.tokens.len() + 1 >= tree.len();
            let is_plain = (noun.head..noun.tokens.end).all(|at| {
                !matches!(tree[at].upos, Upos::Cconj | Upos::Verb | Upos::Adp)
                    || tree.key(at) == "of"
            });
            let is_vague = |at: usize| {
                tree[at].class.intersects(Class::TIME) || tree[at].penn == Penn::PrpPossessive
            };
            let is_topic = !(start..noun.tokens.end).any(is_vague)
                && (noun.is_simple || !tree[noun.head].is(Class::EMPTY | Class::QUANTITY));
            if tree.opens_word(start) && is_plain && is_topic {
                let term = finder.draft(Form::Noun, vec![finder.text(start..noun.tokens.end)]);
                let is_doubtful = noun.is_doubtful || (term.is_doubtful && !is_all);
                finder.found.push(Draft { is_doubtful, ..term });
            }
        }
    })
}
