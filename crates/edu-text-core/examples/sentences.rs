//! Prints each sentence of a text, with its rarest word.

use edu_text_core::{Document, TooLong};

fn main() -> Result<(), TooLong> {
    let text = "Dr. Amin keeps bees. They make wonderful\nhoney, e.g. from heather.";
    let document = Document::new(text)?;
    for sentence in document.sentences() {
        let words = document.words()[sentence.words()].iter();
        let rarest = words.min_by(|a, b| a.entry().zipf().total_cmp(&b.entry().zipf()));
        println!("{:?}: {:?}", &text[sentence.range()], rarest.map(|word| &text[word.range()]));
    }
    Ok(())
}
