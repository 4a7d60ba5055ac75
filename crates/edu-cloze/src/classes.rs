//! The parts of speech that each word usually has.

use std::fmt;

use edu_text_core::grammar::{Penn, Tagged, Upos};
use edu_text_core::lookup_key;
use edu_text_core::model::{Bytes, Card, Format, ModelError, ModelFile, WordTable};
use edu_text_core::support::is_one_of;
use rustc_hash::FxHashMap;

use crate::{Error, words};

/// The forms of content words. A word's entry has a bit for each.
const FORMS: [Penn; 11] = [
    Penn::Nn,
    Penn::Nns,
    Penn::Vb,
    Penn::Vbd,
    Penn::Vbg,
    Penn::Vbn,
    Penn::Vbz,
    Penn::Jj,
    Penn::Jjr,
    Penn::Jjs,
    Penn::Rb,
];
/// A word has a class if this share of its uses do.
const LEAST_CLASS_SHARE: f32 = 0.4;
const LEAST_FORM_SHARE: f32 = 0.08;
const LEAST_USES: u32 = 4;

fn place(form: Penn) -> Option<usize> {
    let form = match form {
        Penn::Vbp => Penn::Vb,
        Penn::Rbr => Penn::Jjr,
        Penn::Rbs => Penn::Jjs,
        other => other,
    };
    FORMS.iter().position(|&each| each == form)
}

/// The open class that a form belongs to.
pub(crate) fn class_of(form: Penn) -> Option<Upos> {
    Some(match FORMS[place(form)?] {
        Penn::Nn | Penn::Nns => Upos::Noun,
        Penn::Jj | Penn::Jjr | Penn::Jjs => Upos::Adj,
        Penn::Rb => Upos::Adv,
        _ => Upos::Verb,
    })
}

/// The content words that may be distractors, each with the forms that it usually is.
///
/// ```
/// use edu_cloze::WordClasses;
/// use edu_text_core::grammar::Penn;
///
/// let classes = WordClasses::english();
/// assert!(classes.is("geese", Penn::Nns) && !classes.is("table", Penn::Vb));
/// ```
#[derive(Clone)]
pub struct WordClasses {
    file: ModelFile,
    forms: WordTable<2>,
    /// For each form: a line for each of its words, rarest first.
    ranked: Vec<Bytes>,
}

impl WordClasses {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "word-classes", version: 1 };

    /// The embedded English table.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(WordClasses, edu_cloze_english::WORD_CLASSES)
    }

    edu_text_core::file_methods!();

    /// Whether a lower-case word is often used as this form.
    pub fn is(&self, word: &str, form: Penn) -> bool {
        place(form).is_some_and(|place| self.bits(word) >> place & 1 == 1)
    }

    /// The forms that a lower-case word is often used as.
    pub fn forms(&self, word: &str) -> impl Iterator<Item = Penn> + use<> {
        let bits = self.bits(word);
        (0..).zip(FORMS).filter(move |(place, _)| bits >> place & 1 == 1).map(|(_, form)| form)
    }

    /// Up to `reach` words of a form on each side of a Zipf frequency, rarest first.
    pub(crate) fn near_frequency(&self, form: Penn, zipf: f32, reach: usize) -> Vec<&str> {
        let lines = place(form).and_then(|place| str::from_utf8(&self.ranked[place]).ok());
        let mut all: Vec<_> = lines.unwrap_or_default().split_ascii_whitespace().collect();
        let middle = all.partition_point(|word| words::zipf(word) < zipf);
        all.truncate(middle + reach);
        all.split_off(middle.saturating_sub(reach))
    }

    fn bits(&self, word: &str) -> u16 {
        self.forms.get_word(word).map_or(0, u16::from_le_bytes)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let ranked =
            FORMS.iter().map(|form| file.section(form.name())).collect::<Result<_, _>>()?;
        Ok(Self { forms: WordTable::read(&file)?, ranked, file })
    }
}

impl fmt::Debug for WordClasses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordClasses").finish_non_exhaustive()
    }
}

/// Learns [`WordClasses`] from tagged text, so that distractors keep to its vocabulary.
///
/// ```
/// use edu_cloze::WordClassTrainer;
/// use edu_text_core::{Document, grammar::Penn, model::Card};
///
/// let mut trainer = WordClassTrainer::default();
/// trainer.add(&Document::new(&"The otter swims. ".repeat(5))?.tag());
/// assert!(trainer.train(&Card::default())?.is("otter", Penn::Nn));
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct WordClassTrainer {
    uses: FxHashMap<String, Uses>,
}

#[derive(Clone, Debug, Default)]
struct Uses {
    /// As each form, and then as anything else.
    forms: [u32; FORMS.len() + 1],
    /// The word that most often comes before it, and its lead over all others together.
    leader: (String, u32),
}

impl Uses {
    /// Whether the word lives in one phrase, as *behalf* and *capita* do.
    fn is_bound(&self) -> bool {
        let total: u64 = self.forms.iter().copied().map(u64::from).sum();
        self.leader.0.starts_with(char::is_alphabetic) && 3 * u64::from(self.leader.1) > total
    }
}

impl WordClassTrainer {
    /// Counts the words of a text.
    pub fn add(&mut self, tagged: &Tagged<'_>) {
        for (index, token) in tagged.tokens().iter().enumerate() {
            let before = lookup_key(tagged.word(index.wrapping_sub(1)));
            let is_whole = before != "-" && tagged.word(index + 1) != "-";
            let place = place(token.penn()).filter(|_| token.upos().is_content() && is_whole);
            let uses = self.uses.entry(lookup_key(tagged.word(index)).into_owned()).or_default();
            let count = &mut uses.forms[place.unwrap_or(FORMS.len())];
            *count = count.saturating_add(1);
            // Boyer and Moore's vote, which finds a majority in constant space.
            match &mut uses.leader {
                _ if is_one_of(&before, "the a an to") => {}
                (leader, lead) if *leader == before => *lead = lead.saturating_add(1),
                (_, 0) => uses.leader = (before.into_owned(), 1),
                (_, lead) => *lead -= 1,
            }
        }
    }

    /// The table of the dictionary words that were met often enough.
    ///
    /// # Errors
    ///
    /// If no dictionary word was met often enough.
    pub fn train(self, card: &Card) -> Result<WordClasses, Error> {
        let bits_of = |uses: &[u32]| {
            let total: f32 = uses.iter().map(|&count| count as f32).sum();
            let is_usual = |&place: &usize| {
                let same_class = FORMS
                    .iter()
                    .zip(uses)
                    .filter(|(form, _)| class_of(**form) == class_of(FORMS[place]));
                uses[place] >= LEAST_USES
                    && uses[place] as f32 >= LEAST_FORM_SHARE * total
                    && same_class.map(|(_, &count)| count as f32).sum::<f32>()
                        >= LEAST_CLASS_SHARE * total
            };
            (0..FORMS.len()).filter(is_usual).map(|place| 1_u16 << place).sum::<u16>()
        };
        let mut entries: Vec<_> = (self.uses.iter())
            .filter(|(_, uses)| !uses.is_bound())
            .map(|(word, uses)| (word, bits_of(&uses.forms)))
            .filter(|&(word, bits)| bits != 0 && words::is_plain_word(word))
            .collect();
        if entries.is_empty() {
            return Err(Error::TooLittleData("no dictionary word was met often enough"));
        }
        entries.sort_by_cached_key(|&(word, _)| (words::zipf(word).to_bits(), word));
        let table = WordTable::new(entries.iter().map(|(word, bits)| (word, bits.to_le_bytes())));
        let ranked: [String; FORMS.len()] = std::array::from_fn(|place| {
            let in_form = entries.iter().filter(|(_, bits)| bits >> place & 1 == 1);
            in_form.flat_map(|(word, _)| [word, "\n"]).collect()
        });
        let lists = FORMS.iter().zip(&ranked).map(|(form, lines)| (form.name(), lines.as_bytes()));
        let sections: Vec<_> = table.sections().into_iter().chain(lists).collect();
        let file = ModelFile::write(WordClasses::FORMAT, card, &sections);
        Ok(WordClasses::from_file(file).expect("the sections were just written"))
    }
}
