mod error;
mod input;
mod pieces;

use std::collections::{BTreeMap, BTreeSet};

use edu_text_core::model::{Card, ModelFile};
use edu_text_core::support::one_line;
pub use error::BuildError;
pub use input::{NewLemma, NewSense, NewSynset};
use pieces::Pieces;

use crate::inflection::{irregular_key, key, possible_lemmas};
use crate::records::{
    IRREGULAR, KEYS, LEMMAS, LemmaRecord, PIECES, Records, SYNSETS, SynsetRecord,
};
use crate::{Dictionary, PartOfSpeech, SynsetId};

/// Makes a [`Dictionary`] of all that it is given, in any order. It filters nothing.
///
/// ```
/// use edu_dictionary::{Dictionary, DictionaryBuilder, NewLemma, NewSynset, PartOfSpeech};
/// use edu_text_core::model::Card;
///
/// let id = "00000001-n".parse()?;
/// let mut builder = DictionaryBuilder::new();
/// builder.add_synset(NewSynset::new(id, "a small wallaby of Western Australia"))?;
/// builder.add_lemma(NewLemma {
///     lemma: "quokka".into(),
///     pos: PartOfSpeech::Noun,
///     forms: vec!["quokkas".into()],
///     senses: vec![id.into()],
/// })?;
///
/// let saved = builder.build(&Card::named("Marsupials"))?.file().as_bytes().to_vec();
/// assert_eq!(Dictionary::from_bytes(saved)?.senses("Quokkas", None)[0].synset().id(), id);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DictionaryBuilder {
    /// By key, part of speech and spelling, which is their order in the file.
    lemmas: BTreeMap<(String, PartOfSpeech, String), NewLemma>,
    synsets: BTreeMap<SynsetId, NewSynset>,
}

/// Where each lemma and synset will be in the file.
struct Indices<'b> {
    lemmas: BTreeMap<(&'b str, PartOfSpeech), u32>,
    synsets: BTreeMap<SynsetId, u32>,
}

impl Indices<'_> {
    fn lemma(&self, lemma: &str, pos: PartOfSpeech) -> Result<u32, BuildError> {
        let index = self.lemmas.get(&(lemma, pos)).copied();
        index.ok_or_else(|| BuildError::MissingLemma(lemma.into(), pos))
    }

    fn synset(&self, id: &SynsetId) -> Result<u32, BuildError> {
        self.synsets.get(id).copied().ok_or(BuildError::MissingSynset(*id))
    }
}

impl DictionaryBuilder {
    /// Starts with no words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a meaning.
    ///
    /// # Errors
    ///
    /// If its id was added before.
    pub fn add_synset(&mut self, synset: NewSynset) -> Result<(), BuildError> {
        if self.synsets.contains_key(&synset.id) {
            return Err(BuildError::RepeatedSynset(synset.id));
        }
        self.synsets.insert(synset.id, synset);
        Ok(())
    }

    /// Adds a word or phrase. Lemmas that share a synset are synonyms.
    ///
    /// # Errors
    ///
    /// If it is blank, was added before or has a sense of another part of speech.
    pub fn add_lemma(&mut self, new: NewLemma) -> Result<(), BuildError> {
        if new.forms.iter().chain([&new.lemma]).any(|word| key(word).is_empty()) {
            return Err(BuildError::Blank(new.lemma));
        }
        if let Some(sense) = new.senses.iter().find(|sense| sense.synset.pos() != new.pos) {
            return Err(BuildError::WrongPartOfSpeech(new.lemma, new.pos, sense.synset));
        }
        let place = (key(&new.lemma), new.pos, one_line(&new.lemma));
        if self.lemmas.contains_key(&place) {
            return Err(BuildError::RepeatedLemma(new.lemma, new.pos));
        }
        self.lemmas.insert(place, new);
        Ok(())
    }

    /// Checks that all that is referred to was added, and packs it.
    ///
    /// # Errors
    ///
    /// If a synset or antonym that is referred to was not added, or the dictionary is too large.
    pub fn build(&self, card: &Card) -> Result<Dictionary, BuildError> {
        let indices = Indices {
            lemmas: self.lemmas.values().map(|new| (&*new.lemma, new.pos)).zip(0..).collect(),
            synsets: self.synsets.keys().copied().zip(0..).collect(),
        };
        let (mut keys, mut irregular) = (BTreeMap::new(), BTreeMap::new());
        let mut members = vec![Vec::new(); self.synsets.len()];
        let mut lemmas = Vec::new();
        for (index, ((lemma_key, _, spelling), new)) in (0..).zip(&self.lemmas) {
            let mut record = LemmaRecord {
                place: index - *keys.entry(lemma_key).or_insert(index),
                pos: new.pos,
                spelling: if spelling == lemma_key { "" } else { spelling },
                rules: 0,
                senses: Vec::new(),
                antonyms: Vec::new(),
            };
            for form in new.forms.iter().map(|form| key(form)).collect::<BTreeSet<_>>() {
                if let Some((_, rule)) = possible_lemmas(&form).find(|(it, _)| it == lemma_key) {
                    record.rules |= rule;
                } else if form != *lemma_key {
                    let mut slots = (0..).map(|nth| irregular_key(&form, nth));
                    let free = slots.find(|slot| !irregular.contains_key(slot));
                    irregular.extend(free.map(|slot| (slot, index)));
                }
            }
            for (rank, sense) in (0..).zip(&new.senses) {
                let synset = indices.synset(&sense.synset)?;
                members[synset as usize].push(index);
                record.senses.push((synset, sense.count));
                for antonym in &sense.antonyms {
                    record.antonyms.push((rank, indices.lemma(antonym, new.pos)?));
                }
            }
            lemmas.push(record);
        }

        let pieces = Pieces::of(self.synsets.values());
        let synsets = (self.synsets.values().zip(members))
            .map(|(new, members)| synset_record(new, members, &indices, &pieces))
            .collect::<Result<Vec<_>, _>>()?;

        let (keys, irregular) = (fst_of(keys), fst_of(irregular));
        let lemmas = Records::write(&lemmas).ok_or(BuildError::TooLarge)?;
        let synsets = Records::write(&synsets).ok_or(BuildError::TooLarge)?;
        let pieces = Records::write(pieces.texts()).ok_or(BuildError::TooLarge)?;
        let sections: [(&str, &[u8]); 5] = [
            (KEYS, &keys),
            (IRREGULAR, &irregular),
            (LEMMAS, &lemmas),
            (SYNSETS, &synsets),
            (PIECES, &pieces),
        ];
        let file = ModelFile::write(Dictionary::FORMAT, card, &sections);
        Ok(Dictionary::from_file(file).expect("the sections were just written"))
    }
}

fn synset_record(
    new: &NewSynset,
    mut lemmas: Vec<u32>,
    indices: &Indices<'_>,
    pieces: &Pieces,
) -> Result<SynsetRecord, BuildError> {
    let order = (new.synonyms.iter().map(|lemma| indices.lemma(lemma, new.id.pos())))
        .collect::<Result<Vec<_>, _>>()?;
    lemmas.dedup();
    lemmas.sort_by_key(|lemma| order.iter().position(|it| it == lemma).unwrap_or(usize::MAX));
    let related = |ids: &[SynsetId]| -> Result<Vec<u32>, BuildError> {
        ids.iter().map(|id| indices.synset(id)).collect()
    };
    Ok(SynsetRecord {
        id: new.id.0,
        topic: pieces.index(&new.topic),
        usage: new.usage.iter().map(|label| pieces.index(label)).collect(),
        lemmas,
        hypernyms: related(&new.hypernyms)?,
        similar: related(&new.similar)?,
        definition: pieces.encode(&new.definition),
    })
}

fn fst_of(indices: BTreeMap<impl AsRef<[u8]>, u32>) -> Vec<u8> {
    let map = fst::Map::from_iter(indices.into_iter().map(|(key, index)| (key, index.into())));
    map.expect("the keys are sorted").into_fst().into_inner()
}
