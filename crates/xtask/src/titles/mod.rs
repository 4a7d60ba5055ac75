//! Trains and scores the models that choose titles, and the compressor.

mod compressor;
mod documents;
mod headings;
mod pairs;
mod ratings;

use anyhow::Result;
pub use compressor::{evaluate as evaluate_compressor, train as train_compressor};
use edu_summarize::scores::rouge_n;
use edu_summarize::{SelectorTrainer, Style, Summarizer, TitleKind};
use edu_text_core::{Document, Vocabulary, WordFlags};
pub use headings::{train_adapter, train_judge, train_ranker};
use keyword_extraction::yake::{Yake, YakeParams};

use crate::data::{self, Data};
use crate::metrics::{mean, share};

pub fn train_selector(data: &Data) -> Result<()> {
    let mut trainer = SelectorTrainer::new();
    for (name, style) in
        [("openstax", Style::Phrase), ("wikinews", Style::Sentence), ("scitldr", Style::Phrase)]
    {
        for row in documents::read(data, &format!("{name}.train"))? {
            row.teach(&mut trainer, style)?;
        }
    }
    let sources = [
        ("OpenStax, Rice University", "CC BY 3.0 and CC BY 4.0"),
        ("English Wikinews contributors", "CC BY 2.5"),
        ("SciTLDR (Cachola, Lo, Cohan and Weld 2020)", "Apache-2.0"),
    ];
    let selector = trainer.train(&data::card("Word saliency", "selector", &sources))?;
    data::write_model("edu-summarize-english", "selector", selector.file())
}

pub fn evaluate(data: &Data) -> Result<()> {
    let [books, news, papers, stories] = ["openstax", "wikinews", "scitldr", "cnn"]
        .map(|name| documents::read(data, &format!("{name}.dev")));
    let (books, news, papers) = (books?, news?, papers?);
    let is_section =
        |(text, _): &(&str, &str)| (40..=400).contains(&text.split_whitespace().count());
    let judged = headings::judged(data, "dev")?;
    let sets: [(&str, Vec<_>); 4] = [
        ("judged", judged.iter().map(|it| (&*it.text, &*it.title)).collect()),
        ("openstax", books.iter().flat_map(|row| row.sections()).filter(is_section).collect()),
        ("wikinews", news.iter().filter_map(|row| row.titled()).collect()),
        ("scitldr", papers.iter().filter_map(|row| row.titled()).collect()),
    ];
    let words = Vocabulary::english().starting_with("");
    let stop_words: Vec<_> =
        words.filter(|(_, it)| it.is(WordFlags::FUNCTION)).map(|(word, _)| word).collect();
    println!(
        "| ROUGE-1 F1 (share that are sentences) | Texts | Default | Quick | Quick, phrase | First sentence | YAKE |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, texts) in sets {
        print!("| `{name}` | {} |", texts.len());
        let phrases = Summarizer { style: Style::Phrase, ..Summarizer::quick() };
        for summarizer in [Summarizer::default(), Summarizer::quick(), phrases] {
            let summarizer = Summarizer { whole: true, ..summarizer };
            let mut titles = Vec::new();
            for (text, _) in &texts {
                titles.extend(summarizer.titles(text)?);
            }
            let pairs = titles.iter().zip(&texts);
            let score = mean(pairs.map(|(own, (_, title))| rouge_n(&own.title, title, 1).f1));
            let sentences = share(titles.iter().map(|own| own.kind == TitleKind::Sentence));
            print!(" {:.1} ({:.0}%) |", 100.0 * score, 100.0 * sentences);
        }
        let (mut leads, mut peers) = (Vec::new(), Vec::new());
        for (text, title) in texts {
            let phrase =
                Yake::new(YakeParams::WithDefaults(text, &stop_words)).get_ranked_keywords(1);
            peers.push(rouge_n(&phrase.concat(), title, 1).f1);
            leads.push(rouge_n(&lead(&Document::new(text)?, 1), title, 1).f1);
        }
        println!(" {:.1} | {:.1} |", 100.0 * mean(leads), 100.0 * mean(peers));
    }

    println!("\n| ROUGE-1 F1 | Sentences | Summary | The first sentences |\n|---|---|---|---|");
    for (name, rows, count) in
        [("openstax", books, 5), ("scitldr", papers, 1), ("cnn", stories?, 3)]
    {
        let (mut own, mut leads) = (Vec::new(), Vec::new());
        for row in &rows {
            let Some(reference) = row.summaries.first() else { continue };
            let document = Document::new(&row.text)?;
            let summary = Summarizer::default().summary_in(&document, count)?;
            let sentences: Vec<_> = summary.into_iter().map(|key| &row.text[key.range]).collect();
            own.push(rouge_n(&sentences.join(" "), reference, 1).f1);
            leads.push(rouge_n(&lead(&document, count), reference, 1).f1);
        }
        println!("| `{name}` | {count} | {:.1} | {:.1} |", 100.0 * mean(own), 100.0 * mean(leads));
    }
    Ok(())
}

fn lead(document: &Document<'_>, count: usize) -> String {
    let sentences = document.sentences().iter().take(count);
    sentences.map(|sentence| &document.text()[sentence.range()]).collect::<Vec<_>>().join(" ")
}
