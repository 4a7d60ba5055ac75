//! Writes an exercise as Moodle XML.

use edu_formats::{Audience, ExportFormat, export};
use edu_text_core::{Exercise, Gap};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gaps = vec![Gap::new(5..8).with_options(["lie", "lay"]), Gap::new(17..22)];
    let exercise = Exercise::new("Owls lay eggs in nests.", gaps)?.with_title("Owls");
    print!("{}", String::from_utf8(export(&[exercise], ExportFormat::Moodle, Audience::Teacher)?)?);
    Ok(())
}
