//! What a service relies on: results that survive storage, and clear errors from its own models.

mod own_models;
mod storage;

const TEXT: &str = include_str!("../volcanoes.txt");
