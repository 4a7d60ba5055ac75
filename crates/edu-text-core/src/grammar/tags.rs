//! The tag sets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A name that is not in the tag set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a known tag")]
pub struct UnknownTag(String);

/// Models store tags by their place in these lists, so new ones go at the end.
macro_rules! tag_set {
    ($(#[$doc:meta])* $set:ident { $($variant:ident = $name:literal: $meaning:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $set {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl $set {
            /// Every tag of the set.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in treebanks and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $set {
            type Err = UnknownTag;

            fn from_str(name: &str) -> Result<Self, UnknownTag> {
                let found = Self::ALL.iter().find(|tag| tag.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| UnknownTag(name.to_owned()))
            }
        }
    };
}

tag_set! {
    /// A universal part of speech.
    Upos {
        Adj = "ADJ": "Adjective.",
        Adp = "ADP": "Preposition or particle.",
        Adv = "ADV": "Adverb.",
        Aux = "AUX": "Auxiliary or copula.",
        Cconj = "CCONJ": "Coordinating conjunction.",
        Det = "DET": "Determiner.",
        Intj = "INTJ": "Interjection.",
        Noun = "NOUN": "Common noun.",
        Num = "NUM": "Number.",
        Part = "PART": "*to*, *not* or *'s*.",
        Pron = "PRON": "Pronoun.",
        Propn = "PROPN": "Proper noun.",
        Punct = "PUNCT": "Punctuation.",
        Sconj = "SCONJ": "Subordinating conjunction.",
        Sym = "SYM": "Symbol.",
        Verb = "VERB": "Verb.",
        X = "X": "Anything else.",
    }
}

tag_set! {
    /// A Penn Treebank tag, which also gives a word's form.
    Penn {
        Cc = "CC": "Coordinating conjunction.",
        Cd = "CD": "Number.",
        Dt = "DT": "Determiner.",
        Ex = "EX": "Existential *there*.",
        Fw = "FW": "Foreign word.",
        In = "IN": "Preposition or subordinating conjunction.",
        Jj = "JJ": "Adjective.",
        Jjr = "JJR": "Comparative adjective.",
        Jjs = "JJS": "Superlative adjective.",
        Ls = "LS": "List marker.",
        Md = "MD": "Modal.",
        Nn = "NN": "Singular or mass noun.",
        Nns = "NNS": "Plural noun.",
        Nnp = "NNP": "Proper noun.",
        Nnps = "NNPS": "Plural proper noun.",
        Pdt = "PDT": "Predeterminer.",
        Pos = "POS": "Possessive ending.",
        Prp = "PRP": "Personal pronoun.",
        PrpPossessive = "PRP$": "Possessive pronoun.",
        Rb = "RB": "Adverb.",
        Rbr = "RBR": "Comparative adverb.",
        Rbs = "RBS": "Superlative adverb.",
        Rp = "RP": "Particle.",
        Sym = "SYM": "Symbol.",
        To = "TO": "Infinitive *to*.",
        Uh = "UH": "Interjection.",
        Vb = "VB": "Base form of a verb.",
        Vbd = "VBD": "Past tense.",
        Vbg = "VBG": "*-ing* form.",
        Vbn = "VBN": "Past participle.",
        Vbp = "VBP": "Present tense, other than third person singular.",
        Vbz = "VBZ": "Present tense, third person singular.",
        Wdt = "WDT": "*wh-* determiner.",
        Wp = "WP": "*wh-* pronoun.",
        WpPossessive = "WP$": "*whose*.",
        Wrb = "WRB": "*wh-* adverb.",
        Add = "ADD": "Web or email address.",
        Afx = "AFX": "Affix.",
        Gw = "GW": "Part of a word that was typed apart.",
        Hyph = "HYPH": "Hyphen.",
        Nfp = "NFP": "Ornamental punctuation.",
        Currency = "$": "Currency sign.",
        Comma = ",": "Comma.",
        Stop = ".": "End of a sentence.",
        Colon = ":": "Colon or dash.",
        OpenQuote = "``": "Opening quotation mark.",
        CloseQuote = "''": "Closing quotation mark.",
        OpenBracket = "-LRB-": "Opening bracket.",
        CloseBracket = "-RRB-": "Closing bracket.",
    }
}

tag_set! {
    /// What a token is to its head: a Universal Dependencies relation, without subtypes.
    Relation {
        Root = "root": "The head of the sentence.",
        Acl = "acl": "A clause that modifies a noun.",
        Advcl = "advcl": "An adverbial clause.",
        Advmod = "advmod": "An adverb.",
        Amod = "amod": "An adjective before a noun.",
        Appos = "appos": "An apposition.",
        Aux = "aux": "An auxiliary.",
        Case = "case": "A preposition or possessive ending.",
        Cc = "cc": "A coordinating conjunction.",
        Ccomp = "ccomp": "A complement clause with its own subject.",
        Compound = "compound": "A part of a compound or phrasal verb.",
        Conj = "conj": "A later conjunct.",
        Cop = "cop": "A copula.",
        Csubj = "csubj": "A clause as subject.",
        Dep = "dep": "Any other dependent.",
        Det = "det": "A determiner.",
        Discourse = "discourse": "An interjection.",
        Expl = "expl": "An empty *it* or *there*.",
        Fixed = "fixed": "A later word of a fixed expression.",
        Flat = "flat": "A later word of a name.",
        Iobj = "iobj": "An indirect object.",
        Mark = "mark": "The word that opens a subordinate clause.",
        Nmod = "nmod": "A noun that modifies a noun.",
        Nsubj = "nsubj": "A subject.",
        Nummod = "nummod": "A number before a noun.",
        Obj = "obj": "An object.",
        Obl = "obl": "A noun that modifies a verb or adjective.",
        Parataxis = "parataxis": "A clause set beside another.",
        Punct = "punct": "Punctuation.",
        Vocative = "vocative": "The person addressed.",
        Xcomp = "xcomp": "A complement without its own subject.",
    }
}

impl Upos {
    /// Whether it is a noun, verb, adjective or adverb.
    pub fn is_content(self) -> bool {
        matches!(self, Self::Noun | Self::Propn | Self::Verb | Self::Adj | Self::Adv)
    }
}

impl Penn {
    /// Whether it is a verb form that has a tense, or a modal.
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Vbd | Self::Vbp | Self::Vbz | Self::Md)
    }
}
