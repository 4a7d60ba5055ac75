//! The errors that every crate's `Error` shares.

use std::borrow::Cow;
use std::error::Error;
use std::fmt;
use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

/// A setting or a value is not what it must be. The message names it and gives the rule.
///
/// ```
/// use edu_text_core::OutOfRange;
///
/// let error = OutOfRange::check("the number of gaps", 0, 1..=500).unwrap_err();
/// assert_eq!(error.to_string(), "the number of gaps must be from 1 to 500, not 0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct OutOfRange {
    name: &'static str,
    rule: Cow<'static, str>,
}

impl OutOfRange {
    /// Refuses a value outside `range`, and NaN.
    ///
    /// # Errors
    ///
    /// If `found` is outside `range`.
    pub fn check<T: PartialOrd + fmt::Display>(
        name: &'static str,
        found: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&found) {
            return Ok(());
        }
        let rule = format!("from {} to {}, not {found}", range.start(), range.end());
        Err(Self { name, rule: rule.into() })
    }

    /// Refuses unless the rule holds. `rule` follows the words "must be".
    ///
    /// # Errors
    ///
    /// If `holds` is false.
    pub fn unless(holds: bool, name: &'static str, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(name, rule)) }
    }

    /// An error in which `rule` follows the words "must be".
    pub fn new(name: &'static str, rule: &'static str) -> Self {
        Self { name, rule: rule.into() }
    }

    /// What was wrong: a field or parameter, or a description such as "the number of gaps".
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.name.contains(' ') { "" } else { "`" };
        write!(f, "{quote}{}{quote} must be {}", self.name, self.rule)
    }
}

/// An input is over its size limit.
///
/// ```
/// use edu_text_core::TooLong;
///
/// let error = TooLong::check("a response", 40_000, 32 << 10).unwrap_err();
/// assert_eq!(error.to_string(), "the limit for a response is 32 KiB; split it into parts");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TooLong {
    what: &'static str,
    limit: usize,
}

impl TooLong {
    /// Refuses more than `limit` bytes. `what` follows the words "the limit for".
    ///
    /// # Errors
    ///
    /// If `bytes` is over `limit`.
    #[inline]
    pub fn check(what: &'static str, bytes: usize, limit: usize) -> Result<(), Self> {
        if bytes <= limit { Ok(()) } else { Err(Self { what, limit }) }
    }

    /// The most bytes that are taken.
    pub fn limit(&self) -> usize {
        self.limit
    }
}

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = (self.limit.trailing_zeros() as usize / 10).min(3);
        let (size, unit) = (self.limit >> (10 * steps), ["bytes", "KiB", "MiB", "GiB"][steps]);
        write!(f, "the limit for {} is {size} {unit}; split it into parts", self.what)
    }
}

/// An error from your own code, which a crate's `Error::External` gives back as its
/// [`source`](Error::source). Clones share it, and only they are equal.
///
/// ```
/// let error = edu_text_core::SharedError::new(std::fmt::Error);
/// assert!(error.clone().is::<std::fmt::Error>());
/// ```
#[derive(Clone, Debug)]
pub struct SharedError(Arc<dyn Error + Send + Sync>);

impl SharedError {
    /// Wraps any error, or a message.
    pub fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(error.into().into())
    }
}

impl Deref for SharedError {
    type Target = dyn Error + Send + Sync;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for SharedError {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
