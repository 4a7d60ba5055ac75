//! The same prose, in every format.

use std::io::{Cursor, Write};

use edu_formats::{DocumentError, DocumentFormat, Encoding, read_document};
use zip::write::SimpleFileOptions;

const PROSE: &str = "# Otters\n\nOtters are well-known swimmers, and they hunt in the garden pond at night. \
    Fish & frogs hide from them.\n\nTheir cubs can’t swim at first.\n\n- They eat eels\n";

fn read(bytes: impl AsRef<[u8]>, format: DocumentFormat) -> Result<String, DocumentError> {
    read_document(bytes.as_ref(), format, None).map(Into::into)
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).expect("a new name");
        zip.write_all(text.as_bytes()).expect("room in memory");
    }
    zip.finish().expect("room in memory").into_inner()
}

/// A PDF with these content streams as its pages. It has no table of objects, as damaged ones do not.
fn pdf(pages: &[&str]) -> Vec<u8> {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut file = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n\
         2 0 obj <</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 400 600]/Resources<</Font<</F 3 0 R>>>>>> endobj\n\
         3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>> endobj\n",
        pages.len()
    );
    for (stream, number) in pages.iter().zip((4..).step_by(2)) {
        let (next, length) = (number + 1, stream.len());
        file += &format!("{number} 0 obj <</Type/Page/Parent 2 0 R/Contents {next} 0 R>> endobj\n");
        file += &format!("{next} 0 obj <</Length {length}>> stream\n{stream}\nendstream endobj\n");
    }
    (file + "trailer <</Root 1 0 R>>\n%%EOF").into()
}

fn line(size: u32, x: u32, y: u32, text: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

#[test]
fn markdown_loses_its_markup_and_code() {
    let markdown = "---\r\nauthor: nobody\r\n---\r\nOtters\r\n======\r\nOtters are **well-known** [swimmers](x.html), and they\r\n\
        hunt in the garden pond at night.[^1] Fish &amp; frogs hide from them. ![An otter](o.png)\r\n\r\n```rust\r\nlet x = 1;\r\n```\r\n\
        <!-- to do -->\r\n\r\n> Their cubs can’t swim at first.\r\n\r\n* They eat eels\r\n\r\n[^1]: A note.\r\n";
    assert_eq!(read(markdown, DocumentFormat::Markdown).unwrap(), PROSE);
}

const BODY: &str = "<p>Otters are well-known <a href='s'>swim</a>mers, and they hunt in the\n garden pond at night.\
    <sup><a href='#1'>[1]</a></sup> Fish &amp; frogs hide from them.</p><pre><code>let x = 1;</code></pre>\
    <div>Their cubs can&#8217;t swim at first.</div><ul><li><p>They eat eels</p></li></ul>";

#[test]
fn a_page_loses_all_but_its_content() {
    let furniture = "<header><a href='/'>Home</a></header><nav>Menu</nav><script>let p = '<p>No</p>';</script>\
        <p hidden>Hidden</p><div role='dialog'>We use cookies.</div><footer>All rights reserved.</footer>";
    for page in [
        format!("<title>Site</title>{furniture}<h1>Otters</h1>{BODY}"),
        format!(
            "<div>Sign up today!</div><h1>Otters</h1><main>{BODY}<aside>See also.</aside></main>{furniture}"
        ),
    ] {
        assert_eq!(read(page, DocumentFormat::Html).unwrap(), PROSE);
    }
}

#[test]
fn the_article_is_found_in_a_page_with_no_landmarks() {
    let links = "<a href='/x'>Another section of this site</a><br>".repeat(12);
    let story = "<p>Otters live beside rivers, where they dig their dens, raise their cubs and hunt for eels.</p>".repeat(9);
    let prose = read(
        format!("<div>{links}</div><div><h1>Otters</h1>{story}</div><div>{links}</div>"),
        DocumentFormat::Html,
    )
    .unwrap();
    assert!(prose.contains("# Otters\n\nOtters live") && !prose.contains("Another"), "{prose}");
    assert_eq!(prose.matches("eels").count(), 9);
}

#[test]
fn comments_go_and_every_paragraph_of_a_post_stays() {
    let paragraph = "<p>Otters live beside rivers, where they dig their dens, raise their cubs and hunt for eels.</p>";
    let page = format!(
        "<div><a href='/'>Home</a> <a href='/a'>About</a></div><div class='post'>{}</div><div class='ad'>Buy now</div>\
         <div class='extra'>{}</div><div id='comments'><article>Great post, thank you.</article></div>",
        paragraph.repeat(8),
        paragraph.replace("eels", "crabs")
    );
    let prose = read(page, DocumentFormat::Html).unwrap();
    assert_eq!(
        ["eels", "crabs", "Great", "Home"].map(|word| prose.matches(word).count()),
        [8, 1, 0, 0]
    );
}

#[test]
fn steps_keep_their_numbers_and_cells_are_no_headings() {
    let expected = "3. Stir\n\n4. Repeat step 3\n\n- Weight\n\nIt varies.\n";
    assert_eq!(
        read("3. Stir\n4. Repeat step 3\n\n|Weight|\n|-|\n|It varies.|", DocumentFormat::Markdown)
            .unwrap(),
        expected
    );
    let numbering = r#"<n><abstractNum abstractNumId="7"><lvl ilvl="0"><start val="3"/><numFmt val="decimal"/></lvl></abstractNum>
        <num numId="1"><abstractNumId val="7"/></num></n>"#;
    let step = r#"<p><pPr><numPr><numId val="1"/></numPr><pStyle val="Compact"/></pPr>"#;
    let body = format!(
        r#"<d>{step}<t>Stir</t></p>{step}<t>Repeat step 3</t></p><tc><p><t>Weight</t></p></tc>
        <p><framePr dropCap="drop"/><t>I</t></p><p><t>t varies.</t></p></d>"#
    );
    let file = zipped(&[("word/document.xml", &body), ("word/numbering.xml", numbering)]);
    assert_eq!(read(file, DocumentFormat::Docx).unwrap(), expected);
}

#[test]
fn a_dropped_capital_in_a_pdf_opens_its_word() {
    let page =
        [line(11, 66, 500, "aya ran to the"), line(11, 66, 486, "gate."), line(30, 40, 486, "M")];
    assert_eq!(
        read(pdf(&[&page.concat()]), DocumentFormat::Pdf).unwrap(),
        "Maya ran to the gate.\n"
    );
}

#[test]
fn a_word_document_is_read_with_its_changes_accepted() {
    let styles = r#"<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let body = r#"<w:document><w:body>
        <w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>Otters 1</w:t></w:r></w:p>
        <w:p><w:pPr><w:pStyle w:val="berschrift1"/></w:pPr><w:r><w:t>Otters</w:t></w:r></w:p><w:p/>
        <w:p><w:r><w:t>Otters are well</w:t><w:noBreakHyphen/><w:t>known swim</w:t></w:r><w:r><w:t xml:space="preserve">mers, and </w:t></w:r>
          <w:del><w:r><w:delText>we</w:delText></w:r></w:del><w:ins><w:r><w:t>they</w:t></w:r></w:ins>
          <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>
          <w:r><w:tab/><w:t>hunt in the garden pond at night. Fish &amp; frogs hide from them.</w:t></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>Their cubs can&#x2019;t swim at first.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
        <w:p><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr><w:r><w:t>They eat eels</w:t></w:r></w:p>
        </w:body></w:document>"#;
    let file = zipped(&[("word/document.xml", body), ("word/styles.xml", styles)]);
    assert_eq!(read(&file, DocumentFormat::Docx).unwrap(), PROSE);
    assert!(matches!(
        read(&file[..file.len() / 2], DocumentFormat::Docx),
        Err(DocumentError::Damaged { .. })
    ));
}

#[test]
fn a_book_is_read_in_the_order_of_its_spine() {
    let item = |id: &str, href: &str| {
        format!(r#"<item id="{id}" href="{href}" media-type="application/xhtml+xml"/>"#)
    };
    let package = format!(
        r#"<package><manifest>{}{}{}</manifest><spine><itemref idref="c"/><itemref idref="b"/><itemref idref="a"/></spine></package>"#,
        item("a", "../text/the%20end.xhtml"),
        item("b", "b.xhtml"),
        item("c", "c.xhtml")
    );
    let chapter = format!("<html><head><title/></head><body>{BODY}</body></html>");
    let mut files = vec![
        (
            "META-INF/container.xml",
            r#"<container><rootfile full-path="book/content.opf"/></container>"#,
        ),
        ("book/content.opf", &package),
        ("text/the end.xhtml", &chapter),
        ("book/b.xhtml", r#"<body><h1>Otters<a id="top"/></h1></body>"#),
        (
            "book/c.xhtml",
            r#"<body><section epub:type="copyright-page"><p>Printed in 1901.</p></section></body>"#,
        ),
    ];
    assert_eq!(read(zipped(&files), DocumentFormat::Epub).unwrap(), PROSE);
    files.push((
        "META-INF/encryption.xml",
        r#"<encryption><CipherReference URI="book/b.xhtml"/></encryption>"#,
    ));
    assert_eq!(read(zipped(&files), DocumentFormat::Epub), Err(DocumentError::Locked));
}

#[test]
fn a_pdf_regains_its_paragraphs_and_loses_its_headers() {
    let furniture = |number: &str| line(9, 40, 570, "River animals") + &line(9, 200, 30, number);
    let first = [
        furniture("1"),
        line(20, 40, 500, "Otters"),
        line(11, 40, 470, "Otters are well-"),
        line(11, 40, 456, "known swimmers, and they hunt in the gar-"),
    ];
    let second = [
        furniture("2"),
        line(11, 40, 500, "den pond at night. Fish & frogs hide from"),
        line(11, 40, 486, "them."),
        line(11, 55, 472, r"Their cubs can\222t swim at first."),
        line(11, 40, 444, r"\225 They eat eels"),
    ];
    assert_eq!(
        read(pdf(&[&first.concat(), &second.concat()]), DocumentFormat::Pdf).unwrap(),
        PROSE
    );
}

#[test]
fn a_scan_and_a_damaged_pdf_say_what_they_are() {
    let picture = "BI /W 1 /H 1 /BPC 8 /CS /G ID a EI\n".to_owned() + &line(9, 200, 30, "1");
    assert_eq!(read(pdf(&[&picture]), DocumentFormat::Pdf), Err(DocumentError::Scan));
    assert!(matches!(read("Just words.", DocumentFormat::Pdf), Err(DocumentError::Damaged { .. })));
}

#[test]
fn bytes_become_text_by_their_mark_or_a_named_encoding() {
    let wide: Vec<u8> = "\u{feff}<p>café</p>".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(&wide, DocumentFormat::Html).unwrap(), "café\n");
    assert_eq!(read(&wide[2..], DocumentFormat::Text), Err(DocumentError::Binary));
    assert_eq!(read(b"caf\xe9", DocumentFormat::Text), Err(DocumentError::Encoding("UTF-8")));
    let named = read_document(b"caf\xe9", DocumentFormat::Text, Encoding::for_label(b"latin1"));
    assert_eq!(named.unwrap(), "café");
}

#[test]
fn limits_are_kept() {
    assert_eq!(read("<div>".repeat(5000), DocumentFormat::Html), Err(DocumentError::TooDeep(1000)));
    assert_eq!(read(">".repeat(5000), DocumentFormat::Markdown), Err(DocumentError::TooDeep(1000)));
    assert_eq!(
        read("<dd><li>".repeat(5000), DocumentFormat::Html),
        Err(DocumentError::TooDeep(1000))
    );
    let deep = zipped(&[("word/document.xml", &"<a>".repeat(5000))]);
    assert_eq!(read(deep, DocumentFormat::Docx), Err(DocumentError::TooDeep(1000)));

    // The size in the archive's directory, raised to 4 GB less a little.
    let mut bomb = zipped(&[("word/document.xml", "<a/>")]);
    let entry = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 27] = 0xf0;
    assert!(matches!(read(bomb, DocumentFormat::Docx), Err(DocumentError::TooLarge { .. })));
}
