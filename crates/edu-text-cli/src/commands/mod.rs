pub mod analyze;
pub mod readability;
