use crate::Abbreviation;

/// English abbreviations. Those that are also everyday words (*no*, *sat*, *art*) count only
/// before a number.
#[rustfmt::skip]
pub(super) fn built_in(key: &str) -> Option<Abbreviation> {
    Some(match key {
        "mr" | "mrs" | "ms" | "mx" | "messrs" | "mme" | "mlle" | "dr" | "drs" | "prof" | "rev"
        | "fr" | "hon" | "pres" | "gov" | "sen" | "supt" | "insp" | "capt" | "cpl" | "sgt" | "lt"
        | "lieut" | "maj" | "cmdr" | "adm" | "brig" | "pvt" | "mt" | "e.g" | "i.e" | "eg" | "ie"
        | "cf" | "viz" | "vs" | "v" | "approx" | "incl" | "esp" | "p.s" | "a.k.a" | "n.b"
        => Abbreviation::Leading,

        "no" | "nos" | "fig" | "figs" | "eq" | "eqs" | "eqn" | "p" | "pp" | "pg" | "vol" | "vols"
        | "ch" | "chap" | "sec" | "sect" | "art" | "par" | "para" | "ex" | "ref" | "refs" | "tab"
        | "op" | "c" | "ca" | "b" | "d" | "tel" | "ext" | "apt" | "rm" | "ste" | "rs" | "est"
        | "mar" | "jan" | "sat" | "sun" | "wed" | "max" | "min"
        => Abbreviation::BeforeNumber,

        "st" | "jr" | "sr" | "esq" | "gen" | "col" | "rep" | "inc" | "ltd" | "co" | "corp"
        | "bros" | "dept" | "univ" | "assn" | "assoc" | "govt" | "ave" | "blvd" | "rd" | "ft"
        | "al" | "eds" | "feb" | "apr" | "jun" | "jul" | "aug" | "sep" | "sept" | "oct" | "nov"
        | "dec" | "mon" | "tue" | "tues" | "thu" | "thur" | "thurs" | "fri" | "calif" | "fla"
        | "sq" | "sp" | "spp" | "wm" | "chas" | "thos" | "asst" | "atty" | "natl" | "intl"
        => Abbreviation::General,

        "etc" | "ibid" | "lb" | "lbs" | "oz" | "tsp" | "tbsp" | "hr" | "hrs" | "yr" | "yrs"
        | "mins" | "yd" | "yds" | "misc"
        => Abbreviation::Trailing,

        _ => return None,
    })
}
