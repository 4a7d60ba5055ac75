//! The other languages, beside our English and Python's textstat.

use std::hint::black_box;

use anyhow::Result;
use cpu_time::ProcessTime;
use edu_benches::data::{self, Size, Texts};
use edu_benches::installed;
use edu_text::Language;
use edu_text::readability::languages::{self, LanguagePack};

use crate::peers;
use crate::table::{Table, ratio, time};
use crate::timer::{Pass, Side, race};

/// Each row grades runs of eight sentences from a treebank. Times are for 200 words.
pub fn table() -> Table {
    let mut table =
        Table::new("Language | Grade and formulas | Times our English | textstat's one formula");
    for language in LanguagePack::all() {
        table.add(language.name(), move || {
            let (texts, english) = (texts(language.code())?, Size::Words(200).texts()?);
            let textstat =
                peers::python(&format!("textstat-{}", language.code()), installed(""), true)?;
            let sides = vec![
                library(texts, move |text| languages::assess(text, language).is_ok()),
                library(english, |text| edu_text::readability::assess(text).is_ok()),
                peers::serve(textstat, texts, peers::json)?.whole(),
            ];
            let passes = race(sides, 1.0)?;
            let [ours, english, peer] =
                [(0, texts), (1, english), (2, texts)].map(|(at, texts)| {
                    let words: usize = texts.iter().map(|it| it.split_whitespace().count()).sum();
                    passes[at].seconds * 200.0 * texts.len() as f64 / words as f64
                });
            let (slower, lead) = (ratio(ours / english), ratio(peer / ours));
            Ok(vec![format!("{} | {slower} | {}, **{lead}**", time(ours), time(peer))])
        });
    }
    table
}

fn texts(code: &str) -> Result<Texts> {
    let rows = data::rows("languages/boundaries.dev")?.iter().filter(|row| row["language"] == code);
    Ok(Vec::from_iter(rows.map(|row| data::string(&row["text"]))).leak())
}

fn library(texts: Texts, work: impl Fn(&str) -> bool + 'static) -> Side {
    let pass = move |count: usize| {
        let start = ProcessTime::now();
        let done = texts[..count].iter().filter(|text| black_box(work(text))).count();
        let (seconds, done) = (start.elapsed().as_secs_f64(), done as f64 / count as f64);
        Ok(Pass { seconds, done, ..Pass::default() })
    };
    Side::new(texts.len(), pass).whole()
}
