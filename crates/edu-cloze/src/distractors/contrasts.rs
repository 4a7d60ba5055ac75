//! Contrast lists: for each sense of a common word, words of its kind with another meaning. A word
//! may also have its grammar patterns and definitions.

use edu_text_core::grammar::Upos;
use edu_text_core::model::{Bytes, Format, ModelError, ModelFile, WordTable};

/// Opens a line that lists the words whose own lists hold the headword.
pub(super) const REVERSE: char = '<';
/// Opens a line that holds definitions.
pub(super) const DEFINITION: char = '=';
/// Opens a line that holds the codes of a word's grammar patterns.
pub(super) const PATTERNS: char = ':';
/// The letter that stands for each class in a list.
pub(super) const CLASSES: [(char, Upos); 4] =
    [('n', Upos::Noun), ('v', Upos::Verb), ('a', Upos::Adj), ('r', Upos::Adv)];

/// The embedded lists, read in place.
pub(crate) struct Contrasts {
    /// Where each lemma's lines start.
    starts: WordTable<4>,
    /// Lines of a class letter and lemmas. A blank line ends a lemma's.
    lines: Bytes,
}

impl Contrasts {
    pub(super) const FORMAT: Format = Format { kind: "contrasts", version: 1 };
    pub(super) const SECTION: &'static str = "lines";

    pub(crate) fn english() -> &'static Self {
        edu_text_core::embedded!(Contrasts, edu_cloze_english::CONTRASTS)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        Ok(Self { starts: WordTable::read(&file)?, lines: file.section(Self::SECTION)? })
    }

    /// A list for each sense of a lemma, commonest first. Each is lemmas, best first, separated by spaces.
    pub(crate) fn senses(&self, lemma: &str, class: Upos) -> impl Iterator<Item = &str> + use<'_> {
        self.lines(lemma, class).filter_map(|line| line.strip_prefix(' '))
    }

    /// The lemmas whose lists hold this one, the most alike first.
    pub(crate) fn reverse(&self, lemma: &str, class: Upos) -> impl Iterator<Item = &str> + use<'_> {
        let lines = self.lines(lemma, class).filter_map(|line| line.strip_prefix(REVERSE));
        lines.flat_map(str::split_ascii_whitespace)
    }

    /// What a lemma nearly always means and then three things that it does not, separated by ` | `.
    pub(crate) fn definitions(&self, lemma: &str, class: Upos) -> Option<&str> {
        self.lines(lemma, class).find_map(|line| line.strip_prefix(DEFINITION))
    }

    /// The codes of the patterns that a lemma takes, separated by spaces.
    pub(super) fn patterns(&self, lemma: &str, class: Upos) -> Option<&str> {
        self.lines(lemma, class).find_map(|line| line.strip_prefix(PATTERNS))
    }

    fn lines(&self, lemma: &str, class: Upos) -> impl Iterator<Item = &str> + use<'_> {
        let start = self.starts.get_word(lemma).map(|start| u32::from_le_bytes(start) as usize);
        let rest = start.and_then(|start| self.lines.get(start..)).unwrap_or_default();
        let letter = CLASSES.iter().find(|(_, own)| *own == class).map(|(letter, _)| *letter);
        let lines = rest.split(|&byte| byte == b'\n').take_while(|line| !line.is_empty());
        lines.filter_map(move |line| str::from_utf8(line).ok()?.strip_prefix(letter?))
    }
}
