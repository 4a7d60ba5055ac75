pub mod analyze;
pub mod cloze;
pub mod labels;
pub mod readability;
pub mod train;
