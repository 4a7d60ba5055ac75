use std::borrow::Cow;
use std::fmt;

use super::Penn;
use super::rewriter::Rewriter;
#[cfg(feature = "grammar")]
use super::{Tagged, Upos};
use crate::model::{Format, ModelError, ModelFile};
use crate::{Entry, Vocabulary, WordFlags, lookup_key};

pub(super) const LEMMA_SECTIONS: [&str; 2] = ["lemma-endings", "lemma-edits"];
pub(super) const FORM_SECTIONS: [&str; 2] = ["form-endings", "form-edits"];

/// Puts a lemma into a form, with the embedded [`Morphology`].
///
/// ```
/// use edu_text_core::grammar::{Penn, inflect};
///
/// assert_eq!(inflect("child", Penn::Nns).unwrap(), "children");
/// assert_eq!(inflect("Stop", Penn::Vbg).unwrap(), "Stopping");
/// assert_eq!(inflect("beautiful", Penn::Jjr), None);
/// ```
pub fn inflect(lemma: &str, form: Penn) -> Option<String> {
    Morphology::english().inflect(lemma, form)
}

/// Turns English words into their lemmas, and back.
///
/// ```
/// use edu_text_core::grammar::{Morphology, Penn};
///
/// let morphology = Morphology::english();
/// assert_eq!(morphology.lemma("Leaves", Penn::Nns), "leaf");
/// assert_eq!(morphology.lemma("leaves", Penn::Vbz), "leave");
/// ```
#[derive(Clone)]
pub struct Morphology {
    file: ModelFile,
    lemmas: Rewriter,
    forms: Rewriter,
}

impl Morphology {
    /// The kind and version of a morphology's file.
    pub const FORMAT: Format = Format { kind: "morphology", version: 1 };

    /// The embedded model.
    pub fn english() -> &'static Self {
        crate::embedded!(Morphology, edu_text_english::MORPHOLOGY)
    }

    crate::file_methods!(|file| {
        let model = Self::from_file(file)?;
        let is_sound = model.lemmas.is_sound() && model.forms.is_sound();
        is_sound.then_some(model).ok_or(ModelError::Malformed("endings"))
    });

    /// The dictionary form of a word with this tag: in lower case, but for names and *I*.
    /// Pronouns take one case, so *me* gives *I*.
    pub fn lemma<'w>(&self, word: &'w str, tag: Penn) -> Cow<'w, str> {
        let key = lookup_key(word);
        let (kept, added) = self.lemmas.rewrite(&key, tag);
        let is_name = matches!(tag, Penn::Nnp | Penn::Nnps);
        if kept == word && added.is_empty() && word != "i" && !is_name {
            return Cow::Borrowed(word);
        }
        let lemma = [kept, added].concat();
        let has_capital = word.contains(char::is_uppercase);
        let flags = Vocabulary::english().get(&lemma).map(Entry::flags).unwrap_or_default();
        let is_usually_name = flags.contains(WordFlags::NAME);
        let is_plain = flags.contains(WordFlags::DICTIONARY) && !is_usually_name;
        let is_shouted = word.len() > 4 && !word.contains(char::is_lowercase) && !flags.is_empty();
        let is_acronym =
            word.chars().skip(1).any(char::is_uppercase) && !word.contains('.') && !is_plain;
        Cow::Owned(match tag {
            Penn::Prp if lemma == "i" => "I".into(),
            _ if is_name && (is_shouted || (!has_capital && is_usually_name)) => {
                with_case_of("Title", &lemma)
            }
            Penn::Jj | Penn::Nn | Penn::Nns if is_usually_name && !word.contains('.') => {
                with_case_of(word, &lemma)
            }
            Penn::Nn | Penn::Nns | Penn::Rb | Penn::Uh if is_acronym => with_case_of(word, &lemma),
            Penn::Nnp | Penn::Nnps | Penn::Add => with_case_of(word, &lemma),
            _ => lemma,
        })
    }

    /// The lemma of a token, which may depend on its neighbours; empty if there is no such token.
    #[cfg(feature = "grammar")]
    pub fn lemma_in<'d>(&self, tagged: &Tagged<'d>, token: usize) -> Cow<'d, str> {
        let (Some(tags), word) = (tagged.tokens().get(token), tagged.word(token)) else {
            return Cow::Borrowed("");
        };
        if matches!(tags.upos(), Upos::Punct | Upos::Sym) && word.is_ascii() {
            return Cow::Borrowed(word);
        }
        // Before "been" or "got", "'s" is "has". Before other participles it is as often "is".
        if tags.penn() == Penn::Vbz && lookup_key(word) == "'s" {
            let next = (token + 1..tagged.tokens().len())
                .take(3)
                .find(|&next| !matches!(tagged.tokens()[next].upos(), Upos::Adv | Upos::Part));
            let is_perfect = next.is_some_and(|next| {
                ["been", "got", "had"].contains(&&*lookup_key(tagged.word(next)))
            });
            return Cow::Borrowed(if is_perfect { "have" } else { "be" });
        }
        self.lemma(word, tags.penn())
    }

    /// Puts a lemma into a form, keeping its capitals. Tags that mark no inflection give the
    /// lemma itself. `None` if it has no such form: *beautiful* needs *more*.
    pub fn inflect(&self, lemma: &str, form: Penn) -> Option<String> {
        let key = lookup_key(lemma);
        let tag = match form {
            Penn::Nnps => Penn::Nns,
            Penn::Rbr => Penn::Jjr,
            Penn::Rbs => Penn::Jjs,
            _ => form,
        };
        // "Mother-in-law" and "passer-by" inflect their first word.
        let joint = ["-in-", "-of-", "-at-", "-by"]
            .iter()
            .find_map(|joint| key.find(joint))
            .filter(|_| tag == Penn::Nns);
        let (head, rest) = key.split_at(joint.unwrap_or(key.len()));
        let (kept, added) = self.forms.rewrite(head, tag);
        let word = [kept, added, rest].concat();
        // A long adjective takes "more" and "most", whatever an old book may have done.
        let is_in_use = || {
            let [base, graded] = [key.strip_prefix("un").unwrap_or(&key), &word]
                .map(|word| Vocabulary::english().get(word));
            base.is_none_or(|base| base.syllables() <= 2)
                && graded.is_some_and(|graded| graded.zipf() > 1.2)
        };
        let exists = !matches!(tag, Penn::Jjr | Penn::Jjs) || is_in_use();
        (exists && !key.is_empty()).then(|| with_case_of(lemma, &word))
    }

    pub(super) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let (lemmas, forms) =
            (Rewriter::read(&file, LEMMA_SECTIONS)?, Rewriter::read(&file, FORM_SECTIONS)?);
        Ok(Self { file, lemmas, forms })
    }
}

impl fmt::Debug for Morphology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Morphology").finish_non_exhaustive()
    }
}

/// `word` with capitals where `model` has them. An ordinary word in capitals stays so to its
/// end, and an acronym takes a small ending: "CATS", "DVDs".
fn with_case_of(model: &str, word: &str) -> String {
    let is_ordinary = |entry: Entry| {
        entry.is(WordFlags::DALE_CHALL) || (model.len() > 4 && entry.is(WordFlags::DICTIONARY))
    };
    let is_shouted = model.len() > 1
        && !model.contains(char::is_lowercase)
        && Vocabulary::english().get(model).is_some_and(is_ordinary);
    let capitals = model.chars().map(char::is_uppercase).chain(std::iter::repeat(is_shouted));
    let mut cased = String::with_capacity(word.len());
    for (c, is_capital) in word.chars().zip(capitals) {
        if is_capital { cased.extend(c.to_uppercase()) } else { cased.push(c) }
    }
    cased
}
