//! Scores the languages on the dev files.

use anyhow::Result;
use edu_readability::languages::{Counts, Measure};
use edu_readability::{GradeModel, ReadabilityModel};
use edu_text_core::{Document, English, Language, split_sentences};
use edu_text_languages::{LanguagePack, detect};

use super::sets::{self, Kind, SETS, Story};
use crate::data::Data;
use crate::metrics::{mean, share, spearman};
use crate::sentences::{self, ends_by_sentencex};
use crate::syllables::Pronounced;

pub fn evaluate(data: &Data) -> Result<()> {
    analysis(data)?;
    order(data)?;
    scale(data)
}

fn analysis(data: &Data) -> Result<()> {
    println!(
        "| Language | Syllables right | Sentence ends, F1 | sentencex's F1 | Detected | Readable | \
         Others readable as it |\n|---|---|---|---|---|---|---|"
    );
    for language in LanguagePack::all() {
        let code = language.code();
        let mut counted = Vec::new();
        for row in data.rows::<Pronounced>(&format!("languages/{code}-syllables.dev"))? {
            let document = Document::with_language(&row.word, language)?;
            counted.push(
                row.syllables.contains(&document.words().iter().map(|it| it.syllables()).sum()),
            );
        }
        let rows: Vec<sentences::Row> = data.rows("languages/boundaries.dev")?;
        let (own, others): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.language.as_deref() == Some(code));
        let [.., ours] = sentences::score(&own, |text| {
            split_sentences(text, language).iter().map(|it| it.end).collect()
        });
        let [.., peer] = sentences::score(&own, |text| ends_by_sentencex(code, text));
        let is_found = |text: &str| detect(text).language().is_some_and(|it| it.code() == code);
        let detected = share(own.iter().map(|row| is_found(&row.text)));
        let [readable, mistaken] = [&own, &others].map(|rows| {
            let documents =
                rows.iter().filter_map(|row| Document::with_language(&row.text, language).ok());
            share(documents.map(|document| document.check_language().is_ok()))
        });
        println!(
            "| {} | {:.3} | {ours:.3} | {peer:.3} | {detected:.3} | {readable:.3} | {mistaken:.3} |",
            language.name(),
            share(counted)
        );
    }
    Ok(())
}

/// A text's grade, and how hard its language's first formula finds it.
fn scores(text: &str, language: &LanguagePack) -> Result<[f64; 2]> {
    let document = Document::with_language(text, language)?;
    let grade = GradeModel::for_language(language)?.estimate((&document).into())?.grade;
    let counts = Counts::of(&document);
    Ok([grade, -language.rules().formulas()[0].score(|measure: Measure| counts.measure(measure))])
}

fn order(data: &Data) -> Result<()> {
    println!("\n| Set | Measure | Grade | First formula | Refused |\n|---|---|---|---|---|");
    for (name, kind, _) in SETS {
        let language = LanguagePack::named(name)?;
        let is_refused = |text: &str| {
            Document::with_language(text, language).is_ok_and(|it| it.check_language().is_err())
        };
        let (measure, [grade, formula], refused) = if kind == Kind::Ranked {
            let texts = sets::texts(data, name, "dev")?;
            let scored =
                texts.iter().map(|it| scores(&it.text, language)).collect::<Result<Vec<_>>>()?;
            let levels = Vec::from_iter(texts.iter().map(|text| text.level));
            let correlation =
                |at: usize| spearman(&Vec::from_iter(scored.iter().map(|it| it[at])), &levels);
            (
                "Spearman",
                [0, 1].map(correlation),
                share(texts.iter().map(|it| is_refused(&it.text))),
            )
        } else {
            let (pairs, mut credits) = (sets::pairs(data, name, kind, "dev")?, Vec::new());
            for pair in &pairs {
                let (easier, harder) =
                    (scores(&pair.easier, language)?, scores(&pair.harder, language)?);
                credits.push(
                    [0, 1].map(|at| f64::from(harder[at].total_cmp(&easier[at]) as i8 + 1) / 2.0),
                );
            }
            let refused =
                share(pairs.iter().flat_map(|it| [is_refused(&it.easier), is_refused(&it.harder)]));
            ("Pairs", [0, 1].map(|at| mean(credits.iter().map(|it| it[at]))), refused)
        };
        println!("| `{name}` | {measure} | {grade:.3} | {formula:.3} | {refused:.3} |");
    }
    Ok(())
}

/// Compares each translated storybook's grade with its original's by the English model.
fn scale(data: &Data) -> Result<()> {
    println!(
        "\n| Storybooks | Count | Mean grade above the English | RMSE | Interval holds the English |\n\
         |---|---|---|---|---|"
    );
    let stories: Vec<Story> = data.rows("languages/storybooks.dev")?;
    let estimate = |story: &Story, language: &dyn Language| {
        let document = Document::with_language(&story.text, language)?;
        anyhow::Ok(GradeModel::for_language(language)?.estimate((&document).into())?)
    };
    for language in LanguagePack::all() {
        let (mut errors, mut held) = (Vec::new(), Vec::new());
        for (original, story) in sets::translated(&stories, language.code()) {
            let (english, own) =
                (estimate(original, English::embedded())?.grade, estimate(story, language)?);
            errors.push(own.grade - english);
            held.push((own.interval[0]..=own.interval[1]).contains(&english));
        }
        let (bias, rmse) =
            (mean(errors.iter().copied()), mean(errors.iter().map(|it| it * it)).sqrt());
        println!(
            "| {} | {} | {bias:+.1} | {rmse:.1} | {:.2} |",
            language.name(),
            errors.len(),
            share(held)
        );
    }
    println!("\n| `pt-stages` | Texts | Mean grade |\n|---|---|---|");
    let (texts, portuguese) = (sets::texts(data, "pt-stages", "dev")?, LanguagePack::portuguese());
    for (stage, name) in (1..).zip(["Years 1 to 5", "Years 6 to 9", "Years 10 to 12", "University"])
    {
        let own = texts.iter().filter(|text| text.level == f64::from(stage));
        let grades =
            own.map(|it| Ok(scores(&it.text, portuguese)?[0])).collect::<Result<Vec<_>>>()?;
        println!("| {name} | {} | {:.1} |", grades.len(), mean(grades.iter().copied()));
    }
    Ok(())
}
