//! The options of a question on what a word means.

use edu_text_core::Vocabulary;
use rand_chacha::ChaCha8Rng;

use super::options::Options;
use super::syntax::Syntax;
use crate::distractors::Contrasts;

/// The right definition of the word at a token and then some wrong ones, if it has one main sense.
pub(super) fn definitions(
    syntax: &Syntax<'_>,
    token: usize,
) -> Option<impl Iterator<Item = &'static str> + use<>> {
    Some(Contrasts::english().definitions(&syntax.lemma(token), syntax.upos(token))?.split(" | "))
}

pub(super) fn options(
    syntax: &Syntax<'_>,
    token: usize,
    random: &mut ChaCha8Rng,
) -> Option<Options> {
    let mut all = definitions(syntax, token)?.map(String::from);
    Some(Options::shuffled(all.next()?, all.collect(), random))
}

/// The age at which a word is usually learnt.
pub(super) fn age(word: &str) -> Option<f32> {
    Vocabulary::english().get(word)?.age_of_acquisition()
}
