//! Turns scores into levels.

use edu_text_core::OutOfRange;
use edu_text_core::model::{Card, Format, ModelError, ModelFile};
use serde::{Deserialize, Serialize};
use zerocopy::little_endian::F32;
use zerocopy::{FromBytes, IntoBytes};

use crate::{Error, Strategy};

/// For each strategy, the least scores of levels 1 and 2. The default cuts the scale in thirds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[[f32; 2]; 4]", into = "[[f32; 2]; 4]")]
pub struct CutPoints([[f32; 2]; 4]);

impl TryFrom<[[f32; 2]; 4]> for CutPoints {
    type Error = Error;

    fn try_from(cuts: [[f32; 2]; 4]) -> Result<Self, Error> {
        Self::new(cuts)
    }
}

impl From<CutPoints> for [[f32; 2]; 4] {
    fn from(cuts: CutPoints) -> Self {
        cuts.0
    }
}

impl CutPoints {
    /// Takes a pair for each of [`Strategy::ALL`]. A level whose cut is above 1 is never given.
    ///
    /// # Errors
    ///
    /// Unless each pair is in order and above 0.
    pub fn new(cuts: [[f32; 2]; 4]) -> Result<Self, Error> {
        let is_sound = cuts.iter().all(|&[low, high]| 0.0 < low && low <= high);
        OutOfRange::unless(is_sound, "each pair of cut points", "in order and above 0")?;
        Ok(Self(cuts))
    }

    /// The pair of one strategy.
    pub fn of(&self, strategy: Strategy) -> [f32; 2] {
        self.0[strategy as usize]
    }

    /// The level that a score reaches.
    pub fn level(&self, strategy: Strategy, score: f32) -> u8 {
        level(self.of(strategy), score)
    }
}

pub(crate) fn level([low, high]: [f32; 2], score: f32) -> u8 {
    u8::from(score >= low) + u8::from(score >= high)
}

impl Default for CutPoints {
    fn default() -> Self {
        Self([[1.0 / 3.0, 2.0 / 3.0]; 4])
    }
}

/// Cut points in a model file, under the names of the methods whose scores they fit.
///
/// ```
/// use edu_protocol::{CutPoints, Levels, Text};
/// use edu_text_core::model::Card;
///
/// let strict = CutPoints::new([[0.5, 0.99]; 4])?;
/// let saved = Levels::new(&[(Text::METHOD, strict)], &Card::named("Strict")).file().clone();
/// let loaded = Levels::from_bytes(saved.as_bytes().to_vec())?;
/// assert_eq!(loaded.get(Text::METHOD), Some(strict));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Levels {
    file: ModelFile,
    methods: Vec<(String, CutPoints)>,
}

impl Levels {
    /// The kind and version of the model file.
    pub const FORMAT: Format = Format { kind: "protocol-levels", version: 1 };

    /// The embedded cut points, for [`Text::METHOD`](crate::Text::METHOD) and the three built-in
    /// matchers. They were fitted to model-written, model-labelled responses.
    pub fn english() -> &'static Self {
        edu_text_core::embedded!(Levels, edu_protocol_english::LEVELS)
    }

    /// Packs the cut points of some methods.
    pub fn new(methods: &[(&str, CutPoints)], card: &Card) -> Self {
        let methods: Vec<_> =
            methods.iter().map(|(name, cuts)| (name.replace('\n', " "), *cuts)).collect();
        let names: String = methods.iter().flat_map(|(name, _)| [name, "\n"]).collect();
        let cuts: Vec<_> =
            methods.iter().map(|(_, cuts)| cuts.0.map(|pair| pair.map(F32::new))).collect();
        let sections = [("methods", names.as_bytes()), ("cut-points", cuts.as_bytes())];
        Self { file: ModelFile::write(Self::FORMAT, card, &sections), methods }
    }

    edu_text_core::file_methods!();

    /// The methods that it has cut points for.
    pub fn methods(&self) -> impl Iterator<Item = &str> {
        self.methods.iter().map(|(name, _)| name.as_str())
    }

    /// The cut points of a method.
    pub fn get(&self, method: &str) -> Option<CutPoints> {
        self.methods.iter().find(|(name, _)| name == method).map(|(_, cuts)| *cuts)
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let (names, cuts) = (file.section("methods")?, file.section("cut-points")?);
        let read = || -> Option<Vec<_>> {
            let cuts = <[[[F32; 2]; 4]]>::ref_from_bytes(&cuts).ok()?.iter();
            let cuts = cuts.map(|cuts| CutPoints::new(cuts.map(|pair| pair.map(F32::get))).ok());
            let names = str::from_utf8(&names).ok()?.split_terminator('\n');
            names.zip(cuts).map(|(name, cuts)| Some((name.into(), cuts?))).collect()
        };
        Ok(Self { methods: read().ok_or(ModelError::Malformed("cut-points"))?, file })
    }
}
