//! Grades a text, and lists what a fourth-grader would have to learn for it.

fn main() -> Result<(), edu_readability::Error> {
    let text = "Leaves use chlorophyll to catch light. They turn its energy into glucose.";
    println!("Grade {:.1}", edu_readability::assess(text)?.grade);
    for hard in edu_readability::explain(text, 4.0)?.words_to_learn {
        println!("{}: known by {:.0}%", hard.word, 100.0 * hard.known);
    }
    Ok(())
}
