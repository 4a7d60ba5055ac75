use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{SyllablesPerWord, WordsPerSentence};
use crate::numbers::Numerals;
use crate::syllables::is_strong;

/// Portuguese.
pub static PORTUGUESE: Rules = Rules {
    code: "pt",
    name: "Portuguese",
    kinds: ["words-pt", "grade-pt"],
    stemmer: Algorithm::Portuguese,
    markers: "não uma um os do em com ao são foi ele ela muito também é na pelo pela seu sua \
            você isso eles",
    abbreviations: Abbreviations {
        leading: "sr sra srs sras srta dr dra drs prof profa eng exmo exma d av sto sta pe gen cel \
            dep cf ex p.ex aprox vs st mr",
        before_number: "p pp pág págs n no núm art arts cap fig vol tel séc ed máx mín",
        general: "ltda lda cia depto a.c d.c s.a jan fev abr jun jul ago nov jr",
        trailing: "etc",
    },
    elisions: "d",
    endings: &[
        "a", "o", "e", "as", "os", "es", "s", "m", "am", "em", "ar", "er", "ir", "á", "ê", "ado",
        "ada", "ados", "adas", "ido", "ida", "idos", "idas", "ando", "endo", "indo", "ou", "eu",
        "iu", "ei", "i", "ava", "avam", "ávamos", "ia", "iam", "aram", "eram", "iram", "amos",
        "emos", "imos", "ará", "arão", "erá", "erão", "irá", "aria", "ariam", "eria", "iria",
        "asse", "assem", "esse", "isse", "ara", "arem", "erem", "ão", "ões", "ães", "inho", "inha",
        "inhos", "inhas", "zinho", "zinha", "íssimo", "íssima", "mente", "amente",
    ],
    base_endings: &["", "o", "a", "e", "ar", "er", "ir", "ado", "ão"],
    ordinal_endings: "o a os as",
    is_hiatus: |a, b| {
        is_strong(a) && is_strong(b) && !matches!((a, b), ('ã' | 'õ', _) | ('a', 'o'))
    },
    respell: |key, _| part_hiatuses(key),
    numerals: Numerals {
        below_hundred: [
            "2111221222",
            "1222323434",
            "2444554555",
            "2444554555",
            "3555665666",
            "3555665666",
            "3555665666",
            "3555665666",
            "3555665666",
            "3555665666",
        ],
        hundreds: "233433444",
        thousand: 1,
        million: 2,
        comma: 3,
        percent: 3,
        has_years_in_hundreds: false,
    },
    formulas: &[
        // Martins, Ghiraldelo, Nunes and Oliveira (1996).
        Formula::ease(
            "flesch_martins",
            "Flesch-Martins",
            248.835,
            &[(WordsPerSentence, -1.015), (SyllablesPerWord, -84.6)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};

/// *I* and *u* are a syllable before a vowel (*cri-an-ça*, *ri-o*) unless the stress is marked
/// earlier (*his-tó-ria*), and after one before *nh* or a final consonant (*ra-i-nha*, *ju-iz*).
fn part_hiatuses(key: &str) -> Option<String> {
    let is_vowel = |c: char| "aeiouáéíóúâêôãõ".contains(c);
    let is_glide = |before: &str| before.ends_with("gu") || before.ends_with("qu");
    let stress = key.find(['á', 'é', 'í', 'ó', 'ú', 'â', 'ê', 'ô']).unwrap_or(key.len());
    let is_apart = |&(at, letter): &(usize, &str)| {
        let (before, after) = (&key[..at], &key[at + 1..]);
        (1..stress).contains(&at)
            && !before.ends_with(is_vowel)
            && !is_glide(&key[..at + letter.len()])
            && after.starts_with(|c| is_vowel(c) && is_strong(c))
    };
    let is_closed = |&(at, _): &(usize, &str)| {
        let (before, after) = (&key[..at], &key[at + 1..]);
        let ends_syllable = after.starts_with("nh") || matches!(after, "r" | "z" | "m");
        ends_syllable && before.ends_with(['a', 'o', 'u']) && !is_glide(before)
    };
    let rising = key.match_indices(['i', 'u']).find(is_apart).map(|(at, _)| at + 1);
    let cut = rising.or_else(|| Some(key.match_indices('i').find(is_closed)?.0))?;
    Some(format!("{}-{}", &key[..cut], &key[cut..]))
}
