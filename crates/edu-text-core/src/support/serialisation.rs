//! Serde for structs that are flat in JSON, and that formats such as postcard can also read.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

/// Implements `Serialize` and `Deserialize` from a pattern that names every field.
///
/// It takes the place of `flatten` and `skip_serializing_if`, which need a self-describing format.
/// A nested pattern is flattened. A `#[default]` field may be missing, and an `#[optional]` one is
/// also left out of human-readable formats while it has its default value.
///
/// ```
/// use std::ops::Range;
///
/// struct Note {
///     range: Range<usize>,
///     tags: Vec<String>,
/// }
/// edu_text_core::support::serde_struct!(Note { range: Range { start, end }, #[optional] tags });
///
/// let json = serde_json::to_string(&Note { range: 2..5, tags: vec![] }).unwrap();
/// assert_eq!(json, r#"{"start":2,"end":5}"#);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! serde_struct {
    ($(#[$rule:meta])* $name:ident { $($fields:tt)* }) => {
        $crate::serde_struct!(@list [$name $(#[$rule])*] [] [] [] $($fields)*,);
    };

    // The brackets hold the name, the flat fields so far, the pattern so far at this depth, and
    // the unfinished patterns around it.
    (@list $name:tt $flat:tt $pattern:tt [$($outer:tt)*]
        $field:ident: $inner:ident { $($parts:tt)* }, $($rest:tt)*) => {
        $crate::serde_struct!(@list $name $flat [] [($pattern $field $inner [$($rest)*]) $($outer)*]
            $($parts)*,);
    };
    (@list $name:tt [$($flat:tt)*] [$($pattern:tt)*] $outer:tt
        $(#[$mode:ident])? $field:ident, $($rest:tt)*) => {
        $crate::serde_struct!(@list $name [$($flat)* ($field $($mode)?)] [$($pattern)* $field,] $outer
            $($rest)*);
    };
    (@list $name:tt $flat:tt [$($parts:tt)*]
        [([$($pattern:tt)*] $field:ident $inner:ident [$($rest:tt)*]) $($outer:tt)*] $(,)?) => {
        $crate::serde_struct!(@list $name $flat [$($pattern)* $field: $inner { $($parts)* },]
            [$($outer)*] $($rest)*);
    };
    (@list [$name:ident $(#[$rule:meta])*] [$(($field:ident $($mode:ident)?))*]
        [$($pattern:tt)*] [] $(,)?) => {
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use ::serde::ser::SerializeStruct;

                let Self { $($pattern)* } = self;
                let is_text = serializer.is_human_readable();
                let kept = [$(!(is_text & $crate::serde_struct!(@omits $field $($mode)?))),*];
                let count = kept.iter().filter(|&&it| it).count();
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                let mut kept = kept.into_iter();
                $(match kept.next() {
                    Some(true) => fields.serialize_field(stringify!($field), $field)?,
                    _ => fields.skip_field(stringify!($field))?,
                })*
                fields.end()
            }
        }

        #[allow(non_camel_case_types)]
        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // Each field has a type parameter of its own name, which the pattern decides.
                #[derive(::serde::Deserialize)]
                $(#[$rule])*
                struct $name<$($field),*> {
                    $($(#[serde(default)] #[doc = stringify!($mode)])? $field: $field,)*
                }
                let $name { $($field),* } = ::serde::Deserialize::deserialize(deserializer)?;
                Ok(Self { $($pattern)* })
            }
        }
    };
    (@omits $field:ident optional) => { $crate::support::is_default($field) };
    (@omits $field:ident $(default)?) => { false };
}

/// Whether a value is its type's default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A field that is never written, and that may hold anything in a human-readable format.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ignored;

impl<'de> Deserialize<'de> for Ignored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            IgnoredAny::deserialize(deserializer)?;
        }
        Ok(Self)
    }
}
