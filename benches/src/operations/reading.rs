//! Analysis, readability, titles and responses.

use std::hint::black_box;

use edu_text::lm::{Embeddings, WordVectors};
use edu_text::protocol::{self, CombinedMatcher, Rsat};
use edu_text::readability::learning::{Learner, Planner, Topic};
use edu_text::readability::search::{Level, Profile, Snippet};
use edu_text::readability::{self, AcquisitionModel, Formula, UnigramModel, assess_with};
use edu_text::summarize::{self, Style, Summarizer};
use edu_text::{Document, English, SyllableModel, is_fit_for_children, split_sentences};
use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;

use super::{Operation, RESPONSE, call, on_document, on_prepared, on_text, row};
use crate::documents::plain;
use crate::peers::{lexrank, minilm, yake};
use crate::textstat;

pub fn analysis() -> Vec<Operation> {
    vec![
        on_text("Sentences", |text| Ok(split_sentences(text, English::embedded())))
            .and("sentencex", call(|text| Ok(sentencex::segment("en", text)))),
        on_text("Document", |text| Ok(Document::new(text)?)),
        on_prepared(
            "Syllables, all by the model",
            |text| Ok(Vec::from_iter(text.unicode_words().map(str::to_lowercase))),
            |words| Ok(words.iter().map(|word| SyllableModel::english().count(word)).max()),
        ),
        on_document("Tags", |it| Ok(black_box(it.tag()).tokens().len()))
            .and("bare unicode_words", call(|text| Ok(text.unicode_words().count())))
            .command("analyze"),
        on_document("Clauses", |it| {
            let tagged = it.tag();
            let parses = (0..).map_while(|sentence| tagged.parse(sentence));
            Ok(parses.map(|parse| black_box(parse.clauses()).len()).sum::<usize>())
        }),
        on_document("Key words", |it| Ok(it.key_words(10))).and("YAKE", yake::<10>),
        on_text("Child filter", |text| {
            Ok(text.lines().filter(|it| is_fit_for_children(it)).count())
        }),
    ]
}

pub fn levels() -> Vec<Operation> {
    let six = || call(|text| Ok(textstat::six(text)));
    vec![
        on_text("Flesch-Kincaid", |text| Ok(Formula::FleschKincaid.score(text)?))
            .and("textstat", call(|text| Ok(textstat::one(text))))
            .command("readability --only flesch_kincaid")
            .filter("textstat as a process", "one"),
        on_text("Twelve formulas", |text| Ok(readability::formulas(text)?))
            .and("textstat's six", six()),
        on_text("Grade and formulas", |text| Ok(readability::assess(text)?))
            .and("textstat's six", six())
            .command("readability")
            .filter("its six as a process", "six"),
        on_document("Unigram model", |it| Ok(assess_with(it, UnigramModel::english())?)),
        on_document("Acquisition model", |it| Ok(assess_with(it, AcquisitionModel::english())?)),
        on_text("Harder of two halves", |text| {
            let (first, second) = text.split_at(text.floor_char_boundary(text.len() / 2));
            Ok(readability::chance_harder(first, second)?)
        }),
        on_text("Explanation", |text| Ok(readability::explain(text, 6.0)?))
            .command("readability --explain"),
        on_text("Profile", |text| Ok(Profile::from(Level::of(text)?))).command("profile"),
        on_text("Snippet", |text| Ok(Snippet::choose(text, "water energy")?)),
        on_document("Reading list", |it| {
            let (topic, learner) =
                (Topic::from_words(["water", "energy"])?, Learner::of_grade(5.0)?);
            let mut planner = Planner::new(&topic, &learner);
            planner.offer(it)?;
            Ok(planner.plan())
        }),
    ]
}

pub fn meaning() -> Vec<Operation> {
    let title = |name, style| {
        on_text(name, move |text| {
            Ok(Summarizer { style, whole: true, ..Summarizer::default() }.titles(text)?)
        })
    };
    vec![
        on_text("Text vector", |text| Ok(WordVectors::english().text_vector(text)?))
            .and("MiniLM", minilm),
        on_text("Titles of sections", |text| Ok(summarize::titles(text)?)).command("titles"),
        title("Phrase title", Style::Phrase).and("YAKE", yake::<1>),
        title("Sentence title", Style::Sentence).and("LexRank", lexrank),
        on_document("Summary", |it| Ok(Summarizer::default().summary_in(it, 3)?))
            .and("LexRank", lexrank),
        on_document("Summary and key phrases", |it| {
            Ok((
                Summarizer::default().summary_in(it, 3)?,
                Summarizer::default().key_phrases_in(it, 10)?,
            ))
        })
        .command("summarize"),
        on_text("Compression", |text| Ok(summarize::compress(text)?)).command("compress"),
        on_text("Reading strategies", |text| Ok(protocol::assess(text, 0, RESPONSE)?))
            .and("MiniLM", minilm)
            .rows("protocol", |text| {
                row(json!({"passage": text, "target": 0, "response": RESPONSE}))
            }),
        on_prepared(
            "Reading strategies, at the end of a prepared text",
            |text| Ok(protocol::Text::new(text)?),
            |text| Ok(text.assess(text.sentences().len() - 1, RESPONSE)?),
        ),
        on_text("R-SAT", |text| {
            let text = protocol::Text::new(text)?;
            let benchmarks = text.benchmarks(text.sentences().len() / 2)?;
            Ok(Rsat::new(&text, benchmarks, &CombinedMatcher::default())?.assess(RESPONSE)?)
        }),
        on_text("Bridging points", |text| Ok(protocol::bridging_points(text, 3)?))
            .files("protocol prompts", plain),
        on_text("Answer match", |text| Ok(protocol::compare(&[text], RESPONSE)?))
            .and("MiniLM", minilm)
            .rows("protocol match", |text| {
                row(json!({"references": [text], "response": RESPONSE}))
            }),
    ]
}
