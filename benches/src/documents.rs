//! A text as a file of each format that is read.

use std::io::{Cursor, Write};

use anyhow::Result;
use edu_text::formats::html::escape;

pub fn plain(text: &str) -> Result<Vec<u8>> {
    Ok(text.into())
}

fn paragraphs(text: &str, open: &str, close: &str) -> String {
    text.split("\n\n").map(|paragraph| format!("{open}{}{close}", escape(paragraph))).collect()
}

fn zipped(files: &[(&str, &[u8])]) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn html(text: &str) -> Result<Vec<u8>> {
    let body = paragraphs(text, "<p>", "</p>");
    Ok(format!("<html><body><nav>Home</nav><div>{body}</div></body></html>").into())
}

pub fn docx(text: &str) -> Result<Vec<u8>> {
    let body = paragraphs(text, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>");
    let xml = format!("<w:document><w:body>{body}</w:body></w:document>");
    zipped(&[("word/document.xml", xml.as_bytes())])
}

pub fn epub(text: &str) -> Result<Vec<u8>> {
    let container = br#"<container><rootfile full-path="book.opf"/></container>"#;
    let package = br#"<package><manifest><item id="a" href="a" media-type="application/xhtml+xml"/>
        </manifest><spine><itemref idref="a"/></spine></package>"#;
    zipped(&[("META-INF/container.xml", container), ("book.opf", package), ("a", &html(text)?)])
}

/// Pages of 50 lines of 80 characters, uncompressed, with only letters, digits and stops.
pub fn pdf(text: &str) -> Result<Vec<u8>> {
    let text = text.replace(|c: char| !c.is_ascii_alphanumeric() && !".,\n".contains(c), " ");
    let lines = text.lines().flat_map(|line| line.as_bytes().chunks(80));
    let lines = Vec::from_iter(lines.map(|line| format!("({}) '\n", line.escape_ascii())));
    let (mut kids, mut pages) = (String::new(), String::new());
    for (lines, page) in lines.chunks(50).zip((4..).step_by(2)) {
        let (next, stream) =
            (page + 1, format!("BT /F 10 Tf 14 TL 50 780 Td\n{}ET", lines.concat()));
        kids += &format!("{page} 0 R ");
        pages += &format!(
            "{page} 0 obj <</Type/Page/Parent 2 0 R/Contents {next} 0 R>> endobj\n\
             {next} 0 obj <</Length {}>> stream\n{stream}\nendstream endobj\n",
            stream.len()
        );
    }
    let file = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 595 842]\
         /Resources<</Font<</F 3 0 R>>>>>> endobj\n\
         3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>> endobj\n\
         {pages}trailer <</Root 1 0 R>>\n%%EOF",
        lines.len().div_ceil(50)
    );
    Ok(file.into())
}
