//! Gets the prose out of a file.

mod archive;
mod builder;
mod docx;
mod epub;
mod extraction;
mod html;
mod markdown;
mod notation;
mod note_marks;
mod pdf;
mod position;
mod source_map;
mod subtitles;
mod typography;
mod workbook;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use builder::Builder;
use edu_text_core::{English, Layout, MAX_TEXT_BYTES};
pub use encoding_rs::Encoding;
pub use extraction::{Extraction, Warning};
use markdown::Dialect;
use position::SavedFile;
pub use position::{Position, SourceRange};
use source_map::SourceMap;
pub use workbook::{Sheet, read_workbook};

/// The most that is unpacked from a DOCX, EPUB or PDF file: 128 MiB. Pictures do not count.
pub const MAX_UNPACKED_BYTES: usize = 128 << 20;

/// A kind of document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DocumentFormat {
    /// Plain text, which is returned as it is.
    Text,
    /// CommonMark, with the extensions of GitHub, Pandoc, R Markdown, Quarto, MkDocs, MyST and
    /// Obsidian, and the template tags of site generators.
    Markdown,
    /// The main content of a web page.
    Html,
    /// A web page that is written as XML.
    Xhtml,
    /// A Word document.
    Docx,
    /// A book, without its front and back matter.
    Epub,
    /// A PDF that holds text.
    Pdf,
    /// Markdown with JSX components and JavaScript expressions.
    Mdx,
    /// SubRip subtitles.
    Srt,
    /// WebVTT subtitles.
    WebVtt,
}

impl DocumentFormat {
    /// The format that a file's extension names, in any letter case. An unknown one is plain text.
    ///
    /// # Errors
    ///
    /// If it names a format that cannot be read, such as a picture or a spreadsheet.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self, DocumentError> {
        Self::of_extension(&path.as_ref().extension().unwrap_or_default().to_string_lossy())
    }

    /// [`Self::of_path`], for an extension without its dot.
    ///
    /// # Errors
    ///
    /// If it names a format that cannot be read, such as a picture or a spreadsheet.
    pub fn of_extension(extension: &str) -> Result<Self, DocumentError> {
        Ok(match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdown" | "mkd" | "rmd" | "qmd" => Self::Markdown,
            "mdx" => Self::Mdx,
            "srt" => Self::Srt,
            "vtt" => Self::WebVtt,
            "html" | "htm" => Self::Html,
            "xhtml" => Self::Xhtml,
            "docx" | "docm" | "dotx" => Self::Docx,
            "epub" => Self::Epub,
            "pdf" => Self::Pdf,
            "doc" | "odt" | "rtf" | "pages" | "ppt" | "pptx" | "odp" | "mobi" | "azw3" | "mht"
            | "mhtml" => {
                return Err(DocumentError::Unsupported("DOCX, PDF or plain text"));
            }
            "ods" | "xls" | "xlsx" | "numbers" => return Err(DocumentError::Unsupported("CSV")),
            "png" | "jpg" | "jpeg" | "gif" | "tif" | "tiff" | "webp" | "heic" => {
                return Err(DocumentError::Scan);
            }
            _ => Self::Text,
        })
    }
}

/// Why a document could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DocumentError {
    /// The bytes are not text in the encoding that was tried, which this names.
    #[error("this is not {0} text")]
    Encoding(&'static str),
    /// The text holds zero bytes, as UTF-16 and binary files do.
    #[error("this is not plain text, as it holds zero bytes")]
    Binary,
    /// The format is not read. This names those to use instead.
    #[error("this format is not read; save it as {0} first")]
    Unsupported(&'static str),
    /// It holds only pictures.
    #[error("this is a scan or picture with no text in it; run it through OCR first")]
    Scan,
    /// A PDF's fonts do not say which letters they draw.
    #[error("this PDF's fonts do not say which letters they show; run it through OCR first")]
    UnknownLetters,
    /// It needs a password, or has digital rights management.
    #[error("this file is locked by a password or by DRM; save an unlocked copy")]
    Locked,
    /// It is not what its format says, or is damaged.
    #[error("this is no {format} file, or it is damaged ({cause})")]
    Damaged {
        /// The format that it was read as.
        format: &'static str,
        /// What went wrong.
        cause: String,
    },
    /// It passes a limit on size.
    #[error("this is over the limit of {mebibytes} MiB{of}; split it into parts")]
    TooLarge {
        /// The limit.
        mebibytes: usize,
        /// What it is a limit of, as the message gives it.
        of: &'static str,
    },
    /// It passes a limit on a count.
    #[error("this is over the limit of {limit} {of}; split it into parts")]
    TooMany {
        /// The limit.
        limit: usize,
        /// What is counted.
        of: &'static str,
    },
    /// It is a book or document with no text in it.
    #[error("this {0} has no text in it")]
    NoText(&'static str),
    /// Its markup is nested more deeply than this.
    #[error("its markup is over the limit of {0} levels of nesting")]
    TooDeep(usize),
}

/// The prose of a document, as text that every edu-text crate reads: paragraphs with a blank line
/// between them, `#` before a heading and `-` before a list item. A document with no such text, as one
/// that is all a table, gives the blocks that it does have. [`extract`] gives every block.
///
/// Text formats are UTF-8 unless they have a byte-order mark or `encoding` names another.
///
/// ```
/// use edu_formats::{DocumentFormat, read_document};
///
/// let format = DocumentFormat::of_path("Notes.MD")?;
/// let prose = read_document(b"Owls\n====\nThey [hunt](hunt.html) at\n**night**.", format, None)?;
/// assert_eq!(prose, "# Owls\n\nThey hunt at night.\n");
/// # Ok::<(), edu_formats::DocumentError>(())
/// ```
///
/// # Errors
///
/// If the file is damaged, encrypted, over a size limit or not in this format, or its text cannot
/// be decoded.
pub fn read_document<'b>(
    bytes: &'b [u8],
    format: DocumentFormat,
    encoding: Option<&'static Encoding>,
) -> Result<Cow<'b, str>, DocumentError> {
    if format == DocumentFormat::Text {
        check_size(bytes.len(), MAX_TEXT_BYTES, "")?;
        return decode(bytes, encoding);
    }
    Ok(extract(bytes, format, encoding)?.into_body().into_text())
}

/// Reads all of a document's blocks, with their kinds and their places in the file.
///
/// # Errors
///
/// If the file is damaged, encrypted, over a size limit or not in this format, or its text cannot
/// be decoded.
pub fn extract<'b>(
    bytes: &'b [u8],
    format: DocumentFormat,
    encoding: Option<&'static Encoding>,
) -> Result<Extraction<'b>, DocumentError> {
    check_size(bytes.len(), MAX_TEXT_BYTES, "")?;
    let mut builder = Builder::new();
    match format {
        DocumentFormat::Text => {
            let text = decode(bytes, encoding)?;
            check_size(text.len(), MAX_TEXT_BYTES, "")?;
            let layout = Layout::of(&text, English::embedded()).expect("its length was checked");
            let (mut map, file) = (SourceMap::default(), Some(SavedFile::new(bytes, encoding)));
            map.add(0..text.len(), 0..text.len());
            return Ok(Extraction { text, layout, map, file, warnings: Vec::new() });
        }
        DocumentFormat::Markdown => {
            markdown::read(&decode(bytes, encoding)?, Dialect::Markdown, &mut builder)
        }
        DocumentFormat::Mdx => {
            markdown::read(&decode(bytes, encoding)?, Dialect::Mdx, &mut builder)
        }
        DocumentFormat::Srt | DocumentFormat::WebVtt => {
            subtitles::read(&decode(bytes, encoding)?, &mut builder)
        }
        DocumentFormat::Html => html::read_page(bytes, html::Syntax::Html, encoding, &mut builder),
        DocumentFormat::Xhtml => html::read_page(bytes, html::Syntax::Xml, encoding, &mut builder),
        DocumentFormat::Docx => docx::read(bytes, &mut builder),
        DocumentFormat::Epub => epub::read(bytes, &mut builder),
        DocumentFormat::Pdf => pdf::read(bytes, &mut builder),
    }?;
    let is_text =
        !matches!(format, DocumentFormat::Docx | DocumentFormat::Epub | DocumentFormat::Pdf);
    let file = is_text.then(|| SavedFile::new(bytes, builder.encoding.or(encoding)));
    Ok(Extraction { file, ..builder.finish()? })
}

fn decode<'b>(
    bytes: &'b [u8],
    encoding: Option<&'static Encoding>,
) -> Result<Cow<'b, str>, DocumentError> {
    match encoding.unwrap_or(encoding_rs::UTF_8).decode(bytes) {
        (text, ..) if memchr::memchr(0, text.as_bytes()).is_some() => Err(DocumentError::Binary),
        (_, tried, true) => Err(DocumentError::Encoding(tried.name())),
        (text, ..) => Ok(text),
    }
}

fn check_size(bytes: usize, limit: usize, of: &'static str) -> Result<(), DocumentError> {
    if bytes <= limit {
        Ok(())
    } else {
        Err(DocumentError::TooLarge { mebibytes: limit >> 20, of })
    }
}

fn check_count(count: usize, limit: usize, of: &'static str) -> Result<(), DocumentError> {
    if count <= limit { Ok(()) } else { Err(DocumentError::TooMany { limit, of }) }
}

fn is_one_of(name: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each.eq_ignore_ascii_case(name))
}

fn ends_sentence(text: &str) -> bool {
    let is_closer = |c: char| c.is_whitespace() || "\"'”’)*_".contains(c);
    let last = text.trim_end().chars().rev().take(8).find(|&c| !is_closer(c));
    matches!(last, Some('.' | '!' | '?' | '…'))
}

/// The bytes of `text` that `part` is a slice of.
fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
