use std::collections::BTreeSet;
use std::fmt;

use bytes::Bytes;

use crate::lookup_key;
use crate::model::{Card, Format, ModelError, ModelFile};
use crate::support::one_line;

/// Opens an entry that is unfit wherever it stands inside a word.
const ANYWHERE: char = '*';
/// Opens an entry that is harmless, though it holds an unfit word.
const HARMLESS: char = '+';
/// Opens an entry that may be looked up or read, but is not printed as a title.
const NO_TITLE: &str = "^";
const LONGEST_PHRASE_WORDS: usize = 4;

/// Whether a word, sentence or text may be proposed to schoolchildren, by the embedded
/// [`ChildFilter`].
///
/// ```
/// use edu_text_core::is_fit_for_children;
///
/// assert!(is_fit_for_children("The kid saw a black cat by the church fire."));
/// assert!(!is_fit_for_children("Morons"));
/// assert!(!is_fit_for_children("What the h*ll is that?"));
/// ```
pub fn is_fit_for_children(text: &str) -> bool {
    ChildFilter::english().is_fit(text)
}

/// A list of words and phrases that are not proposed to children: obscenities, slurs, insults,
/// and sex, drugs and graphic violence. It judges words and not meaning.
///
/// ```
/// use edu_text_core::ChildFilter;
/// use edu_text_core::model::Card;
///
/// let stricter = ChildFilter::english().entries().chain(["beer".into(), "red wine".into()]);
/// let filter = ChildFilter::new(stricter, &Card::named("No alcohol"));
/// assert!(!filter.is_fit("a glass of Red Wine") && filter.is_fit("a red glass"));
/// ```
#[derive(Clone)]
pub struct ChildFilter {
    file: ModelFile,
    entries: fst::Set<Bytes>,
    roots: Vec<String>,
    harmless: Vec<String>,
}

impl ChildFilter {
    /// The kind and version of a filter's file.
    pub const FORMAT: Format = Format { kind: "child-filter", version: 1 };

    /// The embedded filter.
    pub fn english() -> &'static Self {
        crate::embedded!(ChildFilter, edu_text_english::CHILD_FILTER)
    }

    /// A filter of these words, and phrases of up to four. Each form needs an entry of its own,
    /// but an entry such as `*root` matches inside any word. One such as `+blue tit` is let through,
    /// and one such as `^buttocks` is unfit only in a title.
    pub fn new(entries: impl IntoIterator<Item = impl AsRef<str>>, card: &Card) -> Self {
        let (mut whole, mut roots, mut harmless) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for entry in entries {
            let key = lookup_key(entry.as_ref().trim());
            let (list, words) = match (key.strip_prefix(ANYWHERE), key.strip_prefix(HARMLESS)) {
                (Some(root), _) => (&mut roots, root),
                (_, Some(phrase)) => (&mut harmless, phrase),
                _ => (&mut whole, &*key),
            };
            let mark = if key.starts_with(NO_TITLE) { NO_TITLE } else { "" };
            let entry = || mark.to_owned() + &pieces(words).collect::<Vec<_>>().join(" ");
            list.extend(words.contains(char::is_alphanumeric).then(entry));
        }
        let [roots, harmless] = [roots, harmless].map(|list| Vec::from_iter(list).join("\n"));
        let whole = fst::Set::from_iter(whole).expect("the entries are sorted");
        let sections = [
            ("entries", whole.as_fst().as_bytes()),
            ("roots", roots.as_bytes()),
            ("harmless", harmless.as_bytes()),
        ];
        Self::from_file(ModelFile::write(Self::FORMAT, card, &sections))
            .expect("the sections were just written")
    }

    crate::file_methods!(|file| {
        let filter = Self::from_file(file)?;
        filter.entries.as_fst().verify().map_err(|_| ModelError::Malformed("entries"))?;
        Ok(filter)
    });

    /// Its entries, as [`Self::new`] takes them.
    pub fn entries(&self) -> impl Iterator<Item = String> + '_ {
        let whole = self.entries.stream().into_strs().unwrap_or_default();
        let roots = self.roots.iter().map(|root| format!("{ANYWHERE}{root}"));
        roots.chain(self.harmless.iter().map(|phrase| format!("{HARMLESS}{phrase}"))).chain(whole)
    }

    /// Whether a word, sentence or longer text holds no entry, in any letter case, and no word
    /// with letters starred out.
    pub fn is_fit(&self, text: &str) -> bool {
        self.lacks_entries(text, &[""])
    }

    /// Whether a text is fit to print over a child's reading. That also rules out words for private
    /// parts, undress and sexual matters that a dictionary or a lesson may need.
    ///
    /// ```
    /// let filter = edu_text_core::ChildFilter::english();
    /// assert!(filter.is_fit("a bosom") && !filter.is_fit_title("A bosom"));
    /// assert!(filter.is_fit_title("The end of the war"));
    /// ```
    pub fn is_fit_title(&self, text: &str) -> bool {
        self.lacks_entries(text, &["", NO_TITLE])
    }

    /// Looks for the entries that open with each of `marks`.
    fn lacks_entries(&self, text: &str, marks: &[&str]) -> bool {
        let mut key = lookup_key(text);
        if key.contains(char::is_whitespace) {
            key = one_line(&key).into();
            for phrase in &self.harmless {
                if key.contains(phrase.as_str()) {
                    key = key.replace(phrase.as_str(), ",").into();
                }
            }
        }
        if self.roots.iter().any(|root| key.contains(root.as_str())) {
            return false;
        }
        // A phrase does not run across punctuation.
        key.split(['.', ',', ';', ':', '!', '?']).all(|clause| {
            let mut rest = pieces(clause);
            std::iter::from_fn(|| Some((rest.next()?, rest.clone()))).all(|(piece, after)| {
                let opens =
                    |mark: &&str| self.opens_entry(mark, [piece].into_iter().chain(after.clone()));
                !is_starred_out(piece) && !marks.iter().any(opens)
            })
        })
    }

    fn opens_entry<'p>(&self, mark: &str, pieces: impl Iterator<Item = &'p str>) -> bool {
        let entries = self.entries.as_fst();
        let step = |node: fst::raw::Node<'_>, byte| {
            Some(entries.node(node.transition_addr(node.find_input(byte)?)))
        };
        let mut node = mark.bytes().try_fold(entries.root(), step);
        for piece in pieces.take(LONGEST_PHRASE_WORDS) {
            let Some(end) =
                node.and_then(|node| piece.trim_matches('*').bytes().try_fold(node, step))
            else {
                return false;
            };
            if end.is_final() {
                return true;
            }
            node = step(end, b' ');
        }
        false
    }

    fn from_file(file: ModelFile) -> Result<Self, ModelError> {
        let entries = fst::Set::new(file.section("entries")?)
            .map_err(|_| ModelError::Malformed("entries"))?;
        let list = |name| {
            Ok(String::from_utf8_lossy(&file.section(name)?).lines().map(String::from).collect())
        };
        Ok(Self { roots: list("roots")?, harmless: list("harmless")?, file, entries })
    }
}

impl fmt::Debug for ChildFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChildFilter").field("entries", &self.entries.len()).finish_non_exhaustive()
    }
}

/// Runs of letters, digits and stars, so that hyphens and apostrophes hide nothing.
fn pieces(key: &str) -> impl Iterator<Item = &str> + Clone {
    key.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|piece| !piece.is_empty())
}

/// "h*ll" and "d***", but not the sum "a*b" or Markdown's "**bold**".
fn is_starred_out(piece: &str) -> bool {
    let letters = piece.chars().filter(|c| c.is_alphabetic()).count();
    let inner = piece.trim_matches('*');
    let has_inner_star = inner.contains("**") || (inner.contains('*') && letters > 2);
    let trails_off =
        letters == 1 && piece.starts_with(char::is_alphabetic) && piece.ends_with("***");
    letters > 0 && !piece.contains(char::is_numeric) && (has_inner_star || trails_off)
}
