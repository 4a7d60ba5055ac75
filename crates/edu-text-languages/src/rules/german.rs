use rust_stemmers::Algorithm;

use super::{Abbreviations, Rules, UNDETERMINED};
use crate::Formula;
use crate::Measure::{
    PercentLongWords, PercentMonosyllables, PercentPolysyllables, SyllablesPerWord,
    WordsPerSentence,
};
use crate::numbers::Numerals;

/// German.
pub static GERMAN: Rules = Rules {
    code: "de",
    name: "German",
    kinds: ["words-de", "grade-de"],
    stemmer: Algorithm::German,
    markers: "der das und ist nicht ein eine einen mit auf für sich von zu im dem auch sie \
            wird sind nach bei aus wir ich hat",
    abbreviations: Abbreviations {
        leading: "dr prof hr hrn fr frl st bzw ca vgl ggf evtl inkl exkl sog z b z.b d.h u.a z.t \
            v.a geb gest bspw zzgl dipl ing mio mrd",
        before_number: "nr abb abs art bd kap s tel str tab",
        general: "",
        trailing: "usw etc usf jh jhd chr",
    },
    rarer_abbreviations: Abbreviations {
        leading: "u d v n o i h lt gem bzgl einschl insb allg eigtl ehem engl franz frz lat griech \
            ital span dt hl med phil rer nat jur mag ggü abzgl zw sen u.u i.d.r z.zt",
        before_number: "max min anm aufl rn ziff jg az mind rd",
        general: "mo di mi do sa jan feb aug sept okt nov dez co hrsg ff std tsd mill e.v jr",
        trailing: "uvm u.v.m jhdt",
    },
    endings: &[
        "e", "en", "er", "es", "em", "n", "s", "t", "st", "et", "te", "ten", "test", "tet", "est",
        "end", "ende", "enden", "ender", "ere", "eren", "ste", "sten", "ern", "nen", "in", "innen",
        "chen", "lein",
    ],
    base_endings: &["", "e", "en", "er", "t"],
    digraphs: &[("ae", "ä"), ("oe", "ö"), ("ue", "ü")],
    linkers: &["", "s", "n", "en", "es", "e", "er"],
    ordinal_endings: "te ten ter tes er ern",
    has_ordinal_stops: true,
    titles: Some("herr herrn frau fräulein dr prof familie onkel tante"),
    is_hiatus: |a, b| match a {
        'e' => matches!(b, 'a' | 'ä' | 'o' | 'ö' | 'ü'),
        'i' => !matches!(b, 'e' | 'o'),
        'u' => true,
        _ => matches!((a, b), ('o', 'a') | ('a', 'o')),
    },
    numerals: Numerals {
        below_hundred: [
            "1111111211",
            "1112222222",
            "2444444544",
            "2444444544",
            "2444444544",
            "2444444544",
            "2444444544",
            "2444444544",
            "2444444544",
            "2444444544",
        ],
        hundreds: "233333433",
        thousand: 2,
        million: 3,
        comma: 2,
        percent: 2,
        has_years_in_hundreds: true,
    },
    formulas: &[
        // Amstad (1978).
        Formula::ease(
            "amstad",
            "Amstad",
            180.0,
            &[(WordsPerSentence, -1.0), (SyllablesPerWord, -58.5)],
        ),
        // Bamberger and Vanecek (1984), in its four forms.
        Formula::grade(
            "wiener_sachtextformel_1",
            "Wiener Sachtext 1",
            -0.875,
            &[
                (PercentPolysyllables, 0.1935),
                (WordsPerSentence, 0.1672),
                (PercentLongWords, 0.1297),
                (PercentMonosyllables, -0.0327),
            ],
        ),
        Formula::grade(
            "wiener_sachtextformel_2",
            "Wiener Sachtext 2",
            -2.779,
            &[
                (PercentPolysyllables, 0.2007),
                (WordsPerSentence, 0.1682),
                (PercentLongWords, 0.1373),
            ],
        ),
        Formula::grade(
            "wiener_sachtextformel_3",
            "Wiener Sachtext 3",
            -1.1144,
            &[(PercentPolysyllables, 0.2963), (WordsPerSentence, 0.1905)],
        ),
        Formula::grade(
            "wiener_sachtextformel_4",
            "Wiener Sachtext 4",
            -1.693,
            &[(PercentPolysyllables, 0.2744), (WordsPerSentence, 0.2656)],
        ),
        Formula::LIX,
        Formula::RIX,
    ],
    ..UNDETERMINED
};
