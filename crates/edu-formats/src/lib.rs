#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Get the prose of a file | `read_document`, with the default `documents` feature |
//! | Get all its blocks, and take results back to their place in it | `extract`, and `Extraction::locate` |
//! | Read a table as a spreadsheet saved it | [`read_table`] |
//! | Read a class's answers, from a form, Moodle or a teacher | [`read_class`] |
//! | Read an `.xlsx` file as such tables | `read_workbook`, with the `documents` feature |
//! | Write results for a spreadsheet | [`to_csv`] |
//! | Write exercises | [`export`] |
//! | Write words and meanings for Anki | [`glossary_to_anki`] |
//! | Put exercises in a page of your own | [`html`] |
#![cfg_attr(all(doc, not(doctest), feature = "manual"), doc = edu_text_manual::guide!("formats"))]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "documents")]
mod document;
mod export;
pub mod html;
mod table;

#[cfg(feature = "documents")]
pub use document::{
    DocumentError, DocumentFormat, Encoding, Extraction, MAX_UNPACKED_BYTES, Position, Sheet,
    SourceRange, Warning, extract, read_document, read_workbook,
};
pub use edu_text_core::notices;
pub use export::{
    Audience, ExportError, ExportFormat, GlossaryEntry, export, glossary_to_anki, one_gap_each,
};
pub use table::{
    Cell, Class, ClassNote, Column, Paper, Problem, TableError, parse_level, read_class,
    read_table, student_key, to_csv,
};
#[doc(hidden)]
pub use {
    export::is_unedited_export,
    table::{is_cefr, json_lines_to_csv, read_rows, spreadsheet_text},
};
