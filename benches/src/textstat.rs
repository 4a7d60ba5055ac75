//! The work of the `textstat` crate.

pub use ::textstat::flesch_kincaid_grade as one;

/// All six of the `textstat` crate's formulas.
pub fn six(text: &str) -> [f64; 6] {
    [
        textstat::flesch_reading_ease(text),
        textstat::flesch_kincaid_grade(text),
        textstat::gunning_fog(text),
        textstat::smog_index(text),
        textstat::automated_readability_index(text),
        textstat::coleman_liau_index(text),
    ]
}
