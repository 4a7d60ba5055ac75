//! Trains and scores the answer model and the default levels.

mod answers;
mod flags;
mod strategies;

use anyhow::Result;

use crate::data::Data;

pub fn train(data: &Data) -> Result<()> {
    answers::train(data)?;
    strategies::train(data)
}

pub fn evaluate(data: &Data) -> Result<()> {
    answers::evaluate(data)?;
    strategies::evaluate(data)?;
    flags::evaluate(data)
}
