//! Plugs a way of choosing gaps into the `GapSelector` trait. Distractors and checks come with it.

use edu_cloze::{Cloze, Error, GapSelector, Models, Slot};
use edu_text_core::grammar::{Penn, Tagged};

/// Hides plural nouns.
struct Plurals;

impl GapSelector for Plurals {
    fn rank(&self, tagged: &Tagged<'_>, _: Models<'_>) -> Result<Vec<Slot>, Error> {
        Ok(Slot::all(tagged).into_iter().filter(|slot| slot.penn == Penn::Nns).collect())
    }
}

fn main() -> Result<(), Error> {
    let text = "The farmer counted his geese twice. Then he went home to feed the horses.";
    let exercise = Cloze { gaps: Some(2), ..Cloze::selecting(&Plurals) }.generate(text)?;
    println!("{}\n{}", exercise.worksheet(), exercise.key());
    Ok(())
}
