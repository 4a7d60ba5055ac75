//! Zips files, with no dates, so that the same exercises give the same bytes.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::Refusal;

pub(super) fn zip(files: &[(String, String)]) -> Result<Vec<u8>, Refusal> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            zip.start_file(
                name,
                SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT),
            )?;
            zip.write_all(text.as_bytes())?;
        }
        zip.finish()
    };
    write().map(Cursor::into_inner).map_err(|error| error.to_string())
}
