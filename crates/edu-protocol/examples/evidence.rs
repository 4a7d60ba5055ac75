//! Shows which strategy each word of a student's response is evidence of.

fn main() -> Result<(), edu_protocol::Error> {
    let text = "Bees collect nectar from flowers. Back in the hive they turn it into honey.";
    let response = "so the nectar they colect from flowers becomes honey";
    for word in edu_protocol::assess(text, 1, response)?.evidence {
        println!("{}: {}", &response[word.range], word.strategy);
    }
    Ok(())
}
