use std::hint::black_box;

use anyhow::Result;
use cpu_time::ProcessTime;
use edu_readability::Document;
use edu_readability::learning::{Learner, Planner, Topic};
use edu_readability::search::{Click, ClickLog, Hit, Level, Profile, Snippet, rerank};
use edu_text_benches::small_texts;

/// Prints the mean CPU time of as many runs as fit in half a second.
fn time<T>(name: &str, mut work: impl FnMut() -> Result<T>) -> Result<()> {
    let (start, mut runs) = (ProcessTime::now(), 0);
    while start.elapsed().as_millis() < 500 {
        black_box(work()?);
        runs += 1;
    }
    println!("| {name} | {:.1?} |", start.elapsed() / runs);
    Ok(())
}

pub fn run(text: &str) -> Result<()> {
    let pages = small_texts(text);
    let levels: Vec<Level> = pages.iter().filter_map(|page| Level::of(page).ok()).collect();
    let levels = || levels.iter().copied().cycle();
    let log = |count| {
        ClickLog::new(levels().zip(0..count).map(|(l, i)| Click::new(f64::from(i * 60), l)))
    };
    let user = log(20)?.user_level();

    println!("| Work | CPU time |\n|---|---|");
    for count in [1000, 10_000] {
        // Scores lie close together, as far down an engine's list, so that most results move.
        let hit = |(level, rank)| Hit::new(20.0 / f64::from(rank).powf(0.1), level);
        let hits: Vec<Hit> = levels().zip(1..=count).map(hit).collect();
        time(&format!("Re-rank {count} results"), || Ok(rerank(&hits, &user)?))?;
    }
    for count in [100, 1000] {
        time(&format!("A user's level from {count} clicks"), || Ok(log(count)?.user_level()))?;
    }
    time("A profile from 1000 levels", || {
        Ok(levels().take(1000).map(Profile::from).sum::<Profile>())
    })?;
    for (size, page) in [("200 words", pages[0]), ("5 MB", text)] {
        time(&format!("A snippet from {size}"), || Ok(Snippet::choose(page, "water supply")?))?;
    }

    let words = "government, energy, population, species, economic, surface, region, ancient, \
        temperature, military, develop, century, structure, political, process";
    let (topic, learner) = (Topic::from_words(words.split(", "))?, Learner::of_grade(2.0)?);
    for count in [400, 4000] {
        time(&format!("A reading list from {count} texts of 200 words"), || {
            let mut planner = Planner::new(&topic, &learner);
            for page in pages.iter().take(count) {
                planner.offer(&Document::new(page)?)?;
            }
            Ok(planner.plan())
        })?;
    }
    Ok(())
}
