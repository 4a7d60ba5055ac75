//! The languages whose features are on.

use std::collections::BTreeSet;
use std::fmt;

use edu_text_core::Language;

use crate::LanguagePack;

/// Declares each language's accessor, and the lists of all of them.
macro_rules! built_in {
    ($($feature:literal, $function:ident, $rules:ident, $data:ident;)*) => {
        impl LanguagePack {
            $(
                #[doc = concat!("The language of the `", $feature, "` feature.")]
                #[cfg(feature = $feature)]
                pub fn $function() -> &'static Self {
                    static PACK: LanguagePack =
                        LanguagePack::embedded(&crate::rules::$rules, $data::WORDS, $data::GRADE);
                    &PACK
                }
            )*

            /// Every language whose feature is on.
            pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
                const ALL: &[fn() -> &'static LanguagePack] =
                    &[$(#[cfg(feature = $feature)] LanguagePack::$function,)*];
                ALL.iter().map(|pack| pack())
            }
        }

        /// The terms and credits of all the data that this crate embeds, for a program to ship or show.
        pub fn notices() -> BTreeSet<&'static str> {
            let own: &[&str] = &[$(#[cfg(feature = $feature)] $data::NOTICE,)*];
            edu_text_core::notices().into_iter().chain(own.iter().copied()).collect()
        }
    };
}

built_in! {
    "german", german, GERMAN, edu_text_german;
    "spanish", spanish, SPANISH, edu_text_spanish;
    "french", french, FRENCH, edu_text_french;
    "italian", italian, ITALIAN, edu_text_italian;
    "portuguese", portuguese, PORTUGUESE, edu_text_portuguese;
    "dutch", dutch, DUTCH, edu_text_dutch;
}

impl LanguagePack {
    /// The language with a code such as `de` or `pt-BR`, or with an English name, in any case.
    ///
    /// # Errors
    ///
    /// There is no such language, or its feature is off.
    pub fn named(name: &str) -> Result<&'static Self, UnknownLanguage> {
        let found = Self::all().find(|pack| pack.rules().is_named(name));
        found.ok_or_else(|| UnknownLanguage(name.into()))
    }
}

/// A name that is not that of a [`LanguagePack`] whose feature is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLanguage(String);

impl fmt::Display for UnknownLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the language `{}` is not built in; there is English", self.0)?;
        LanguagePack::all().try_for_each(|pack| write!(f, ", {} ({})", pack.name(), pack.code()))
    }
}

impl std::error::Error for UnknownLanguage {}
