#![doc = include_str!("../README.md")]

use std::fs;

use proc_macro::{Literal, TokenStream, TokenTree};
use pulldown_cmark::{Event, Options, Parser, Tag};

/// A link to the workspace's `docs` folder, which `cargo package` follows.
const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/pages");

const ON_DOCS_RS: &str =
    concat!("https://docs.rs/edu-text/", env!("CARGO_PKG_VERSION"), "/edu_text/manual");

const PATHS_IN_EXAMPLES: &str = "The examples use the [`edu-text`](https://docs.rs/edu-text) crate. \
    It has each library as a module, such as `edu_text::readability`, and the items of \
    `edu-text-core` at its top.";

/// One page as a string, for a library's front page: `guide!("readability")`.
#[proc_macro]
pub fn guide(name: TokenStream) -> TokenStream {
    let page = read(name.to_string().trim_matches('"'), ON_DOCS_RS);
    let (_title, body) = page.split_once('\n').expect("a page opens with its title");
    let note = if body.contains("edu_text::") { PATHS_IN_EXAMPLES } else { "" };
    TokenTree::from(Literal::string(&format!("\n# Guide\n\n{note}\n{body}"))).into()
}

/// Every page as an empty module with that page as its documentation.
#[proc_macro]
pub fn pages(_: TokenStream) -> TokenStream {
    let mut modules = String::new();
    for entry in fs::read_dir(PAGES).expect("`pages` is a folder") {
        let file = entry.expect("`pages` can be read").file_name();
        if let Some(name) = file.to_string_lossy().strip_suffix(".md") {
            let page = Literal::string(&read(name, ".."));
            modules += &format!("#[doc = {page}] pub mod {} {{}}", module(name));
        }
    }
    modules.parse().expect("each page's name is an identifier")
}

fn read(name: &str, manual: &str) -> String {
    let path = format!("{PAGES}/{name}.md");
    let page = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    relink(&page, name, manual)
}

fn module(name: &str) -> String {
    name.replace('-', "_")
}

/// The page called `name`, with its links to pages pointing at their modules under `manual`.
fn relink(page: &str, name: &str, manual: &str) -> String {
    let (mut relinked, mut done) = (String::new(), 0);
    for (event, range) in Parser::new_ext(page, Options::ENABLE_TABLES).into_offset_iter() {
        let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
        let link: &str = &dest_url;
        let (file, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
        let target = if file.is_empty() { Some(name) } else { file.strip_suffix(".md") };
        let Some(target) = target.filter(|target| !target.contains('/')) else { continue };
        let Some(before) = page[done..range.end].strip_suffix(&format!("({link})")) else {
            continue;
        };
        relinked += &format!("{before}({manual}/{}/index.html{anchor})", module(target));
        done = range.end;
    }
    relinked + &page[done..]
}

#[cfg(test)]
mod tests {
    use super::relink;

    #[test]
    fn links_to_pages_point_at_their_modules() {
        let page = "[A](command-line.md#files), [b](#limits).\n\n| [`c`](text.md) |\n|---|\n";
        let expected = "[A](../command_line/index.html#files), [b](../own/index.html#limits).\n\n\
            | [`c`](../text/index.html) |\n|---|\n";
        assert_eq!(relink(page, "own", ".."), expected);
    }

    #[test]
    fn code_and_addresses_are_unchanged() {
        let page = "`[a](text.md)` [b](https://docs.rs/b.md)\n\n```text\n[c](text.md)\n```\n";
        assert_eq!(relink(page, "own", ".."), page);
    }
}
