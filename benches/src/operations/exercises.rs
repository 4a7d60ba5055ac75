//! Gaps, exercises, and files in and out.

use std::ops::Range;

use anyhow::Result;
use edu_text::cloze::{self, Attention, Distractors, Dwell, Questioner};
use edu_text::ctest::{self, Designer, Placement, Selection, Size};
use edu_text::formats::{self, Audience, DocumentFormat, ExportFormat};
use edu_text::lesson::{self, Edition};
use edu_text::lm::{self, ContextModel, GapModel, NgramModel};
use edu_text::{Document, Exercise, Gap};
use serde_json::json;

use super::{Operation, on_document, on_prepared, on_text, row};
use crate::documents::{docx, epub, html, pdf, plain};
use crate::kenlm;
use crate::process::Input;
use crate::timer::Side;

/// Every tenth word, up to twenty of them.
fn twenty(document: &Document<'_>) -> Vec<Range<usize>> {
    document.words().iter().step_by(10).take(20).map(|word| word.range()).collect()
}

fn gaps_row(text: &str) -> Result<Vec<u8>> {
    row(json!({"text": text, "gaps": twenty(&Document::new(text)?)}))
}

fn exercise(text: &str) -> Result<Exercise> {
    Ok(Exercise::new(text, twenty(&Document::new(text)?).into_iter().map(Gap::new).collect())?)
}

/// Every other answer lacks its last letter.
fn answers(exercise: &Exercise) -> Vec<String> {
    let words = exercise.gaps().iter().map(|gap| &exercise.text()[gap.range.clone()]);
    let answer =
        |(nth, word): (usize, &str)| word[..word.floor_char_boundary(word.len() - nth % 2)].into();
    words.enumerate().map(answer).collect()
}

fn placements(text: &str) -> Result<Vec<Placement>> {
    Ok(ctest::generate(text)?.gaps.into_iter().map(|gap| gap.placement).collect())
}

pub fn gaps() -> Vec<Operation> {
    let scores = |structure| {
        move |texts| {
            kenlm::side("score", kenlm::pruned(structure)?, texts, |text| {
                Ok(kenlm::sentences(text)?.join("\t").into())
            })
        }
    };
    let fillers = |name, model: fn() -> &'static dyn GapModel| {
        let prepare = |text| {
            let document = Document::new(text)?;
            let gaps = Vec::from_iter(twenty(&document).into_iter().map(lm::Gap::new));
            Ok((document, gaps))
        };
        on_prepared(name, prepare, move |(document, gaps)| Ok(model().predict(document, gaps, 10)?))
            .and("KenLM by brute force", |texts| {
                kenlm::side("fill", kenlm::pruned("probing")?, texts, |text| {
                    let document = Document::new(text)?;
                    let gaps = twenty(&document)
                        .into_iter()
                        .map(|gap| kenlm::around(&document, gap.start));
                    Ok(Vec::from_iter(gaps).join("\t").into())
                })
            })
    };
    let ctest = |name, change: fn(Designer<'static>) -> Designer<'static>| {
        on_text(name, move |text| Ok(change(Designer::aiming_at(0.4)).generate(text)?))
    };
    vec![
        Operation::new("Log probability of tokens", |texts| {
            let model = kenlm::pruned_ours()?;
            let split = |line: String| Vec::from_iter(line.leak().split(' '));
            Ok(Side::prepared(
                texts,
                move |text| Ok(Vec::from_iter(kenlm::sentences(text)?.into_iter().map(split))),
                |sentences| {
                    Ok(model.log_probabilities(sentences.iter().map(|it| it.iter().copied())))
                },
            ))
        })
        .and("KenLM's trie", scores("trie"))
        .and("KenLM's probing table", scores("probing")),
        fillers("Fillers of 20 gaps", || ContextModel::english()).rows("cloze fillers", gaps_row),
        fillers("Fillers by n-grams alone", || NgramModel::english()),
        on_document("Four options in 20 gaps", |it| {
            let gap = |range| lm::Gap::new(range).with_options(["the", "river", "ran", "cold"]);
            Ok(ContextModel::english()
                .compare(it, &Vec::from_iter(twenty(it).into_iter().map(gap)))?)
        }),
        on_document("Distractors of 20 gaps", |it| {
            Ok(Distractors::default().find_in(it, &twenty(it))?)
        })
        .rows("cloze distractors", gaps_row),
        on_text("Worksheet", |text| Ok(cloze::generate(text)?)).command("cloze"),
        on_prepared(
            "Marking 20 gaps",
            |text| exercise(text).map(|it| (answers(&it), it)),
            |(answers, exercise)| Ok(cloze::Marker::default().mark(exercise, answers)?),
        ),
        on_document("Adjunct questions", |it| {
            // The reader skims every other paragraph.
            let dwell = |(paragraph, it): (usize, &edu_text::Paragraph)| Dwell {
                paragraph,
                seconds: it.range().len() as f64 / [20.0, 100.0][paragraph % 2],
            };
            let dwells = Vec::from_iter(it.paragraphs().iter().enumerate().map(dwell));
            Ok(Questioner::default().ask(it, &Attention::from_dwells(it, &dwells)?)?)
        }),
        on_text("Sentence index", |text| Ok(cloze::SentenceIndex::new([text])?))
            .files("cloze index --output index", plain),
        ctest("C-test", |joint| joint).command("ctest --difficulty 0.4"),
        ctest("C-test by `sel`", |joint| Designer { strategy: &Selection, ..joint }),
        ctest("C-test by `size`", |joint| Designer { strategy: &Size, ..joint }),
        ctest("C-test, lengths hidden", |joint| Designer { shows_length: false, ..joint }),
        on_text("C-test from a book", |text| Ok(Designer::default().battery(text, &[0.4])?))
            .command("ctest book --difficulty 0.4"),
        on_prepared(
            "C-test prediction",
            |text| Ok((text, placements(text)?)),
            |(text, gaps)| Ok(Designer::default().predict(text, gaps)?),
        )
        .rows("ctest predict", |text| {
            row(json!({"text": text, "gaps": placements(text).unwrap_or_default()}))
        }),
        on_prepared(
            "C-test marking",
            |text| Ok(ctest::generate(text).map(|it| (answers(&it.exercise), it))?),
            |(answers, test)| Ok(ctest::Marker::default().mark(test, answers)?),
        ),
        on_text("Lesson page", |text| Ok(lesson::plan(text, 6.0)?.page(Edition::Teacher)))
            .files("lesson --grade 6", plain),
    ]
}

pub fn files() -> Vec<Operation> {
    let read = |name, format, arguments, file: Input| {
        on_prepared(name, file, move |bytes| Ok(formats::read_document(bytes, format, None)?.len()))
            .files(arguments, file)
    };
    let mut all = vec![
        read("Markdown in", DocumentFormat::Markdown, "extract --from md", plain),
        read("HTML in", DocumentFormat::Html, "extract --from html", html),
        read("DOCX in", DocumentFormat::Docx, "extract --from docx", docx),
        read("EPUB in", DocumentFormat::Epub, "extract --from epub", epub),
        read("PDF in", DocumentFormat::Pdf, "extract --from pdf", pdf),
    ];
    for &format in ExportFormat::ALL.iter() {
        let exercises = move |text| match format {
            ExportFormat::Gift => Ok(formats::one_gap_each(&exercise(text)?)?),
            _ => Ok(vec![exercise(text)?]),
        };
        let export = on_prepared(&format!("Export to `{format}`"), exercises, move |exercises| {
            Ok(formats::export(exercises, format, Audience::Teacher)?)
        });
        all.push(match format {
            ExportFormat::Html => {
                export.files("export --to html", |text| Ok(serde_json::to_vec(&exercise(text)?)?))
            }
            _ => export,
        });
    }
    all
}
