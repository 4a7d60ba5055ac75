pub mod analyze;
pub mod cloze;
pub mod labels;
pub mod mark;
pub mod readability;
pub mod train;
