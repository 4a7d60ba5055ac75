use edu_text_core::Vocabulary;
use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{SyllablesPerWord, WordsPerSentence};
use crate::numbers::Numerals;

/// French.
pub static FRENCH: Rules = Rules {
    code: "fr",
    name: "French",
    kinds: ["words-fr", "grade-fr"],
    stemmer: Algorithm::French,
    markers: "les et est une dans pour qui sur pas au aux avec ce cette sont ils elle du nous \
            vous mais très leur",
    abbreviations: Abbreviations {
        leading: "m mm mme mmes mlle dr pr me st ste cf ex env av bd apr c.-à-d",
        before_number: "p pp no art chap fig vol tél",
        general: "",
        trailing: "etc j.-c",
    },
    rarer_abbreviations: Abbreviations {
        leading: "mlles mgr mr prof vs ap",
        before_number: "t al éd max min réf ch sept",
        general: "janv févr avr juil oct nov déc cie hab coll dir trad op cit ibid jr",
        trailing: "",
    },
    elisions: "c d j l m n s t qu jusqu lorsqu puisqu quoiqu",
    endings: &[
        "e", "s", "x", "es", "ent", "er", "ir", "re", "é", "ée", "és", "ées", "i", "ie", "is",
        "ies", "it", "u", "ue", "us", "ues", "ez", "ons", "eons", "ea", "eait", "eaient", "eant",
        "ais", "ait", "aient", "ions", "iez", "ant", "ante", "ants", "antes", "a", "ai", "as",
        "èrent", "irent", "era", "erai", "eras", "erons", "erez", "eront", "erait", "erais",
        "eraient", "ira", "iront", "irait", "issent", "issait", "issaient", "issant", "ement",
        "ment",
    ],
    base_endings: &["", "e", "er", "ir", "re", "é", "ait"],
    ordinal_endings: "e er re ère ème es èmes ers nd nde",
    is_hiatus: |a, b| match (a, b) {
        ('é', _) => b != 'e',
        ('a' | 'o', 'é' | 'è' | 'ë' | 'ï') | ('o', 'a') => true,
        _ => false,
    },
    respell,
    numerals: Numerals {
        below_hundred: [
            "2111111111",
            "1111211222",
            "1322222222",
            "1322222222",
            "2433333333",
            "2433333333",
            "2433333333",
            "3433433444",
            "3444444444",
            "4444544555",
        ],
        hundreds: "122222222",
        thousand: 1,
        million: 2,
        comma: 2,
        percent: 2,
        has_years_in_hundreds: false,
    },
    formulas: &[
        // Kandel and Moles (1958).
        Formula::ease(
            "kandel_moles",
            "Kandel-Moles",
            207.0,
            &[(WordsPerSentence, -1.015), (SyllablesPerWord, -73.6)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};

fn respell(key: &str, vocabulary: &Vocabulary) -> Option<String> {
    let spoken = respell_ent(key, vocabulary);
    part_after_cluster(spoken.as_deref().unwrap_or(key)).or(spoken)
}

/// After a consonant and *l* or *r*, *i* and *u* are a syllable of their own: *cri-er*, *cru-el*.
fn part_after_cluster(key: &str) -> Option<String> {
    let (at, _) = key.match_indices(['i', 'u']).find(|&(at, _)| {
        let (before, after) = (key[..at].trim_end_matches('o'), &key[at + 1..]);
        let cluster = before.strip_suffix(['l', 'r']);
        cluster.is_some_and(|it| it.ends_with(['b', 'c', 'd', 'f', 'g', 'p', 't', 'v']))
            && after.starts_with(['a', 'â', 'e', 'é', 'è', 'o'])
            && !matches!(after, "e" | "es" | "ent")
    })?;
    Some(format!("{}-{}", &key[..=at], &key[at + 1..]))
}

/// *-ent* is silent in a verb (*parlent*), and sounded in a word that has a plural (*parents*).
fn respell_ent(key: &str, vocabulary: &Vocabulary) -> Option<String> {
    let stem = key.strip_suffix("ent").filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o']))?;
    let has = |ending: &str| vocabulary.get_key(&[stem, ending].concat()).is_some();
    if has("ents") {
        Some([stem, "ant"].concat())
    } else {
        ["ait", "er", "eait"].into_iter().any(has).then(|| [stem, "es"].concat())
    }
}
