//! Prepares a chapter's text for reading.

use std::collections::BTreeSet;
use std::ops::Range;

use edu_readability::{GradeModel, ReadabilityModel, Reader, Unit, along};
use edu_summarize::{Summarizer, TitleKind};
use edu_text_core::{Document, ParagraphKind, lookup_key};

use super::{Chapter, HardWord, Level, Paragraph, Prompt, Section, Sentence, unwrapped};

/// A chapter has one of each for this many words, within limits.
const WORDS_FOR_A_HARD_SENTENCE: usize = 200;
const WORDS_FOR_A_PROMPT: usize = 300;
/// More titles than this would get in a reader's way.
const MOST_SECTIONS: usize = 12;
const WORDS_TO_LEARN: usize = 10;
/// A hard sentence is this many grades above the reader, and has this many words.
const HARD_MARGIN: f64 = 2.0;
const SHORTEST_HARD_SENTENCE: usize = 8;
/// The chart's points, and the fewest words that each is a mean over.
const CHART_POINTS: usize = 48;
const CHART_WINDOW_WORDS: usize = 80;

const QUESTIONS: [&str; 3] = [
    "What are you thinking now? How does this sentence link to something you read earlier?",
    "Say this sentence in your own words. Which earlier part helps to explain it?",
    "What did you read before that makes sense of this sentence?",
];

pub(super) fn chapter(
    title: Option<String>,
    document: &Document<'_>,
    reader: Reader<'_>,
) -> Chapter {
    let grades = Grades::of(document);
    let words = reader.words_to_learn(document, WORDS_TO_LEARN).into_iter().map(|it| {
        let forms =
            it.ranges.iter().map(|range| lookup_key(&document.text()[range.clone()]).into_owned());
        let forms = forms.filter(|form| *form != it.word).collect::<BTreeSet<_>>();
        HardWord { forms: forms.into_iter().collect(), word: it.word, meaning: String::new() }
    });
    Chapter {
        title,
        level: level(document, reader, &grades),
        words: words.collect(),
        sections: sections(document, sentences(document, reader, &grades), &grades),
        ..Chapter::default()
    }
}

/// The grade of each sentence that has one.
struct Grades<'d> {
    document: &'d Document<'d>,
    by_sentence: Vec<Option<f64>>,
}

impl<'d> Grades<'d> {
    fn of(document: &'d Document<'d>) -> Self {
        let mut by_sentence = vec![None; document.sentences().len()];
        for stretch in along(document, GradeModel::english(), Unit::Sentence).unwrap_or_default() {
            by_sentence[sentence_at(document, stretch.range.start)] = Some(stretch.grade);
        }
        for heading in document.paragraphs().iter().filter(|it| it.kind() == ParagraphKind::Heading)
        {
            by_sentence[heading.sentences()].fill(None);
        }
        Self { document, by_sentence }
    }

    /// The mean over some sentences, in which each word counts by `weight` of its place.
    fn mean(&self, sentences: Range<usize>, weight: impl Fn(f64) -> f64) -> Option<f64> {
        let (mut sum, mut total) = (0.0, 0.0);
        for (sentence, grade) in
            self.document.sentences()[sentences.clone()].iter().zip(&self.by_sentence[sentences])
        {
            let (Some(grade), words) = (grade, sentence.words()) else { continue };
            let weight = words.len() as f64 * weight((words.start + words.end) as f64 / 2.0);
            (sum, total) = (sum + weight * grade, total + weight);
        }
        (total > 0.0).then(|| tenths(sum / total))
    }
}

fn tenths(grade: f64) -> f64 {
    (grade * 10.0).round() / 10.0
}

fn sentence_at(document: &Document<'_>, byte: usize) -> usize {
    document.sentences().partition_point(|sentence| sentence.range().end <= byte)
}

fn level(document: &Document<'_>, reader: Reader<'_>, grades: &Grades<'_>) -> Option<Level> {
    let assessment = edu_readability::assess_with(document, GradeModel::english()).ok()?;
    let words = document.words().len() as f64;
    let reach = (CHART_WINDOW_WORDS as f64).max(words / 16.0) / 2.0;
    let point = |step: usize| {
        let middle = words * step as f64 / (CHART_POINTS - 1) as f64;
        let near = grades
            .mean(0..document.sentences().len(), |word| (-((word - middle) / reach).powi(2)).exp());
        near.unwrap_or(assessment.grade)
    };
    Some(Level {
        grade: assessment.grade,
        interval: assessment.interval,
        cefr: assessment.cefr,
        known_share: reader.known_share(document),
        reasons: GradeModel::english().reasons(document.into()),
        along: (0..CHART_POINTS).map(point).collect(),
    })
}

/// Every sentence of the document, with its marks. Nothing between two sentences is lost.
fn sentences(document: &Document<'_>, reader: Reader<'_>, grades: &Grades<'_>) -> Vec<Sentence> {
    let (text, all, words) = (document.text(), document.sentences(), document.words().len());
    let mut sentences = Vec::new();
    for paragraph in document.paragraphs() {
        for at in paragraph.sentences() {
            let is_last = at + 1 == paragraph.sentences().end;
            let end = if is_last { paragraph.range().end } else { all[at + 1].range().start };
            sentences.push(Sentence {
                text: unwrapped(&text[all[at].range().start..end]),
                ..Sentence::default()
            });
        }
    }

    let graded =
        grades.by_sentence.iter().enumerate().filter_map(|(at, grade)| Some((at, (*grade)?)));
    let mut hard: Vec<_> = graded
        .filter(|&(at, grade)| {
            grade > reader.grade() + HARD_MARGIN && all[at].words().len() >= SHORTEST_HARD_SENTENCE
        })
        .collect();
    hard.sort_by(|a, b| b.1.total_cmp(&a.1));
    hard.iter()
        .take(words.div_ceil(WORDS_FOR_A_HARD_SENTENCE))
        .for_each(|&(at, _)| sentences[at].hard = true);

    let points = edu_protocol::bridging_points(text, words.div_ceil(WORDS_FOR_A_PROMPT).min(6))
        .unwrap_or_default();
    let places = points
        .iter()
        .map(|it| [&it.range, &it.earlier_range].map(|bytes| sentence_at(document, bytes.start)));
    let in_prose = places.filter(|places| {
        places.iter().all(|&at| matches!(grades.by_sentence.get(at), Some(Some(_))))
    });
    for ([at, earlier], question) in in_prose.zip(QUESTIONS.into_iter().cycle()) {
        sentences[at].prompt =
            Some(Prompt { question: question.into(), earlier: sentences[earlier].text.clone() });
    }
    sentences
}

fn sections(
    document: &Document<'_>,
    sentences: Vec<Sentence>,
    grades: &Grades<'_>,
) -> Vec<Section> {
    let usual = Summarizer::default();
    let least = (document.words().len() / MOST_SECTIONS).max(*usual.section_words.start());
    let section_words = least..=(2 * least).max(*usual.section_words.end());
    let titled = Summarizer { section_words, ..usual }.titles_in(document).unwrap_or_default();
    let is_only = titled.len() == 1;
    let mut made = titled.into_iter().filter(|it| it.kind != TitleKind::Heading).peekable();
    let (mut sections, mut sentences) = (Vec::<(usize, Section)>::new(), sentences.into_iter());
    for paragraph in document.paragraphs() {
        let first = paragraph.sentences().start;
        if paragraph.kind() == ParagraphKind::Heading {
            let title = Some(super::chapters::heading(document, paragraph));
            sections.push((first, Section { title, ..Section::default() }));
            sentences.nth(paragraph.sentences().len() - 1);
            continue;
        }
        let marker = document.text()
            [paragraph.range().start..document.sentences()[first].range().start]
            .trim();
        let marker = (paragraph.kind() == ParagraphKind::ListItem)
            .then(|| if matches!(marker, "-" | "*" | "+") { "•" } else { marker }.to_owned());
        for (at, sentence) in paragraph.sentences().zip(&mut sentences) {
            let opened = made.next_if(|it| it.range.start < document.sentences()[at].range().end);
            if opened.is_some() || sections.is_empty() {
                let title =
                    opened.filter(|it| it.kind != TitleKind::Number && !is_only).map(|it| it.title);
                sections.push((at, Section { title, ..Section::default() }));
            }
            let Some((_, Section { paragraphs, .. })) = sections.last_mut() else { continue };
            match paragraphs.last_mut().filter(|_| at > first) {
                Some(open) => open.sentences.push(sentence),
                None => paragraphs.push(Paragraph {
                    marker: marker.clone().filter(|_| at == first),
                    sentences: vec![sentence],
                }),
            }
        }
    }
    let ends: Vec<_> = sections
        .iter()
        .skip(1)
        .map(|(start, _)| *start)
        .chain([document.sentences().len()])
        .collect();
    let graded = |((start, section), end): ((usize, Section), usize)| Section {
        grade: grades.mean(start..end, |_| 1.0),
        ..section
    };
    sections.into_iter().zip(ends).map(graded).collect()
}
