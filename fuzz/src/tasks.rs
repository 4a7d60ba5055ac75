//! Any text, through each task.

use std::ops::Range;

use edu_text::check;
use edu_text::cloze::{self, Cloze, EveryNth, GapSelector, KeyTerms, WordClass, WorthLearning};
use edu_text::ctest::{self, Ability, Designer, Joint, Rules, Selection, Size, Strategy};
use edu_text::lesson::Edition;
use edu_text::readability::languages;
use edu_text::readability::learning::{Learner, Planner, Topic};
use edu_text::readability::search::{self, Click, ClickLog, Features, Hit, Level, Query, Snippet};
use edu_text::{Document, Exercise, protocol, readability, summarize};

use crate::reloaded;

/// The text, and a number that chooses among settings.
fn read(bytes: &[u8]) -> (String, usize) {
    (String::from_utf8_lossy(bytes).into(), bytes.len())
}

/// The numbers among a text's words, such as `3`, `-1e300` and `NaN`.
fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn check_ranges(text: &str, ranges: impl IntoIterator<Item = Range<usize>>) {
    ranges.into_iter().for_each(|range| assert!(text.get(range.clone()).is_some(), "{range:?}"));
}

/// Its own answers are right, and it loads back equal.
fn check_exercise(exercise: &Exercise) {
    let answers: Vec<_> =
        exercise.gaps().iter().map(|gap| &exercise.text()[gap.range.clone()]).collect();
    assert_eq!(exercise.mark(&answers).map(|marks| marks.correct), Ok(answers.len()));
    assert_eq!(&reloaded(exercise), exercise);
    assert!(exercise.worksheet().len() + exercise.key().len() > 0);
}

/// Sentences, words, tags, lemmas, clauses and key words.
pub fn analysis(bytes: &[u8]) {
    let (text, _) = read(bytes);
    let Ok(document) = Document::new(&text) else { return };
    check_ranges(&text, document.paragraphs().iter().map(|it| it.range()));
    check_ranges(&text, document.sentences().iter().map(|it| it.range()));
    check_ranges(&text, document.words().iter().map(|it| it.range()));
    check_ranges(&text, document.key_words(5).into_iter().flat_map(|it| it.ranges));
    let tagged = document.tag();
    check_ranges(&text, tagged.tokens().iter().map(|it| it.range()));
    (0..tagged.tokens().len()).for_each(|token| drop(tagged.lemma(token)));
    for parse in (0..document.sentences().len()).filter_map(|sentence| tagged.parse(sentence)) {
        assert!(parse.reliances().iter().all(|it| it.tokens.end <= tagged.tokens().len()));
    }
    edu_text::is_fit_for_children(&text);
}

/// Grades, formulas, explanations and checks.
pub fn readability(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    readability::assess(&text).iter().for_each(|it| drop(reloaded(it)));
    languages::detect(&text);
    if let Some(language) = languages::LanguagePack::all().nth(choice % 8) {
        languages::assess(&text, language).iter().for_each(|it| drop(reloaded(it)));
        if let Ok(explanation) = languages::explain(&text, language, 3.0) {
            check_ranges(&text, explanation.along.into_iter().map(|it| it.range));
        }
        drop(languages::check(&text, language, check::Target::Grade(3.0)));
    }
    if let Ok(explanation) = readability::explain(&text, (choice % 14) as f64) {
        check_ranges(&text, reloaded(&explanation).along.into_iter().map(|it| it.range));
    }
    if let Ok(report) = check::check(&text, check::Target::Grade((choice % 14) as f64)) {
        for finding in reloaded(&report).findings {
            let edits = finding.suggestions.into_iter().map(|it| it.edit.range);
            assert!(edits.chain([finding.range]).all(|range| text.get(range).is_some()));
        }
    }
}

/// Snippets, clicks, re-ranking and reading lists. The first line is the query.
pub fn search(bytes: &[u8]) {
    let (text, _) = read(bytes);
    let (query, numbers) = (text.lines().next().unwrap_or_default(), numbers(&text));
    check_ranges(&text, Snippet::choose(&text, query).map(|it| reloaded(&it).range));
    assert!(Click::parse_time(query).is_none_or(f64::is_finite));

    let level = |it: &[f64]| Level::new(it[1], it[2]).ok();
    let clicks = numbers.windows(3).map(|it| Click::new(it[0], level(it)).with_dwell(it[2]));
    let user = reloaded(&ClickLog::new(clicks).unwrap_or_default().user_level());
    let hits: Vec<_> = numbers.windows(3).map(|it| Hit::new(it[0], level(it))).collect();
    if let (Ok(ranked), Ok(query)) = (search::rerank(&hits, &user), Query::new(query)) {
        assert_eq!(reloaded(&ranked).len(), hits.len());
        hits.iter().for_each(|hit| _ = reloaded(&Features::of(&query, hit, &user)));
    }
    let learner = Learner::of_grade(numbers.first().copied().unwrap_or(4.0));
    if let (Ok(document), Ok(learner)) = (Document::new(&text), learner) {
        plan_reading(&document, &learner);
    }
}

pub(crate) fn plan_reading(document: &Document<'_>, learner: &Learner) {
    let Ok(topic) = Topic::from_examples(std::slice::from_ref(document), 4) else { return };
    let mut planner = Planner::new(&topic, learner);
    _ = planner.offer(document);
    reloaded(&planner.plan());
}

/// Questions on a reading, and a bundle for its first word.
fn ask_and_bundle(text: &str) {
    let Ok(document) = Document::new(text) else { return };
    let seconds = numbers(text).into_iter().chain([0.5, 60.0]);
    let dwells: Vec<_> = (0..document.paragraphs().len())
        .zip(seconds)
        .map(|(paragraph, seconds)| cloze::Dwell { paragraph, seconds })
        .collect();
    if let Ok(attention) = cloze::Attention::from_dwells(&document, &dwells) {
        let questioner = cloze::Questioner { models: cloze::Models::quick(), ..Default::default() };
        let questions = questioner.generate_in(&document);
        questions.and_then(|it| cloze::quiz(&it)).iter().for_each(check_exercise);
        let questions = questioner.ask(&document, &reloaded(&attention));
        questions.and_then(|it| cloze::quiz(&it)).iter().for_each(check_exercise);
    }
    let (bundler, word) = (
        cloze::Bundler { size: 2, threshold: f32::MIN, ..cloze::Bundler::quick() },
        text.split(' ').next(),
    );
    let bundle = cloze::SentenceIndex::new([text])
        .and_then(|it| bundler.bundle(&it, word.unwrap_or_default()));
    bundle.and_then(|it| reloaded(&it).exercise()).iter().for_each(check_exercise);
}

/// Gap-fill exercises and their marking, questions and bundles.
pub fn cloze(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    if choice % 3 == 0 {
        return ask_and_bundle(&text);
    }
    let selectors: [&dyn GapSelector; 5] =
        [&WorthLearning, &KeyTerms, &EveryNth(2), &WordClass::VerbForms, &WordClass::Articles];
    let cloze = Cloze { models: cloze::Models::quick(), ..Cloze::selecting(selectors[choice % 5]) };
    let Ok(exercise) = cloze.generate(&text) else { return };
    check_exercise(&exercise);
    let answers: Vec<_> = text.rsplit(' ').take(exercise.gaps().len()).collect();
    assert!(cloze::Marker::default().mark(&exercise, &answers).is_ok());
}

/// C-tests, their marking and ability.
pub fn ctest(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    let designer = Designer {
        difficulty: (choice % 7 > 1).then_some((choice % 11) as f64 / 10.0),
        gaps: 1 + choice % 5,
        strategy: [&Joint as &dyn Strategy, &Selection, &Size][choice % 3],
        rules: Rules { names: choice % 13 < 6, compounds: choice % 17 < 8, unfit_words: false },
        shows_length: choice % 4 > 0,
        ..Designer::default()
    };
    designer
        .battery(&text, &[0.3])
        .iter()
        .flatten()
        .for_each(|test| check_exercise(&test.exercise));
    let test = match designer.generate(&text) {
        Ok(test) => reloaded(&test),
        Err(ctest::Error::TooShort { .. } | ctest::Error::UnknownLanguage(_)) => return,
        Err(error) => panic!("{error}"),
    };
    check_exercise(&test.exercise);
    let gaps: Vec<_> = test.gaps.iter().map(|gap| gap.placement.clone()).collect();
    let again = designer.predict(&text, &gaps).expect("its own gaps are words");
    assert!((again.difficulty.unwrap_or(0.0) - test.difficulty.unwrap_or(0.0)).abs() < 1e-4);
    let answers: Vec<_> = text.rsplit(' ').take(gaps.len()).collect();
    let report = ctest::Marker::default().mark(&test, &answers).expect("an answer for each gap");
    Ability::default().after(&test, &report).iter().for_each(|it| _ = reloaded(it));
}

/// Titles, compression and summaries.
pub fn titles(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    // The default is far slower, and has more kinds of candidate.
    let titler = if choice % 8 == 0 { Default::default() } else { summarize::Summarizer::quick() };
    for section in titler.titles(&text).into_iter().flatten() {
        check_ranges(&text, section.sources.into_iter().chain([section.range]));
    }
    summarize::compress(&text).into_iter().for_each(|short| check_ranges(&text, short.kept));
    let summarizer = summarize::Summarizer::default();
    check_ranges(&text, summarizer.summary(&text, 2).iter().flat_map(reloaded).map(|it| it.range));
    check_ranges(
        &text,
        summarizer.key_phrases(&text, 3).iter().flat_map(reloaded).map(|it| it.range),
    );
}

/// A response, which is the last line, to the text before it.
pub fn protocol(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    let (text, response) = text.rsplit_once('\n').unwrap_or((&text, &text));
    protocol::assess(text, choice % 4, response).iter().for_each(|it| drop(reloaded(it)));
    let by_benchmarks = protocol::Text::new(text).and_then(|text| {
        let mut benchmarks = text.benchmarks(choice % 4)?;
        let reduction = ["R3T4", "duplicates", "projection"][choice % 3].parse()?;
        benchmarks.reduce(reduction, edu_text::lm::WordVectors::english())?;
        protocol::Rsat::new(&text, benchmarks, &protocol::CombinedMatcher::default())?
            .assess(response)
    });
    by_benchmarks.iter().for_each(|it| drop(reloaded(it)));
    // The encoder is too slow to read every input.
    let question = protocol::Question::new("", &[text]);
    let question = question.map(|it| if choice % 64 == 0 { it } else { it.quick() });
    question.and_then(|it| it.compare(response)).iter().for_each(|it| _ = reloaded(it));
    check_ranges(text, protocol::bridging_points(text, 2).into_iter().flatten().map(|it| it.range));
}

/// A lesson and its page.
pub fn lesson(bytes: &[u8]) {
    let (text, choice) = read(bytes);
    let planner = edu_text::lesson::Planner::for_grade((choice % 14) as f64);
    let Ok(lesson) = edu_text::lesson::Planner { quick: true, ..planner }.plan(&text) else {
        return;
    };
    lesson.exercises().for_each(check_exercise);
    assert_eq!(reloaded(&lesson).page(Edition::Teacher).matches("<script").count(), 2);
}

/// Meanings and simpler words for the first words, and a glossary.
pub fn words(bytes: &[u8]) {
    use edu_text::words::{Options, define_in, glossary_in, simpler_in};

    let (text, choice) = read(bytes);
    let Ok(document) = Document::new(&text) else { return };
    let options = Options { grade: Some((choice % 13) as f64), ..Options::quick() };
    let ranges = Vec::from_iter(document.words().iter().take(20).map(|word| word.range()));
    let meanings =
        define_in(&document, &ranges, &options).unwrap_or_default().into_iter().flatten();
    let glossary = glossary_in(&document, 10, &options).unwrap_or_default();
    check_ranges(&text, meanings.chain(glossary).map(|it| reloaded(&it).range));
    let substitutes = simpler_in(&document, &ranges, &options).unwrap_or_default().concat();
    check_ranges(&text, substitutes.iter().map(|it| reloaded(it).range));
}
