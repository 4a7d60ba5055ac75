use std::fmt;

use bytes::Bytes;

use super::{Card, ModelError};

const MAGIC: [u8; 8] = *b"EDU-TEXT";
const CARD: &str = "card";
const CHECKSUM_BYTES: usize = size_of::<u32>();

/// A kind or section name, padded with zeros.
type Name = [u8; 24];

/// The magic bytes, the kind, the version, the number of sections and the file's length.
const HEADER_BYTES: usize = 48;
/// A section's name and its length.
const SECTION_BYTES: usize = 32;

struct Header {
    kind: Name,
    version: u32,
    sections: u32,
    file_length: u64,
}

impl Header {
    fn read(bytes: &[u8]) -> Option<Self> {
        let (kind, rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let (version, rest) = rest.split_first_chunk()?;
        let (sections, rest) = rest.split_first_chunk()?;
        let [version, sections] = [*version, *sections].map(u32::from_le_bytes);
        let file_length = u64::from_le_bytes(*rest.first_chunk()?);
        Some(Self { kind: *kind, version, sections, file_length })
    }
}

/// A kind of model, and the newest layout of it that the code reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The job that the model does. Only the first 24 bytes are stored.
    pub kind: &'static str,
    /// Starts at 1 and rises when the sections change meaning.
    pub version: u32,
}

/// A model's bytes, with the frame checked. Clones share the bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct ModelFile {
    bytes: Bytes,
}

impl ModelFile {
    /// Checks the length, checksum, kind and version of `bytes`: a `Vec<u8>` or a static slice.
    ///
    /// The checksum finds accidents, not forgery. Load models only from sources you trust.
    ///
    /// # Errors
    ///
    /// If the file is damaged, holds another kind of model or comes from a later release.
    pub fn open(bytes: impl Into<Bytes>, format: Format) -> Result<Self, ModelError> {
        let bytes = bytes.into();
        verify(&bytes)?;
        Self::with_format(bytes, format)
    }

    /// Opens bytes that were compiled in, without reading them all for the checksum.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, hold another kind of model or come from a later release.
    pub fn open_embedded(bytes: &'static [u8], format: Format) -> Result<Self, ModelError> {
        #[cfg(feature = "replace-embedded")]
        if let Some(source) = super::replacement::SOURCE.get() {
            return Self::with_format(source(format), format);
        }
        Self::with_format(Bytes::from_static(bytes), format)
    }

    /// The kind of model in `bytes`, for choosing a loader. Checks the length and checksum.
    ///
    /// # Errors
    ///
    /// If the bytes are not a model file, or are damaged.
    pub fn kind_of(bytes: &[u8]) -> Result<String, ModelError> {
        Ok(unpadded(&verify(bytes)?.kind))
    }

    /// Puts `sections` and the card in a new file. The section name `card` is taken.
    pub fn write(format: Format, card: &Card, sections: &[(&str, &[u8])]) -> Self {
        let sections = sections.iter().map(|&(name, body)| (padded(name), body));
        Self::assemble(padded(format.kind), format.version, card, sections)
    }

    /// The whole file, for saving.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The version of its format, which may be older than the newest.
    pub fn version(&self) -> u32 {
        self.header().version
    }

    /// The bytes of one section, shared with the file.
    ///
    /// # Errors
    ///
    /// If the file has no such section.
    pub fn section(&self, name: &'static str) -> Result<Bytes, ModelError> {
        let (_, body) = (self.sections().find(|(found, _)| **found == padded(name)))
            .ok_or(ModelError::Malformed(name))?;
        Ok(self.bytes.slice_ref(body))
    }

    /// The same model under another card, such as one with its scores added.
    #[must_use]
    pub fn with_card(&self, card: &Card) -> Self {
        let header = self.header();
        let sections = self.sections().filter(|(name, _)| **name != padded(CARD));
        Self::assemble(header.kind, header.version, card, sections.map(|(n, b)| (*n, b)))
    }

    /// The model's sources, training command and scores.
    ///
    /// # Errors
    ///
    /// If the card is missing or malformed.
    pub fn card(&self) -> Result<Card, ModelError> {
        serde_json::from_slice(&self.section(CARD)?).map_err(|_| ModelError::Malformed(CARD))
    }

    fn assemble<'s>(
        kind: Name,
        version: u32,
        card: &Card,
        sections: impl Iterator<Item = (Name, &'s [u8])>,
    ) -> Self {
        let card = serde_json::to_vec(card).expect("a card has only string keys");
        let mut sections: Vec<(Name, &[u8])> = sections.collect();
        sections.insert(0, (padded(CARD), &card));
        let length = HEADER_BYTES
            + sections.len() * SECTION_BYTES
            + sections.iter().map(|(_, body)| body.len()).sum::<usize>()
            + CHECKSUM_BYTES;
        let mut bytes = Vec::with_capacity(length);
        bytes.extend(MAGIC.into_iter().chain(kind));
        bytes.extend([version, sections.len() as u32].into_iter().flat_map(u32::to_le_bytes));
        bytes.extend((length as u64).to_le_bytes());
        for (name, body) in &sections {
            bytes.extend(name.iter().copied().chain((body.len() as u64).to_le_bytes()));
        }
        for (_, body) in &sections {
            bytes.extend_from_slice(body);
        }
        bytes.extend_from_slice(&crc32fast::hash(&bytes).to_le_bytes());
        Self { bytes: bytes.into() }
    }

    fn header(&self) -> Header {
        header(&self.bytes).expect("the header was checked when the file was opened")
    }

    /// The names and bodies of the sections, as far as the table makes sense.
    fn sections(&self) -> impl Iterator<Item = (&Name, &[u8])> {
        let table_bytes = (self.header().sections as usize).saturating_mul(SECTION_BYTES);
        let (table, mut rest) =
            self.bytes[HEADER_BYTES..].split_at_checked(table_bytes).unwrap_or_default();
        table.chunks(SECTION_BYTES).map_while(move |section| {
            let length = usize::try_from(u64::from_le_bytes(*section.last_chunk()?)).ok()?;
            let body;
            (body, rest) = rest.split_at_checked(length)?;
            Some((section.first_chunk()?, body))
        })
    }

    fn with_format(bytes: Bytes, format: Format) -> Result<Self, ModelError> {
        let header = header(&bytes)?;
        if header.kind != padded(format.kind) {
            let found = unpadded(&header.kind);
            return Err(ModelError::WrongKind { expected: format.kind, found });
        }
        let found = header.version;
        if found > format.version {
            return Err(ModelError::TooNew { supported: format.version, found });
        }
        Ok(Self { bytes })
    }
}

impl fmt::Debug for ModelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModelFile").field("length", &self.bytes.len()).finish_non_exhaustive()
    }
}

/// The header of a file that is as long as it says.
fn header(bytes: &[u8]) -> Result<Header, ModelError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(ModelError::NotAModel);
    }
    let found = bytes.len() as u64;
    let truncated = |expected| ModelError::Truncated { expected, found };
    let header = Header::read(bytes).ok_or(truncated(HEADER_BYTES as u64))?;
    if found < header.file_length {
        return Err(truncated(header.file_length));
    }
    Ok(header)
}

fn verify(bytes: &[u8]) -> Result<Header, ModelError> {
    let header = header(bytes)?;
    match bytes.split_last_chunk::<CHECKSUM_BYTES>() {
        Some((body, sum)) if crc32fast::hash(body) == u32::from_le_bytes(*sum) => Ok(header),
        _ => Err(ModelError::Damaged),
    }
}

fn padded(name: &str) -> Name {
    std::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0))
}

fn unpadded(name: &Name) -> String {
    String::from_utf8_lossy(name).trim_end_matches('\0').to_owned()
}
