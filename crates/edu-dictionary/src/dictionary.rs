use std::cmp::Reverse;
use std::fmt;

use edu_text_core::model::{Bytes, Format, ModelError, ModelFile};

use crate::inflection::{irregular_key, key, possible_lemmas};
use crate::records::{
    IRREGULAR, KEYS, LEMMAS, LemmaRecord, PIECES, Records, SYNSETS, SynsetRecord,
};
use crate::{PartOfSpeech, Sense, Synset, SynsetId};

/// How many times commoner a lemma must be for its inflection to come before a lemma of that very
/// spelling: *are* is first a form of *be*, and *glasses* first a lemma.
const OWN_LEMMA_WEIGHT: u64 = 10;

/// Words and set phrases with their senses, read in place from a model file.
///
/// ```
/// use edu_dictionary::{Dictionary, PartOfSpeech};
///
/// let english = Dictionary::english();
/// let hot = english.senses("hottest", Some(PartOfSpeech::Adjective))[0];
/// assert_eq!(hot.antonyms(), ["cold"]);
/// assert_eq!(english.senses("gave up", None)[0].lemma(), "give up");
/// ```
#[derive(Clone)]
pub struct Dictionary {
    file: ModelFile,
    keys: fst::Map<Bytes>,
    irregular: fst::Map<Bytes>,
    pub(crate) lemmas: Records,
    pub(crate) synsets: Records,
    pub(crate) pieces: Records,
}

/// A lemma that a word may stand for.
struct Match<'d> {
    index: u32,
    record: LemmaRecord<'d>,
    is_inflected: bool,
}

impl Dictionary {
    /// The kind and version of a dictionary's file.
    pub const FORMAT: Format = Format { kind: "dictionary", version: 1 };

    /// The embedded part of Open English WordNet, without the words and senses that are unfit
    /// for children.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(Dictionary, edu_dictionary_english::MODEL)
    }

    edu_text_core::file_methods!(|file| {
        let dictionary = Self::from_file(file)?;
        dictionary.unsound_section().map_or(Ok(dictionary), |name| Err(ModelError::Malformed(name)))
    });

    /// The senses of a word or set phrase, inflected or not, in one part of speech or all.
    /// Letter case, accents, and hyphens in place of spaces make no difference to what is found.
    ///
    /// The likeliest lemma comes first, and each lemma's senses are in the dictionary's order.
    pub fn senses(&self, word: &str, pos: Option<PartOfSpeech>) -> Vec<Sense<'_>> {
        let key = key(word);
        let mut matches = self.with_form(&key);
        // "Co-operate" is "cooperate". But the hyphen of "re-sign" is there to keep two words apart.
        let may_be_closed = !key.starts_with("re ") || key.starts_with("re e");
        if matches.is_empty() && may_be_closed && !word.trim().contains(char::is_whitespace) {
            matches = self.with_form(&key.replace(' ', ""));
        }
        self.ranked_senses(matches, word, pos)
    }

    /// [`Self::senses`] for a word that is known to be a lemma: *found* does not give *find*.
    pub fn lemma_senses(&self, lemma: &str, pos: Option<PartOfSpeech>) -> Vec<Sense<'_>> {
        self.ranked_senses(self.with_key(&key(lemma)).collect(), lemma, pos)
    }

    /// The synset with this id.
    pub fn synset(&self, id: SynsetId) -> Option<Synset<'_>> {
        let (mut low, mut high) = (0, self.synsets.len());
        while low < high {
            let middle = low + (high - low) / 2;
            let synset = Synset::new(self, middle)?;
            match synset.id().cmp(&id) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(synset),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// Every synset, in the order of their ids.
    pub fn synsets(&self) -> impl Iterator<Item = Synset<'_>> {
        (0..self.synsets.len()).filter_map(|index| Synset::new(self, index))
    }

    /// How a lemma is written. The fst's values rise with its keys, so it also leads back to them.
    pub(crate) fn spelling(&self, lemma: u32) -> Option<String> {
        let record: LemmaRecord<'_> = self.lemmas.get(lemma)?;
        if !record.spelling.is_empty() {
            return Some(record.spelling.to_owned());
        }
        let first = lemma.checked_sub(record.place)?;
        String::from_utf8(self.keys.as_fst().get_key(first.into())?).ok()
    }

    pub(crate) fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let map = |name| fst::Map::new(file.section(name)?).or(Err(ModelError::Malformed(name)));
        Ok(Self {
            keys: map(KEYS)?,
            irregular: map(IRREGULAR)?,
            lemmas: Records::read(&file, LEMMAS)?,
            synsets: Records::read(&file, SYNSETS)?,
            pieces: Records::read(&file, PIECES)?,
            file,
        })
    }

    fn lemma_at(&self, index: u64) -> Option<Match<'_>> {
        let index = u32::try_from(index).ok()?;
        Some(Match { index, record: self.lemmas.get(index)?, is_inflected: false })
    }

    fn with_key<'d>(&'d self, key: &str) -> impl Iterator<Item = Match<'d>> + use<'d> {
        let first = self.keys.get(key);
        (0..).map_while(move |place: u32| {
            let found = self.lemma_at(first?.checked_add(place.into())?)?;
            (found.record.place == place).then_some(found)
        })
    }

    /// The lemmas with this key, and those of which it is an inflection.
    fn with_form(&self, key: &str) -> Vec<Match<'_>> {
        let mut matches: Vec<Match<'_>> = self.with_key(key).collect();
        let regular = possible_lemmas(key).flat_map(|(lemma, rule)| {
            self.with_key(&lemma).filter(move |found| found.record.rules & rule != 0)
        });
        let irregular = (0..)
            .map_while(|nth| self.irregular.get(irregular_key(key, nth)))
            .filter_map(|index| self.lemma_at(index));
        for found in regular.chain(irregular) {
            if matches.iter().all(|known| known.index != found.index) {
                matches.push(Match { is_inflected: true, ..found });
            }
        }
        matches
    }

    fn ranked_senses(
        &self,
        mut matches: Vec<Match<'_>>,
        word: &str,
        pos: Option<PartOfSpeech>,
    ) -> Vec<Sense<'_>> {
        matches.retain(|found| pos.is_none_or(|pos| pos == found.record.pos));
        matches.sort_by_key(|Match { record, is_inflected, .. }| {
            // A lemma with capitals is first if the word has just those, and otherwise last.
            let has_capitals = record.spelling.contains(char::is_uppercase);
            let case_fit = has_capitals.then(|| record.spelling == word.trim());
            let uses = record.senses.iter().map(|&(_, count)| u64::from(count)).sum::<u64>();
            let weight = if *is_inflected { 1 } else { OWN_LEMMA_WEIGHT };
            Reverse((case_fit == Some(true), case_fit.is_none(), (uses + 1).saturating_mul(weight)))
        });
        matches.into_iter().flat_map(|found| Sense::all(self, found.index, found.record)).collect()
    }

    fn unsound_section(&self) -> Option<&'static str> {
        let Self { lemmas, synsets, pieces, .. } = self;
        let is_sound_lemma = |index, lemma: LemmaRecord<'_>| {
            lemma.place <= index
                && synsets.has_all(lemma.senses.iter().map(|(synset, _)| synset))
                && lemmas.has_all(lemma.antonyms.iter().map(|(_, antonym)| antonym))
        };
        let is_sound_synset = |index: u32, synset: SynsetRecord| {
            synsets.get::<u32>(index + 1).is_none_or(|next| synset.id < next)
                && pieces.has_all(synset.definition.iter().chain(&synset.usage))
                && pieces.has_all([&synset.topic])
                && lemmas.has_all(&synset.lemmas)
                && synsets.has_all(synset.hypernyms.iter().chain(&synset.similar))
        };
        let checks = [
            (KEYS, self.keys.as_fst().verify().is_ok()),
            (IRREGULAR, self.irregular.as_fst().verify().is_ok()),
            (LEMMAS, lemmas.all(is_sound_lemma)),
            (SYNSETS, synsets.all(is_sound_synset)),
            (PIECES, pieces.all(|_, _: &str| true)),
        ];
        checks.into_iter().find(|(_, is_sound)| !is_sound).map(|(name, _)| name)
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Dictionary"))
            .field("lemmas", &self.lemmas.len())
            .field("synsets", &self.synsets.len())
            .finish_non_exhaustive()
    }
}
