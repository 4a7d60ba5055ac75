//! Prints the title of each section of a text.

fn main() -> Result<(), edu_summarize::Error> {
    let text = "Coral reefs grow in warm, shallow seas. Storms can break coral reefs apart.";
    for section in edu_summarize::titles(text)? {
        println!("{}\n\n{}\n", section.title, &text[section.range]);
    }
    Ok(())
}
