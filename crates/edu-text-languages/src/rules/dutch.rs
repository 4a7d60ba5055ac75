use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{SyllablesPerWord, WordsPerSentence};
use crate::numbers::Numerals;

/// Dutch.
pub static DUTCH: Rules = Rules {
    code: "nl",
    name: "Dutch",
    kinds: ["words-nl", "grade-nl"],
    stemmer: Algorithm::Dutch,
    markers: "het een van niet zijn voor met ook naar maar dat op hij zij ik wordt heeft aan \
            bij uit ze",
    abbreviations: Abbreviations {
        leading: "dhr mevr mw mr dr drs ir ing prof ds st bijv bv ca vgl evt incl excl resp zgn \
            ong o.a d.w.z m.a.w i.p.v t.o.v m.b.t i.v.m t.a.v n.a.v o.m z.g.a.n",
        before_number: "nr blz p pag art afb fig hfst tel max min",
        general: "jl jr sr red mln mld chr v.chr n.chr b.v n.v feb aug sept okt nov dec a.s",
        trailing: "enz etc e.d e.a",
    },
    endings: &[
        "e", "en", "n", "s", "t", "te", "ten", "de", "den", "d", "er", "ere", "ste", "end", "ende",
        "je", "jes", "tje", "tjes", "pje", "etje",
    ],
    base_endings: &["", "e", "en", "t"],
    linkers: &["", "s", "en", "e", "er"],
    ordinal_endings: "e de ste",
    is_hiatus: |a, b| {
        matches!((a, b), (_, 'ë' | 'ï' | 'ö' | 'ü') | ('e' | 'i' | 'u', 'a' | 'o') | ('o', 'a'))
    },
    numerals: Numerals {
        below_hundred: [
            "1111111212",
            "1112222323",
            "2444444545",
            "2444444545",
            "2444444545",
            "2444444545",
            "2444444545",
            "3555555656",
            "2444444545",
            "3555555656",
        ],
        hundreds: "233333434",
        thousand: 2,
        million: 2,
        comma: 2,
        percent: 2,
        has_years_in_hundreds: true,
    },
    formulas: &[
        // Douma (1960).
        Formula::ease(
            "flesch_douma",
            "Flesch-Douma",
            206.84,
            &[(SyllablesPerWord, -77.0), (WordsPerSentence, -0.93)],
        ),
        // Brouwer's Leesindex A (1963).
        Formula::ease(
            "leesindex_a",
            "Leesindex A",
            195.0,
            &[(SyllablesPerWord, -66.7), (WordsPerSentence, -2.0)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};
