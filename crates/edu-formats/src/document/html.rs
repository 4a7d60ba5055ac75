//! Reads the prose of HTML.

use std::borrow::Cow;
use std::collections::HashMap;

use dom_query::{Document, NodeRef, Selection};
use dom_smoothie::{Config, Readability};
use quick_xml::events::Event;

use super::prose::{Block, Prose};
use super::{DocumentError, check_size, is_one_of};

const MOST_BYTES: usize = 32 << 20;
/// The parser's time for each tag grows with the depth.
const DEEPEST: usize = 1000;
/// A page with this many links, and no element that marks its content, is searched for its article.
const MANY_LINKS: usize = 8;
/// That search is too slow for more elements than this, or deeper ones.
const MOST_SEARCHED: usize = 20_000;
const DEEPEST_SEARCHED: usize = 100;

/// Elements that have no end tag, or need none.
const UNCLOSED: &str = "area base br col embed hr img input link meta param source track wbr p li dt dd \
    tr td th option";
/// Values of `role`, `epub:type` or `class` that mark what is not the text itself.
const FURNITURE: &str = "navigation banner contentinfo complementary search dialog alertdialog menu menubar \
    nav navbar sidebar breadcrumb breadcrumbs cookie-banner sr-only visually-hidden noprint \
    mw-editsection navbox reference references reflist footnote-definition footnote-ref footnotes \
    toc landmarks page-list cover titlepage halftitlepage copyright-page imprint colophon \
    noteref footnote endnotes rearnotes pagebreak pagenum pg-boilerplate \
    doc-toc doc-noteref doc-footnote doc-endnotes doc-pagebreak";

/// Reads the main content of a page.
pub(super) fn read_page(html: &str, prose: &mut Prose) -> Result<(), DocumentError> {
    let (page, depth) = parse(html)?;
    let marked =
        ["main, [role=main]", "article:not(article article)"].map(|selector| page.select(selector));
    let marked = marked.iter().find(|found| found.length() == 1 && !found.text().trim().is_empty());
    let article = (marked.is_none()
        && depth <= DEEPEST_SEARCHED
        && page.select("a[href]").length() >= MANY_LINKS)
        .then(|| {
            let config = Config {
                max_elements_to_parse: MOST_SEARCHED,
                keep_classes: true,
                ..Config::default()
            };
            Readability::new(html, None, Some(config)).and_then(|mut page| page.parse()).ok()
        });
    let article = article.flatten().map(|article| Document::from(&*article.content));
    let content = match (marked, &article) {
        (Some(marked), _) => marked.nodes()[0],
        (None, article) => article.as_ref().unwrap_or(&page).root(),
    };

    // The title often stands outside the content.
    let (titles, own) = (page.select("h1:not(:has(a))"), Selection::from(content).select("h1, h2"));
    if titles.length() == 1 && !own.iter().any(|it| it.text().trim() == titles.text().trim()) {
        walk(titles.nodes()[0], prose);
    }
    walk(content, prose);
    Ok(())
}

/// Reads HTML that is all content.
pub(super) fn read_all(html: &str, prose: &mut Prose) -> Result<(), DocumentError> {
    walk(parse(html)?.0.root(), prose);
    Ok(())
}

pub(super) fn check_length(markup: &str) -> Result<(), DocumentError> {
    check_size(markup.len(), MOST_BYTES, " for one HTML or Markdown file")
}

/// Gives an end tag to elements such as `<title/>`, which in HTML would swallow the rest.
pub(super) fn from_xml(xhtml: &str) -> Cow<'_, str> {
    let (mut reader, mut html, mut copied) = (quick_xml::Reader::from_str(xhtml), String::new(), 0);
    reader.config_mut().check_end_names = false;
    while let Ok(event) = reader.read_event() {
        match event {
            Event::Eof => break,
            Event::Empty(tag) if tag.name().as_ref() != "br" => {
                let end = reader.buffer_position() as usize;
                let Some(before) = xhtml.get(copied..end) else { break };
                html.extend([before.trim_end_matches("/>"), "></", tag.name().as_ref(), ">"]);
                copied = end;
            }
            _ => {}
        }
    }
    if copied == 0 { xhtml.into() } else { (html + &xhtml[copied..]).into() }
}

/// The tree, and about how deep it is.
fn parse(html: &str) -> Result<(Document, usize), DocumentError> {
    check_length(html)?;
    let (mut open, mut depth, mut deepest) = (HashMap::<String, usize>::new(), 0, 0);
    for tag in html.split('<').skip(1) {
        let (is_end, tag) = tag.strip_prefix('/').map_or((false, tag), |tag| (true, tag));
        let (name, rest) =
            tag.split_at(tag.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(0));
        let is_drawing = rest.split('>').next().is_some_and(|inside| inside.ends_with('/'))
            && is_one_of(name, "path use circle rect line polygon polyline ellipse stop mspace");
        if !name.starts_with(char::is_alphabetic)
            || !rest.starts_with(|c: char| {
                c.is_ascii_whitespace() || matches!(c, '>' | '/' | '-' | ':')
            })
            || is_one_of(name, UNCLOSED)
            || is_drawing
        {
            continue;
        }
        let count = open.entry(name.to_ascii_lowercase()).or_default();
        match is_end {
            true if *count > 0 => (*count, depth) = (*count - 1, depth - 1),
            true => {}
            false => (*count, depth) = (*count + 1, depth + 1),
        }
        deepest = deepest.max(depth);
        if depth > DEEPEST {
            return Err(DocumentError::TooDeep(DEEPEST));
        }
    }
    Ok((Document::from(html), deepest))
}

enum Step<'d> {
    /// A node, and the kind of block that it is in.
    Enter(NodeRef<'d>, Block),
    /// The end of a block, and the kind that text after it is in.
    Leave(Block),
}

fn walk(root: NodeRef<'_>, prose: &mut Prose) {
    // A page that has its whole text in <pre> holds prose there, not code.
    let selection = Selection::from(root);
    let reads_pre = !selection.select("p, li, pre code").exists();
    let mut steps = vec![Step::Leave(Block::Paragraph), Step::Enter(root, Block::Paragraph)];
    while let Some(step) = steps.pop() {
        let (node, around) = match step {
            Step::Enter(node, around) => (node, around),
            Step::Leave(block) => {
                prose.start(block);
                continue;
            }
        };
        if node.is_text() {
            prose.push(&node.text());
            continue;
        }
        let name = node.node_name().unwrap_or_default();
        if node.id != root.id && is_furniture(&node, &name) {
            continue;
        }
        let block = match &*name {
            "br" => {
                prose.break_line();
                continue;
            }
            "pre" => {
                prose.start(Block::Paragraph);
                for line in node.text().lines().filter(|_| reads_pre) {
                    prose.push(line);
                    prose.break_line();
                }
                prose.start(Block::Paragraph);
                continue;
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                Some(Block::Heading(name[1..].parse().unwrap_or(1)))
            }
            "li" => Some(Block::ListItem),
            "p" | "div" | "section" | "article" | "main" | "header" | "footer" | "blockquote"
            | "ul" | "ol" | "dl" | "dt" | "dd" | "table" | "tr" | "td" | "th" | "caption"
            | "figure" | "figcaption" | "address" | "details" | "summary" | "hr" | "center"
            | "fieldset" | "hgroup" => Some(around),
            _ => None,
        };
        if let Some(block) = block {
            prose.start(block);
            steps.push(Step::Leave(around));
        }
        steps.extend(
            node.children_it(true).map(|child| Step::Enter(child, block.unwrap_or(around))),
        );
    }
}

fn is_furniture(node: &NodeRef<'_>, name: &str) -> bool {
    let attribute = |name| node.attr(name).unwrap_or_default();
    match name {
        "head" | "script" | "style" | "noscript" | "template" | "nav" | "aside" | "footer"
        | "button" | "select" | "textarea" | "label" | "svg" | "canvas" | "iframe" | "object"
        | "audio" | "video" | "dialog" | "rt" | "rp" | "del" | "annotation" | "annotation-xml"
        | "title" => true,
        // The header of a site, and not that of an article.
        "header" if Selection::from(*node).select("nav, a").exists() => {
            !node.ancestors_it(None).any(|it| it.has_name("article") || it.has_name("main"))
        }
        "sup" if node.element_children().iter().any(|child| child.has_name("a")) => true,
        "html" | "" => false,
        _ => {
            // The classes of <body> describe the whole page's layout.
            let class = if name == "body" { Default::default() } else { attribute("class") };
            let roles = [attribute("role"), attribute("epub:type"), class];
            node.has_attr("hidden")
                || &*attribute("aria-hidden") == "true"
                || attribute("style").replace(' ', "").contains("display:none")
                || roles
                    .iter()
                    .flat_map(|roles| roles.split_ascii_whitespace())
                    .any(|role| is_one_of(role, FURNITURE))
        }
    }
}
