//! Plain definitions and simpler words for the senses that school texts use.

use std::sync::LazyLock;

use edu_dictionary::{PartOfSpeech, Sense, SynsetId};
use edu_text_core::Entry;
use edu_text_core::grammar::{Penn, inflect};
use edu_text_core::support::fingerprint;
use rustc_hash::{FxHashMap, FxHashSet};

/// A row of the plain definitions.
#[derive(Debug, PartialEq)]
pub(crate) struct Plain {
    pub lemma: &'static str,
    pub definition: &'static str,
    simpler: &'static str,
    cues: &'static str,
    /// The first of its synsets, which it suits best.
    main: Option<SynsetId>,
}

type Rows = FxHashMap<SynsetId, Vec<Plain>>;

static ROWS: LazyLock<Rows> = LazyLock::new(|| {
    let mut rows = Rows::default();
    for line in edu_words_english::PLAIN_DEFINITIONS.lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split('\t');
        let [lemma, ids, definition, simpler, cues] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let ids = ids.split(' ').filter_map(|id| id.parse().ok());
        let main = ids.clone().next();
        for id in ids {
            rows.entry(id).or_default().push(Plain { lemma, definition, simpler, cues, main });
        }
    }
    rows
});

/// The one row of each adjective that has only one.
static ADJECTIVES: LazyLock<FxHashMap<&str, Option<&Plain>>> = LazyLock::new(|| {
    let mut rows = FxHashMap::default();
    for row in ROWS.iter().filter(|(id, _)| id.pos() == PartOfSpeech::Adjective).flat_map(|it| it.1)
    {
        let only = rows.entry(row.lemma).or_insert(Some(row));
        only.take_if(|other| *other != row);
    }
    rows
});

/// The fingerprints of every form of the words that have a technical sense or are in a set phrase.
static EVERYDAY: LazyLock<FxHashSet<u64>> = LazyLock::new(|| {
    let rows = ROWS.values().flatten().filter(|row| row.is_technical() || row.lemma.contains(' '));
    let forms = |word| {
        [Penn::Vb, Penn::Nns, Penn::Vbd, Penn::Vbn, Penn::Vbg].map(|form| inflect(word, form))
    };
    let words = FxHashSet::from_iter(rows.flat_map(|row| row.lemma.split(' ')));
    words.into_iter().flat_map(forms).flatten().map(|form| fingerprint(&form)).collect()
});

/// Whether a word may be worth explaining, however easy it is.
pub(crate) fn may_hide_a_meaning(entry: Entry) -> bool {
    EVERYDAY.contains(&entry.fingerprint())
}

impl Plain {
    /// For an adverb that means "in such a manner", the row of its adjective.
    pub fn of_adjective(adverb: Sense<'_>) -> Option<&'static Self> {
        let lemma = adverb.lemma();
        let stem = lemma.strip_suffix("ly").filter(|_| adverb.pos() == PartOfSpeech::Adverb)?;
        let spellings =
            [stem.into(), format!("{stem}le"), format!("{}y", stem.trim_end_matches('i'))];
        let row = spellings.iter().find_map(|it: &String| *ADJECTIVES.get(it.as_str())?)?;
        adverb.definition().contains(row.lemma).then_some(row)
    }

    /// The row for this very lemma and sense.
    pub fn of(sense: Sense<'_>) -> Option<&'static Self> {
        let rows = ROWS.get(&sense.synset().id())?;
        let lemma = sense.lemma();
        rows.iter().find(|row| row.lemma == lemma)
    }

    /// The rows for the sense's synonyms.
    pub fn of_synonyms(sense: Sense<'_>) -> Vec<&'static Self> {
        let Some(rows) = ROWS.get(&sense.synset().id()) else { return Vec::new() };
        let synonyms = sense.synonyms();
        let main = rows.iter().filter(|row| row.main == Some(sense.synset().id()));
        main.filter(|row| synonyms.iter().any(|it| it == row.lemma)).collect()
    }

    /// Lemmas that can stand for it, best first.
    pub fn simpler(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.simpler.split(',').filter(|word| !word.is_empty())
    }

    /// Words that show a technical sense to be meant. Other senses have none.
    pub fn cues(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.cues.split_ascii_whitespace()
    }

    pub fn is_technical(&self) -> bool {
        !self.cues.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use edu_dictionary::Dictionary;
    use edu_text_core::is_fit_for_children;

    use super::*;

    #[test]
    fn every_row_is_of_a_sense_in_the_dictionary_and_is_fit_for_children() {
        let mut faults = Vec::new();
        for (&id, rows) in ROWS.iter() {
            let lemmas = Dictionary::english().synset(id).map(|it| it.lemmas()).unwrap_or_default();
            faults.extend(rows.iter().filter(|row| {
                !lemmas.iter().any(|it| it == row.lemma)
                    || row.definition.is_empty()
                    || !is_fit_for_children(&format!("{}. {}", row.definition, row.simpler))
            }));
        }
        assert!(!ROWS.is_empty() && faults.is_empty(), "{faults:#?}");
    }
}
