//! Reads and writes the ARPA text format, whose logarithms are to base 10.

use std::f32::consts::LN_10;
use std::io::{self, BufRead, BufWriter, Read, Write};

use rustc_hash::FxHashMap;

use super::backoff::Entry;
use super::tree::{Level, link_suffixes};
use super::{BackoffModel, END, NgramModel, RESERVED, START};
use crate::Error;

const MAX_LINE_BYTES: u64 = 1 << 16;

/// The format's stand-in for the logarithm of zero.
const LOG_ZERO: f32 = -99.0;

/// Word ids, padded with zeros.
type Gram = [u32; NgramModel::MAX_ORDER];

struct Row {
    gram: Gram,
    /// `None` for an n-gram that the file lacks, though it has a longer one that holds it.
    entry: Option<Entry>,
}

impl BackoffModel {
    /// Reads an ARPA file in UTF-8, of order up to [`NgramModel::MAX_ORDER`], with up to four
    /// billion lines of up to 64 KiB.
    ///
    /// # Errors
    ///
    /// If reading fails, or the file breaks the format or these limits.
    pub fn read_arpa(reader: impl BufRead) -> Result<Self, Error> {
        let mut lines = Lines { reader, text: String::new(), number: 0 };
        let counts = lines.header()?;
        let mut ids: FxHashMap<String, u32> =
            RESERVED.map(String::from).into_iter().zip(0..).collect();
        let mut tables = Vec::new();
        for (length, count) in (1..).zip(counts) {
            lines.expect(&format!("\\{length}-grams:"))?;
            let mut rows = Vec::new();
            for _ in 0..count {
                lines.advance()?;
                rows.push(
                    parse_row(lines.current(), length, &mut ids).map_err(|why| lines.error(why))?,
                );
            }
            rows.sort_unstable_by_key(|row| row.gram);
            if rows.windows(2).any(|pair| pair[0].gram == pair[1].gram) {
                return Err(lines.error("the section that ends here lists an n-gram twice"));
            }
            if length == 1
                && ![START, END].iter().all(|&id| rows.iter().any(|row| row.gram[0] == id))
            {
                return Err(lines.error("the 1-grams that end here lack <s> or </s>"));
            }
            tables.push(rows);
            lines.advance()?;
        }
        lines.expect("\\end\\")?;

        let mut words = vec![String::new(); ids.len()];
        ids.into_iter().for_each(|(word, id)| words[id as usize] = word);
        Ok(assemble(words, tables))
    }

    /// Writes the model as an ARPA file.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_arpa(&self, writer: impl Write) -> io::Result<()> {
        let mut writer = BufWriter::new(writer);
        writeln!(writer, "\\data\\")?;
        for (length, count) in (1..).zip(self.counts()) {
            writeln!(writer, "ngram {length}={count}")?;
        }
        for length in 1..=self.levels.len() {
            writeln!(writer, "\n\\{length}-grams:")?;
            self.write_family(&mut writer, 0, &mut Vec::new(), length)?;
        }
        writeln!(writer, "\n\\end\\")?;
        writer.flush()
    }

    /// Writes the n-grams of `length` that begin with `words`, whose node is `parent`.
    fn write_family<'a>(
        &'a self,
        writer: &mut impl Write,
        parent: u32,
        words: &mut Vec<&'a str>,
        length: usize,
    ) -> io::Result<()> {
        let (level, entries) = (&self.levels[words.len()], &self.entries[words.len()]);
        for node in level.family(parent) {
            words.push(&self.words[level.words[node] as usize]);
            if words.len() < length {
                self.write_family(writer, node as u32, words, length)?;
            } else {
                write!(writer, "{}\t{}", entries[node].probability / LN_10, words.join(" "))?;
                if length < self.levels.len() {
                    write!(writer, "\t{}", entries[node].backoff / LN_10)?;
                }
                writeln!(writer)?;
            }
            words.pop();
        }
        Ok(())
    }
}

struct Lines<R> {
    reader: R,
    text: String,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    fn current(&self) -> &str {
        self.text.trim_start_matches('\u{feff}').trim_ascii()
    }

    fn error(&self, problem: &'static str) -> Error {
        Error::Arpa { line: self.number, problem }
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<(), Error> {
        loop {
            self.text.clear();
            self.number += 1;
            match self.reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.text) {
                Ok(0) => {
                    return Err(
                        self.error("the file ends early; it must run from \\data\\ to \\end\\")
                    );
                }
                Ok(length) if length as u64 == MAX_LINE_BYTES => {
                    return Err(self.error("the line is over 64 KiB"));
                }
                Ok(_) if self.current().is_empty() => {}
                Ok(_) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(self.error("this is not UTF-8 text; unpack or convert the file"));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn expect(&self, heading: &str) -> Result<(), Error> {
        let problem = "the counts under \\data\\ call for the next heading here";
        if self.current() == heading { Ok(()) } else { Err(self.error(problem)) }
    }

    /// Reads the counts, and moves to the line after them. Comments may come first.
    fn header(&mut self) -> Result<Vec<u32>, Error> {
        while self.current() != "\\data\\" {
            self.advance()?;
        }
        let mut counts = Vec::new();
        self.advance()?;
        while counts.is_empty() || !self.current().starts_with('\\') {
            let count =
                (self.current().strip_prefix("ngram").and_then(|rest| rest.split_once('=')))
                    .filter(|(length, _)| length.trim().parse() == Ok(counts.len() + 1))
                    .and_then(|(_, count)| count.trim().parse().ok());
            counts.push(count.ok_or(self.error("expected `ngram N=COUNT`, with N rising from 1"))?);
            if counts.len() > NgramModel::MAX_ORDER {
                return Err(self.error("n-grams of over 6 words are not supported"));
            }
            self.advance()?;
        }
        Ok(counts)
    }
}

fn parse_row(
    line: &str,
    length: usize,
    ids: &mut FxHashMap<String, u32>,
) -> Result<Row, &'static str> {
    if line.starts_with('\\') {
        return Err("the section has fewer n-grams than its count under \\data\\");
    }
    let logarithm = |field: &str| {
        let number = field.parse::<f32>().ok().filter(|&number| number < -LOG_ZERO);
        number.map(|number| number.max(LOG_ZERO) * LN_10).ok_or("expected a base-10 logarithm")
    };
    let mut fields = line.split_ascii_whitespace();
    let probability = logarithm(fields.next().unwrap_or_default())?;
    let mut gram = Gram::default();
    for id in &mut gram[..length] {
        let word = fields.next().ok_or("the n-gram has too few words")?;
        let word = if word == "<UNK>" { RESERVED[0] } else { word };
        if length == 1 && !ids.contains_key(word) {
            ids.insert(word.into(), ids.len() as u32);
        }
        *id = *ids.get(word).ok_or("the n-gram has a word that is not among the 1-grams")?;
    }
    let backoff = fields.next().map_or(Ok(0.0), logarithm)?;
    if probability > 1e-3 {
        Err("the probability is over 1")
    } else if fields.next().is_some() {
        Err("the line has too many fields")
    } else {
        Ok(Row { gram, entry: Some(Entry { probability, backoff }) })
    }
}

/// Builds the tree from sorted rows, adding any prefixes and suffixes that pruning took out.
fn assemble(words: Vec<String>, mut tables: Vec<Vec<Row>>) -> BackoffModel {
    let without_last = |mut gram: Gram, depth: usize| {
        gram[depth] = 0;
        gram
    };
    for depth in (2..tables.len()).rev() {
        let without_first =
            |gram: Gram| std::array::from_fn(|i| gram.get(i + 1).copied().unwrap_or(0));
        let is_missing =
            |gram: &Gram| tables[depth - 1].binary_search_by_key(gram, |row| row.gram).is_err();
        let parts = tables[depth]
            .iter()
            .flat_map(|row| [without_last(row.gram, depth), without_first(row.gram)]);
        let missing: Vec<_> =
            parts.filter(is_missing).map(|gram| Row { gram, entry: None }).collect();
        tables[depth - 1].extend(missing);
        tables[depth - 1].sort_by_key(|row| row.gram);
        tables[depth - 1].dedup_by_key(|row| row.gram);
    }
    if tables[0].len() < words.len() {
        // A closed vocabulary. An unknown word is taken to be as likely as the rarest known one.
        let real = tables[0].iter().filter_map(|row| row.entry).map(|entry| entry.probability);
        let probability = real.filter(|&p| p > LOG_ZERO * LN_10).fold(0.0, f32::min);
        tables[0].insert(
            0,
            Row { gram: Gram::default(), entry: Some(Entry { probability, backoff: 0.0 }) },
        );
    }

    let mut levels = vec![Level::of_words(words.len())];
    for (depth, pair) in (1..).zip(tables.windows(2)) {
        let mut level = Level { starts: vec![0], ..Level::default() };
        let mut rows = pair[1].iter().peekable();
        for parent in &pair[0] {
            while let Some(row) = rows.next_if(|row| without_last(row.gram, depth) == parent.gram) {
                level.words.push(row.gram[depth]);
            }
            level.starts.push(level.len() as u32);
        }
        levels.push(level);
    }
    link_suffixes(&mut levels);

    let mut entries: Vec<Vec<Entry>> = Vec::new();
    for (level, rows) in levels.iter().zip(tables) {
        let below =
            entries.last().map_or(&[Entry { probability: 0.0, backoff: 0.0 }][..], Vec::as_slice);
        let mut found = Vec::with_capacity(rows.len());
        for (family, parent) in level.families().zip(below) {
            found.extend(family.map(|node| {
                let probability = parent.backoff + below[level.suffixes[node] as usize].probability;
                rows[node].entry.unwrap_or(Entry { probability, backoff: 0.0 })
            }));
        }
        entries.push(found);
    }
    BackoffModel { words, levels, entries }
}
