//! Reading lists against BM25's top results, and against the optimum.

use anyhow::Result;
use edu_readability::Document;
use edu_readability::learning::{Learner, Planner, Reading, ReadingList, Topic};

use super::wikipedia::{Search, Wikipedia};
use crate::metrics::{mean, share};

const TOPICS: usize = 500;
const KEY_WORDS: usize = 10;
/// Few enough texts to try every set of them.
const ENUMERATED: usize = 16;

/// A list, with each offered text's counts if the planner would consider it.
fn plan(
    planner: &Planner<'_>,
    texts: &[Document<'_>],
) -> Result<(ReadingList, Vec<Option<Reading>>)> {
    let mut planner = planner.clone();
    let offers =
        texts.iter().map(|text| Ok(planner.offer(text)?.cloned())).collect::<Result<_>>()?;
    Ok((planner.plan(), offers))
}

/// Whether the texts give each word as much of its need as the list does.
fn matches<'r>(list: &ReadingList, texts: impl Iterator<Item = &'r Reading> + Clone) -> bool {
    list.goals.iter().enumerate().all(|(term, goal)| {
        texts.clone().map(|text| text.exposures[term]).sum::<u32>()
            >= goal.needed.min(goal.supplied)
    })
}

fn least_effort(list: &ReadingList, offers: &[&Reading]) -> f64 {
    let members =
        |set: u32| (0..offers.len()).filter(move |i| set >> i & 1 == 1).map(|i| offers[i]);
    let covers = (0..1 << offers.len()).filter(|&set| matches(list, members(set)));
    covers.map(|set| members(set).map(|text| text.effort).sum()).fold(f64::MAX, f64::min)
}

pub fn evaluate(wikipedia: &Wikipedia, searches: &[Search]) -> Result<()> {
    let (mut complete, mut partial, mut over_optimum) = (Vec::new(), Vec::new(), Vec::new());
    let analyse = |&article: &usize| Document::new(&wikipedia.articles[article].text);
    for (search, grade) in
        searches.iter().step_by(searches.len() / TOPICS).take(TOPICS).zip((3..=8).cycle())
    {
        let examples = search.pair.iter().map(analyse).collect::<Result<Vec<_>, _>>()?;
        let (topic, learner) =
            (Topic::from_examples(&examples, KEY_WORDS)?, Learner::of_grade(grade.into())?);
        let texts = search.articles.iter().map(analyse).collect::<Result<Vec<_>, _>>()?;
        let planner = Planner::new(&topic, &learner);
        let (list, offers) = plan(&planner, &texts)?;
        if list.readings.is_empty() {
            continue;
        }
        // BM25 is credited with every exposure, even in texts that the planner finds off the topic.
        let terms = Topic::from_words(topic.terms().iter().map(|term| &term.word))?;
        let (_, counts) = plan(&Planner::new(&terms, &learner), &texts)?;
        let depth =
            (1..texts.len()).find(|&depth| matches(&list, counts[..depth].iter().flatten()));
        let read: usize =
            texts[..depth.unwrap_or(texts.len())].iter().map(|t| t.words().len()).sum();
        let cases = if list.is_complete() { &mut complete } else { &mut partial };
        cases.push([list.words as f64, read as f64]);

        let considered = offers.iter().flatten().take(ENUMERATED).last();
        let (small, offers) = plan(&planner, &texts[..=considered.map_or(0, |text| text.index)])?;
        if !small.readings.is_empty() {
            let offers: Vec<&Reading> = offers.iter().flatten().collect();
            over_optimum.push(small.effort / least_effort(&small, &offers) - 1.0);
        }
    }
    println!(
        "\n| Goals | Topics | Words in a list | Words of BM25 | Ratio | Median ratio | Half or less |"
    );
    println!("|---|---|---|---|---|---|---|");
    let all = [&complete[..], &partial].concat();
    for (name, cases) in [("All can be met", complete), ("Some cannot", partial), ("Either", all)] {
        let [ours, theirs] = [0, 1].map(|side| mean(cases.iter().map(|case| case[side])));
        let mut ratios: Vec<f64> = cases.iter().map(|[ours, theirs]| ours / theirs).collect();
        ratios.sort_by(f64::total_cmp);
        println!(
            "| {name} | {} | {ours:.0} | {theirs:.0} | {:.2} | {:.2} | {:.0}% |",
            cases.len(),
            ours / theirs,
            ratios.get(ratios.len() / 2).unwrap_or(&0.0),
            100.0 * share(ratios.iter().map(|&ratio| ratio <= 0.5)),
        );
    }
    println!(
        "\nWith up to {ENUMERATED} texts, {:.1}% of {} lists are optimal, and the worst is {:.1}% over.",
        100.0 * share(over_optimum.iter().map(|&over| over < 1e-9)),
        over_optimum.len(),
        100.0 * over_optimum.iter().copied().fold(0.0, f64::max),
    );
    Ok(())
}
