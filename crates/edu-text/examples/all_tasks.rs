//! Every task in a line each.

use edu_text::{cloze, ctest, protocol, readability, summarize};

const TEXT: &str = "Beavers change the rivers where they live. They cut down young trees with their \
    strong front teeth, and drag the branches into the stream. Mud and stones fill the holes until the \
    water can hardly pass. Behind this dam a deep pond begins to form. The beavers build their home in \
    the middle of it, where wolves cannot reach them. Soon frogs, ducks and fish move in as well.";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("Grade {:.1}", readability::assess(TEXT)?.grade);
    println!("Title: {}", summarize::titles(TEXT)?[0].title);
    println!("\n{}", cloze::generate(TEXT)?.worksheet());
    println!("{}", ctest::generate_at(TEXT, 0.3)?.exercise.worksheet());
    let thought =
        protocol::assess(TEXT, 3, "the mud and stones stop the water so it makes a pond")?;
    println!("Bridging to the sentence before: level {}", thought.local_bridge.level);
    Ok(())
}
