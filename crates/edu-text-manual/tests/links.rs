//! Every link in the READMEs and the manual works where that text is published.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

const MANUAL: &str = "https://docs.rs/edu-text/latest/edu_text/manual/";

/// Rustdoc has these anchors itself, and gives a heading of the same name another.
const RESERVED: [&str; 6] = ["fields", "help", "layout", "search", "settings", "variants"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    entries("docs").filter(|path| path.extension().is_some_and(|it| it == "md"))
}

fn published_crates() -> impl Iterator<Item = PathBuf> {
    entries("crates").filter(|path| !path.ends_with("xtask"))
}

#[derive(Default)]
struct Outline {
    links: Vec<String>,
    anchors: Vec<String>,
    has_untagged_code: bool,
}

fn outline(path: &Path) -> Outline {
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    let (mut outline, mut heading) = (Outline::default(), String::new());
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                outline.links.push(dest_url.to_string());
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                outline.has_untagged_code |=
                    !matches!(kind, CodeBlockKind::Fenced(language) if !language.is_empty());
            }
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading.push_str(&words),
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = heading.to_lowercase().replace(' ', "-");
                anchor.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
                outline.anchors.push(anchor);
            }
            _ => {}
        }
    }
    outline
}

/// Whether a link in the file `from` leads somewhere. Our docs.rs addresses are looked up here.
fn is_live(from: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if let Some(rest) = file.strip_prefix(MANUAL) {
        match rest.strip_suffix("/index.html") {
            Some(module) => root().join(format!("docs/{}.md", module.replace('_', "-"))),
            None => return rest == "index.html",
        }
    } else if let Some(rest) = file.strip_prefix("https://docs.rs/edu-") {
        root().join(format!("crates/edu-{rest}/src/lib.rs"))
    } else if file.starts_with("https://") {
        return true;
    } else if file.is_empty() {
        from.to_owned()
    } else {
        from.with_file_name(file)
    };
    let has_anchor = || outline(&target).anchors.iter().any(|it| it == anchor);
    target.exists() && (anchor.is_empty() || (has_anchor() && !RESERVED.contains(&anchor)))
}

/// Fails if a link in `files` is dead, or is not of a form that works once they are published.
fn assert_live(files: impl IntoIterator<Item = PathBuf>, is_portable: impl Fn(&str) -> bool) {
    let (mut count, mut dead) = (0, Vec::new());
    for file in files {
        for link in outline(&file).links {
            count += 1;
            if !is_live(&file, &link) || !(link.starts_with("https://") || is_portable(&link)) {
                dead.push(format!("{}: {link}", file.display()));
            }
        }
    }
    assert!(count > 0 && dead.is_empty(), "of {count} links, these are dead: {dead:#?}");
}

#[test]
fn the_readme_links_to_files_of_the_checkout() {
    assert_live([root().join("README.md")], |_| true);
}

#[test]
fn pages_link_to_pages() {
    assert_live(pages(), |link| {
        let file = link.split_once('#').map_or(link, |(file, _)| file);
        file.is_empty() || (file.ends_with(".md") && !file.contains('/'))
    });
}

#[test]
fn each_crate_has_its_own_readme_with_no_relative_link() {
    for folder in published_crates() {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert!(!manifest.contains("\nreadme"), "{folder:?} names another README");
    }
    assert_live(published_crates().map(|folder| folder.join("README.md")), |_| false);
}

#[test]
fn code_blocks_name_their_language_or_rustdoc_takes_them_for_rust() {
    for page in pages() {
        assert!(!outline(&page).has_untagged_code, "{page:?}");
    }
}
