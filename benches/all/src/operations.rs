//! What is timed.

use std::hint::black_box;

use edu_text::formats::{self, Audience, DocumentFormat, ExportFormat};
use edu_text::lesson::{self, Edition};
use edu_text::lm::{ContextModel, Embeddings, Gap, GapModel, WordVectors};
use edu_text::readability::learning::{Learner, Planner, Topic};
use edu_text::readability::search::{Level, Profile, Snippet};
use edu_text::readability::{self, Formula};
use edu_text::{Document, English, Exercise, cloze, ctest, protocol, split_sentences, summarize};
use edu_text_benches::textstat_six;

/// A call on a text, and whether it gave a result and not a refusal.
pub type Call = fn(&str) -> bool;

pub struct Operation {
    pub name: &'static str,
    pub library: Call,
    /// The arguments that do the same. With `--jsonl` the texts come as rows, and otherwise as files.
    pub command: Option<&'static str>,
    pub peer: Option<(&'static str, Call)>,
}

pub const RESPONSE: &str = "I think this happens because of what it said before about the water";

fn done<T>(result: T) -> bool {
    black_box(result);
    true
}

fn ok<T, E>(result: Result<T, E>) -> bool {
    black_box(result).is_ok()
}

fn on_document(text: &str, work: impl FnOnce(&Document<'_>) -> bool) -> bool {
    Document::new(text).is_ok_and(|document| work(&document))
}

/// A gap on every tenth word, for up to 200 words.
pub fn gaps(document: &Document<'_>) -> Vec<std::ops::Range<usize>> {
    document.words().iter().take(200).step_by(10).map(|word| word.range()).collect()
}

fn export_all(document: &Document<'_>) -> bool {
    let exercise = Exercise::new(
        document.text(),
        gaps(document).into_iter().map(edu_text::Gap::new).collect(),
    );
    let formats = [ExportFormat::Html, ExportFormat::Moodle, ExportFormat::Qti, ExportFormat::Anki];
    exercise.is_ok_and(|it| {
        formats
            .iter()
            .all(|&to| done(formats::export(std::slice::from_ref(&it), to, Audience::Teacher)))
    })
}

fn reading_list(document: &Document<'_>) -> bool {
    let (Ok(topic), Ok(learner)) = (Topic::from_words(["water", "energy"]), Learner::of_grade(5.0))
    else {
        return false;
    };
    let mut planner = Planner::new(&topic, &learner);
    planner.offer(document).is_ok() && done(planner.plan())
}

pub fn all() -> Vec<Operation> {
    let operation = |name, command: &'static str, library: Call| Operation {
        name,
        library,
        command: Some(command).filter(|command| !command.is_empty()),
        peer: None,
    };
    let beside = |peer: &'static str, call: Call, ours: Operation| Operation {
        peer: Some((peer, call)),
        ..ours
    };
    vec![
        beside(
            "sentencex",
            |text| done(sentencex::segment("en", text)),
            operation("Sentences", "", |text| done(split_sentences(text, English::embedded()))),
        ),
        operation("Document", "", |text| ok(Document::new(text))),
        operation("Tags", "analyze --jsonl", |text| on_document(text, |it| done(it.tag()))),
        operation("Clauses", "", |text| {
            on_document(text, |it| {
                let tagged = it.tag();
                (0..)
                    .map_while(|sentence| tagged.parse(sentence))
                    .all(|parse| done(parse.clauses()))
            })
        }),
        operation("Key words", "", |text| on_document(text, |it| done(it.key_words(10)))),
        operation("Child filter", "", |text| {
            done(text.split('\n').filter(|it| edu_text::is_fit_for_children(it)).count())
        }),
        beside(
            "textstat",
            |text| done(textstat::flesch_kincaid_grade(text)),
            operation("Flesch-Kincaid", "readability --only flesch_kincaid --jsonl", |text| {
                ok(Formula::FleschKincaid.score(text))
            }),
        ),
        beside(
            "textstat's six",
            |text| done(textstat_six(text)),
            operation("Twelve formulas", "", |text| ok(readability::formulas(text))),
        ),
        beside(
            "textstat's six",
            |text| done(textstat_six(text)),
            operation("Grade and formulas", "readability --jsonl", |text| {
                ok(readability::assess(text))
            }),
        ),
        operation("Explanation", "readability --explain --jsonl", |text| {
            ok(readability::explain(text, 6.0))
        }),
        operation("Profile", "profile --jsonl", |text| ok(Level::of(text).map(Profile::from))),
        operation("Snippet", "", |text| ok(Snippet::choose(text, "water energy"))),
        operation("Reading list", "", |text| on_document(text, reading_list)),
        operation("Text vector", "", |text| ok(WordVectors::english().similarity(text, RESPONSE))),
        operation("Fillers of 20 gaps", "cloze fillers --jsonl", |text| {
            on_document(text, |it| {
                ok(ContextModel::english().predict(
                    it,
                    &Vec::from_iter(gaps(it).into_iter().map(Gap::new)),
                    10,
                ))
            })
        }),
        operation("Worksheet", "cloze --jsonl", |text| ok(cloze::generate(text))),
        operation("Sentence index", "", |text| ok(cloze::SentenceIndex::new([text]))),
        operation("C-test", "ctest --difficulty 0.4 --jsonl", |text| {
            ok(ctest::generate_at(text, 0.4))
        }),
        operation("C-test from a book", "ctest book --difficulty 0.4 --jsonl", |text| {
            ok(ctest::Designer::default().from_book(text, &[0.4]))
        }),
        operation("Titles", "titles --jsonl", |text| ok(summarize::titles(text))),
        operation("Summary", "", |text| {
            on_document(text, |it| done(summarize::Summarizer::default().summary(it, 3)))
        }),
        operation("Compression", "compress --jsonl", |text| ok(summarize::compress(text))),
        operation("Reading strategies", "protocol --jsonl", |text| {
            ok(protocol::assess(text, 0, RESPONSE))
        }),
        operation("Answer match", "protocol match --jsonl", |text| {
            ok(protocol::compare(&[text], RESPONSE))
        }),
        operation("Markdown in", "extract --from md", |text| {
            ok(formats::read_document(text.as_bytes(), DocumentFormat::Markdown, None))
        }),
        operation("Four exports", "", |text| on_document(text, export_all)),
        operation("Lesson page", "lesson --grade 6", |text| {
            ok(lesson::plan(text, 6.0).map(|it| it.page(Edition::Teacher)))
        }),
    ]
}
