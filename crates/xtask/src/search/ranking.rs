//! How well readers' levels are found, results are ordered and snippets are chosen.

use anyhow::{Context, Result};
use edu_readability::Document;
use edu_readability::search::{Hit, Level, Reranker, Snippet};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::readers::{Habit, Reader};
use super::wikipedia::{Search, Wikipedia};
use crate::metrics::{mean, share};

const READERS: usize = 2000;

pub fn levels(searches: &[Search]) -> Result<()> {
    println!(
        "\n| Simulated reader | Satisfied clicks | Mean error | Within one grade | In the 80% interval |"
    );
    println!("|---|---|---|---|---|");
    let mut random = ChaCha8Rng::seed_from_u64(9);
    for habit in Habit::ALL {
        for satisfied in [5, 10] {
            let (mut errors, mut inside) = (Vec::new(), Vec::new());
            for _ in 0..READERS {
                let reader = Reader::draw(habit, &mut random);
                let user = reader.log(searches, satisfied, &mut random)?.user_level();
                let (grade, [low, high]) = user.grade().zip(user.interval()).context("no level")?;
                errors.push((grade - reader.grade).abs());
                inside.push((low..=high).contains(&reader.grade));
            }
            println!(
                "| {} | {satisfied} | {:.2} | {:.2} | {:.2} |",
                habit.description(),
                mean(errors.iter().copied()),
                share(errors.iter().map(|&error| error <= 1.0)),
                share(inside),
            );
        }
    }
    Ok(())
}

/// The harder version if it is at most a grade above the reader, and otherwise the easier.
fn suitable(wikipedia: &Wikipedia, search: &Search, reader: &Reader) -> usize {
    let grade = |article: usize| wikipedia.articles[article].level.grade();
    let [a, b] = search.pair;
    let (easier, harder) = if grade(a) <= grade(b) { (a, b) } else { (b, a) };
    if grade(harder) <= reader.grade + 1.0 { harder } else { easier }
}

pub fn orders(wikipedia: &Wikipedia, searches: &[Search]) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(10);
    let mut cases = Vec::new();
    for search in searches {
        for habit in Habit::ALL {
            let reader = Reader::draw(habit, &mut random);
            let user = reader.log(searches, 5, &mut random)?.user_level();
            cases.push((search, user, suitable(wikipedia, search, &reader)));
        }
    }
    println!(
        "\n| Lift | Reciprocal rank | Off topic: first | First 3 | First 10 |\n|---|---|---|---|---|"
    );
    for lift in [0.0, 0.03, 0.1, 0.5] {
        let (mut reciprocal_ranks, mut off_topic) = (Vec::new(), [const { Vec::new() }; 3]);
        for (search, user, suitable) in &cases {
            let ranked = Reranker { lift, ..Reranker::default() }.rerank(&search.hits, user)?;
            let place = ranked.iter().position(|result| search.articles[result.index] == *suitable);
            reciprocal_ranks.push(place.map_or(0.0, |place| 1.0 / (place + 1) as f64));
            for (outcomes, depth) in off_topic.iter_mut().zip([1, 3, 10]) {
                outcomes.extend(ranked.iter().take(depth).map(|r| !search.is_on_topic(r.index)));
            }
        }
        let [first, three, ten] = off_topic.map(|outcomes| 100.0 * share(outcomes));
        println!(
            "| {lift} | {:.3} | {first:.2}% | {three:.2}% | {ten:.2}% |",
            mean(reciprocal_ranks)
        );
    }
    Ok(())
}

pub fn snippets(wikipedia: &Wikipedia, searches: &[Search]) -> Result<()> {
    let (mut openings, mut chosen) = (Vec::new(), Vec::new());
    for article in searches.iter().flat_map(|search| search.pair).map(|i| &wikipedia.articles[i]) {
        let page = Document::new(&article.text)?;
        let end = page.words().iter().take(40).next_back().map_or(0, |word| word.range().end);
        let hit = Hit::new(1.0, article.level);
        openings.push(hit.with_snippet(Level::of(&article.text[..end]).ok()));
        chosen.push(hit.with_snippet(Snippet::choose(&article.text, &article.title)?.level));
    }
    println!("\n| Snippet | Mean gap in grades | Misleads |\n|---|---|---|");
    for (name, hits) in [("The first 40 words", openings), ("`Snippet::choose`", chosen)] {
        let gap = mean(hits.iter().filter_map(Hit::snippet_gap).map(f64::abs));
        println!(
            "| {name} | {gap:.2} | {:.1}% |",
            100.0 * share(hits.iter().map(Hit::snippet_misleads))
        );
    }
    Ok(())
}
