//! Scores search for a reader on Wikipedia. Nothing here is trained, and the readers are simulated.

mod lists;
mod ranking;
mod readers;
mod wikipedia;

use anyhow::Result;
use wikipedia::Wikipedia;

use crate::data::Data;

pub fn evaluate(data: &Data) -> Result<()> {
    let wikipedia = Wikipedia::load(data)?;
    // The defaults were chosen on the other half of the titles.
    let pairs = wikipedia.pairs.iter().skip(1).step_by(2);
    let searches = pairs.map(|&pair| wikipedia.search(pair)).collect::<Result<Vec<_>>>()?;
    println!("{} articles, and {} titles as queries.", wikipedia.articles.len(), searches.len());
    ranking::levels(&searches)?;
    ranking::orders(&wikipedia, &searches)?;
    ranking::snippets(&wikipedia, &searches)?;
    lists::evaluate(&wikipedia, &searches)
}
