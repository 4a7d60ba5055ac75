//! Tells the language of a text.

use edu_text_core::{Document, English, Language, lookup_key};

use crate::LanguagePack;

/// A long text is judged by this many pieces of it, of this many bytes each.
const PIECES: usize = 4;
const PIECE_BYTES: usize = 500;

/// The language that a text seems to be in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Detected {
    /// English.
    English,
    /// A language whose feature is on.
    Pack(&'static LanguagePack),
    /// Another language, by its name in English.
    Other(&'static str),
    /// The text is too short to tell, or has no words.
    Unknown,
}

impl Detected {
    /// The language to analyse the text in, if it is built in.
    pub fn language(self) -> Option<&'static dyn Language> {
        match self {
            Self::English => Some(English::embedded()),
            Self::Pack(pack) => Some(pack),
            Self::Other(_) | Self::Unknown => None,
        }
    }
}

/// Tells a text's language among the 70 that `whatlang` knows. Where that is unsure, as it is of
/// a sentence or two, the vocabularies of the built-in languages decide.
///
/// ```
/// use edu_text_languages::{Detected, detect};
///
/// let polish = "Wczoraj wieczorem poszliśmy z dziećmi na długi spacer wzdłuż rzeki.";
/// assert!(matches!(detect(polish), Detected::Other("Polish")));
/// assert!(matches!(detect("We went for a walk."), Detected::English));
/// ```
pub fn detect(text: &str) -> Detected {
    let sample = sample(text);
    let Some(info) = whatlang::detect(&lookup_key(&sample)) else { return Detected::Unknown };
    let built_in = || LanguagePack::all().map(Detected::Pack).chain([Detected::English]);
    let name = info.lang().eng_name();
    let named = built_in().find(|it| it.language().is_some_and(|it| it.name() == name));
    let by_words = || {
        let fits = built_in().filter_map(|it| Some((it, fit(&sample, it.language()?)?)));
        fits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(best, _)| best)
    };
    match (info.is_reliable(), named) {
        (true, Some(named)) => named,
        (true, None) => Detected::Other(name),
        (false, _) => by_words().unwrap_or(Detected::Unknown),
    }
}

/// The sum of the log frequencies of a text's words, if it can be in the language at all.
fn fit(text: &str, language: &dyn Language) -> Option<f32> {
    let document = Document::with_language(text, language).ok()?;
    document.check_language().ok()?;
    Some(document.words().iter().map(|word| word.entry().zipf().max(2.5)).sum())
}

fn sample(text: &str) -> String {
    if text.len() <= PIECES * PIECE_BYTES {
        return text.into();
    }
    let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let piece = |number| {
        let start = text.len() / PIECES * number + (text.len() / PIECES - PIECE_BYTES) / 2;
        &text[boundary(start)..boundary(start + PIECE_BYTES)]
    };
    (0..PIECES).map(piece).collect::<Vec<_>>().join(" ")
}
