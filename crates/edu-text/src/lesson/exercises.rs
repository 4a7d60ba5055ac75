//! Makes a chapter's exercises. Each has sentences of its own, so none shows another's answers.

use std::ops::Range;

use edu_cloze::{Bundler, Cloze, SentenceIndex};
use edu_ctest::{CTest, Designer, TextLanguage};
use edu_lm::{ContextModel, Gap, GapModel, NgramModel};
use edu_text_core::{Cefr, Document, Exercise, ParagraphKind};

use super::{Chapter, Error, Planner, unwrapped};

/// A C-test takes about a third of a short chapter.
const WORDS_FOR_A_CTEST_GAP: usize = 14;
const CTEST_GAPS: std::ops::RangeInclusive<usize> = 6..=20;
const CHOICE_WORDS: usize = 160;
const CHOICE_GAPS: usize = 10;
const BUNDLES: usize = 2;
const BUNDLE_SIZE: usize = 3;
/// How many key words are tried for a bundle.
const BUNDLE_TRIES: usize = 12;

pub(super) fn add(
    planner: &Planner,
    document: &Document<'_>,
    chapter: &mut Chapter,
) -> Result<(), Error> {
    let paragraphs = document.paragraphs().iter().filter(|it| it.kind() != ParagraphKind::Heading);
    let body = paragraphs
        .map(|it| unwrapped(&document.text()[it.range()]))
        .collect::<Vec<_>>()
        .join("\n\n");
    let ctest = ctest(planner, &body, document.words().len());
    let taken = ctest.as_ref().map_or(0..0, |test| test.passage.clone());
    let (before, after) = (&body[..taken.start], &body[taken.end..]);
    let (longer, shorter) =
        if before.len() >= after.len() { (before, after) } else { (after, before) };
    let passage = opening(&Document::new(longer)?);

    let cloze = Cloze {
        gaps: Some(CHOICE_GAPS),
        levels: Cefr::A1..=highest_level(planner.grade),
        seed: planner.seed,
        ..Cloze::default()
    };
    match cloze.generate(&longer[passage.clone()]) {
        Ok(exercise) => chapter.exercises.push(exercise.with_title("Choose the word")),
        Err(_) => chapter.notes.push("No word here makes a safe multiple-choice gap.".into()),
    }
    chapter.exercises.extend(bundles(document, [&longer[passage.end..], shorter]));
    match ctest {
        Some(test) => {
            if test.reached == Some(false) {
                chapter.notes.push(
                    "The C-test is as near to the difficulty asked for as this text allows.".into(),
                );
            }
            chapter.notes.extend(
                test.extrapolating
                    .iter()
                    .map(|why| format!("The C-test's difficulty is a rough guide: {why}.")),
            );
            chapter.ctest_difficulty = test.difficulty;
            let instructions = "The ends of some words are missing. Write one letter on each dash.";
            chapter
                .exercises
                .push(test.exercise.with_title("Finish the words").with_instructions(instructions));
        }
        None => chapter.notes.push("No passage here is long enough, and fit, for a C-test.".into()),
    }
    Ok(())
}

/// Builds the tables that a process's first lesson would wait for.
/// Call it on another thread as the process starts. It changes no result.
pub fn warm_up() {
    // The n-grams are indexed by the word after a gap, and these are the commonest.
    let Ok(document) =
        Document::new("go the go, go of go and go to go in go a go is go that go for go")
    else {
        return;
    };
    let gaps: Vec<_> =
        document.text().match_indices("go").map(|(at, _)| Gap::new(at..at + 2)).collect();
    _ = NgramModel::english().predict(&document, &[], 0);
    _ = ContextModel::english().predict(&document, &gaps, 0);
}

/// The highest level of a gap or a wrong option.
fn highest_level(grade: f64) -> Cefr {
    match grade {
        ..4.5 => Cefr::B1,
        ..8.5 => Cefr::B2,
        _ => Cefr::C2,
    }
}

fn ctest(planner: &Planner, body: &str, words: usize) -> Option<CTest> {
    let wanted = (words / WORDS_FOR_A_CTEST_GAP).min(*CTEST_GAPS.end());
    [wanted, wanted * 2 / 3].into_iter().filter(|gaps| CTEST_GAPS.contains(gaps)).find_map(|gaps| {
        let designer =
            Designer { gaps, language: Some(TextLanguage::English), ..Designer::default() };
        designer.battery(body, &[planner.ctest_difficulty]).ok()?.pop()
    })
}

/// The bytes of the first sentences. They begin a paragraph, if a long text allows.
fn opening(document: &Document<'_>) -> Range<usize> {
    let sentences = document.sentences();
    let is_remnant = document.text().starts_with(' ');
    let second = document.paragraphs().get(1).map(|it| it.sentences().start);
    let has_room = |&at: &usize| {
        is_remnant && document.words().len() - sentences[at].words().start >= CHOICE_WORDS / 2
    };
    let sentences = &sentences[second.filter(has_room).unwrap_or(0)..];
    let Some(first) = sentences.first() else { return 0..0 };
    let fitting =
        sentences.iter().take_while(|it| it.words().end - first.words().start <= CHOICE_WORDS);
    first.range().start..fitting.last().map_or(first.range().start, |last| last.range().end)
}

fn bundles(document: &Document<'_>, texts: [&str; 2]) -> Vec<Exercise> {
    let Ok(index) = SentenceIndex::new(texts) else { return Vec::new() };
    let (bundler, mut used, mut exercises) =
        (Bundler { size: BUNDLE_SIZE, ..Bundler::default() }, Vec::new(), Vec::new());
    for key in document
        .key_words(BUNDLE_TRIES)
        .iter()
        .filter(|it| !it.is_name && it.ranges.len() >= BUNDLE_SIZE)
    {
        let mut contexts = index.contexts(&key.word, &bundler.filter).unwrap_or_default();
        contexts.retain(|context| !used.contains(&context.text));
        if contexts.len() < BUNDLE_SIZE {
            continue;
        }
        let Ok(bundle) = bundler.bundle_from(&contexts) else { continue };
        let title = if exercises.is_empty() {
            "One word for every gap"
        } else {
            "Another word for every gap"
        };
        exercises.extend(bundle.exercise().map(|exercise| exercise.with_title(title)));
        used.extend(bundle.sentences.into_iter().map(|context| context.text));
        if exercises.len() == BUNDLES {
            break;
        }
    }
    exercises
}
