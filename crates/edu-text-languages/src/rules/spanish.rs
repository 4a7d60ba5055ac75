use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{LettersPerWord, SentencesPerWord, SyllablesPerWord, WordsPerSentence};
use crate::numbers::Numerals;
use crate::syllables::is_strong;

/// Spanish.
pub static SPANISH: Rules = Rules {
    code: "es",
    name: "Spanish",
    kinds: ["words-es", "grade-es"],
    stemmer: Algorithm::Spanish,
    markers: "el los las y sus pero muy fue hay están también cuando más ellos había unos",
    abbreviations: Abbreviations {
        leading: "sr sra srta sres dr dra d dña ud uds vd vds prof lic ing av avda ej aprox sto \
            sta ee",
        before_number: "p pág págs núm art cap fig vol tel",
        general: "",
        trailing: "etc uu ee.uu",
    },
    rarer_abbreviations: Abbreviations {
        leading: "sras dres profa arq gral excmo excma ilmo ilma pdte mons fr cf vs p.ej st mr mrs",
        before_number: "pp no nro n tfno ed arts máx mín s",
        general: "dpto depto cía hnos admón ltda a.c d.c s.a ene feb abr ago sept oct nov dic jr",
        trailing: "",
    },
    endings: &[
        "a", "o", "e", "as", "os", "es", "s", "n", "an", "en", "ar", "er", "ir", "ado", "ada",
        "ados", "adas", "ido", "ida", "idos", "idas", "ando", "iendo", "ó", "ió", "é", "í", "aba",
        "aban", "abas", "ábamos", "ía", "ían", "ías", "íamos", "aron", "ieron", "aste", "iste",
        "amos", "emos", "imos", "áis", "éis", "ará", "arán", "erá", "erán", "irá", "irán", "aré",
        "aría", "arían", "ería", "iría", "ara", "aran", "iera", "ieran", "arse", "erse", "irse",
        "arlo", "arla", "arlos", "arlas", "arle", "arles", "arme", "arte", "arnos", "ernos",
        "erme", "erte", "irnos", "irme", "irte", "arles", "erlos", "ándome", "erlo", "erla",
        "erle", "irlo", "irla", "irle", "ándose", "iéndose", "ándolo", "ándole", "ito", "uito",
        "uita", "uitos", "uitas", "ita", "itos", "itas", "cito", "cita", "illo", "illa", "ísimo",
        "ísima", "mente", "amente",
    ],
    base_endings: &["", "o", "a", "e", "ar", "er", "ir", "ado"],
    ordinal_endings: "o a er os as ro do to",
    is_hiatus: |a, b| is_strong(a) && is_strong(b),
    numerals: Numerals {
        below_hundred: [
            "2211221222",
            "1222323444",
            "2433443444",
            "2544554555",
            "3655665666",
            "3655665666",
            "3655665666",
            "3655665666",
            "3655665666",
            "3655665666",
        ],
        hundreds: "233433444",
        thousand: 1,
        million: 3,
        comma: 2,
        percent: 3,
        has_years_in_hundreds: false,
    },
    formulas: &[
        // Fernández Huerta (1959), with words per sentence, as corrected by Law (2011).
        Formula::ease(
            "fernandez_huerta",
            "Fernández Huerta",
            206.84,
            &[(SyllablesPerWord, -60.0), (WordsPerSentence, -1.02)],
        ),
        // Szigriszt-Pazos (1993).
        Formula::ease(
            "szigriszt_pazos",
            "Szigriszt-Pazos",
            206.835,
            &[(SyllablesPerWord, -62.3), (WordsPerSentence, -1.0)],
        ),
        // Gutiérrez de Polini (1972).
        Formula::ease(
            "gutierrez_polini",
            "Gutiérrez de Polini",
            95.2,
            &[(LettersPerWord, -9.7), (WordsPerSentence, -0.35)],
        ),
        // Crawford (1985), made for primary school.
        Formula::grade(
            "crawford",
            "Crawford",
            -3.407,
            &[(SyllablesPerWord, 4.9), (SentencesPerWord, -20.5)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};
