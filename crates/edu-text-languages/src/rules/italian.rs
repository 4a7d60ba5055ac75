use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{LettersPerWord, SentencesPerWord, SyllablesPerWord, WordsPerSentence};
use crate::numbers::Numerals;
use crate::syllables::is_strong;

/// Italian.
pub static ITALIAN: Rules = Rules {
    code: "it",
    name: "Italian",
    kinds: ["words-it", "grade-it"],
    stemmer: Algorithm::Italian,
    markers: "di che è per non gli della delle degli dei nel nella sono anche più alla questo \
            molto hanno ed sul dal",
    abbreviations: Abbreviations {
        leading: "sig sigg sig.ra dott dott.ssa dr prof prof.ssa avv ing arch geom rag on sen mons \
            egr gent spett cfr es ca vs s ss st mr",
        before_number: "art artt n nn nr num p pp pag pagg cap fig vol tel tab par lett l all co reg \
            prot d.lgs lgs max min",
        general: "sec cod civ proc doc rif succ mod op cit soc a.c d.c s.p.a s.r.l jr",
        trailing: "ecc etc",
    },
    elisions: "l un d c s m t v n gl dell all dall nell sull coll quest quell anch com cos dov \
            quand senz tutt mezz vent trent quarant cinquant cent sant bell buon nessun \
            ciascun qualcun qualcos nient grand pover",
    endings: &[
        "a", "o", "e", "i", "he", "hi", "are", "ere", "ire", "ato", "ata", "ati", "ate", "ito",
        "ita", "iti", "ite", "uto", "uta", "uti", "ute", "ando", "endo", "ano", "ono", "iamo",
        "ete", "ava", "avo", "avano", "eva", "evo", "evano", "iva", "ivano", "ò", "ì", "ai",
        "arono", "irono", "erà", "erò", "eranno", "irà", "erebbe", "asse", "assero", "isce",
        "iscono", "arsi", "ersi", "irsi", "arlo", "arla", "arli", "arle", "armi", "arci", "arti",
        "erci", "irci", "ermi", "irmi", "erla", "irla", "argli", "erlo", "irlo", "andosi", "ino",
        "ina", "ini", "ine", "etto", "etta", "etti", "ette", "issimo", "issima", "issimi",
        "issime", "mente", "amente",
    ],
    base_endings: &["", "o", "a", "e", "are", "ere", "ire", "ato"],
    ordinal_endings: "o a esimo esima",
    is_hiatus: |a, b| is_strong(a) && is_strong(b),
    numerals: Numerals {
        below_hundred: [
            "2221221222",
            "2333433434",
            "2343443434",
            "2343443434",
            "3454554545",
            "3454554545",
            "3454554545",
            "3454554545",
            "3454554545",
            "3454554545",
        ],
        hundreds: "243443444",
        thousand: 2,
        million: 3,
        comma: 3,
        percent: 3,
        has_years_in_hundreds: false,
    },
    formulas: &[
        // Lucisano and Piemontese (1988).
        Formula::ease(
            "gulpease",
            "Gulpease",
            89.0,
            &[(SentencesPerWord, 300.0), (LettersPerWord, -10.0)],
        ),
        // Vacca (1972).
        Formula::ease(
            "flesch_vacca",
            "Flesch-Vacca",
            206.0,
            &[(SyllablesPerWord, -65.0), (WordsPerSentence, -1.0)],
        ),
        // Franchina and Vacca (1986).
        Formula::ease(
            "franchina_vacca",
            "Franchina-Vacca",
            217.0,
            &[(SyllablesPerWord, -60.0), (WordsPerSentence, -1.3)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};
