//! Prints the words that best fit a gap.

use edu_lm::{ContextModel, Gap, GapModel};
use edu_text_core::Document;

fn main() -> Result<(), edu_lm::Error> {
    let document = Document::new("He opened the ____ and walked in.")?;
    for filler in &ContextModel::english().predict(&document, &[Gap::new(14..18)], 5)?[0].fillers {
        println!("{:.2} {}", filler.p, filler.word);
    }
    Ok(())
}
