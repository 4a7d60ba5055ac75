//! Sentences and paragraphs, in text as people really type it.

use edu_text_core::ParagraphKind::{Heading, ListItem, Prose};
use edu_text_core::{Abbreviation, Document, English, ParagraphKind};

const PROSE: [&str; 3] = [
    "Dr. Imani Reyes kept bees on the roof of St. Anne's School for 12 years. Each spring, when \
     the lime trees flowered along Canal Street, she carried up two new hives - heavy, humming \
     boxes - and set them facing south. \"Will they sting?\" Tomas asked. \"Only if you wave your \
     arms,\" she said.",
    "In 2019 the U.S. Department of Agriculture counted about 2.7 million colonies, i.e. fewer \
     than in 1950. Mites, drought, etc. were blamed. The class wrote to Mayor Lindqvist, Senator \
     Obi and Governor Park about it. I think the answer came on May 4. It was short.",
    "Honey keeps for a very long time. Nobody at the school ever let it.",
];

/// Checks a text whose sentences are parted by `|`, which stands for no character.
#[track_caller]
fn assert_sentences(marked: &str) {
    let text = marked.replace('|', "");
    let document = Document::new(&text).expect("the text is short");
    let found: Vec<_> = document.sentences().iter().map(|s| &text[s.range()]).collect();
    assert_eq!(found, marked.split('|').map(str::trim).collect::<Vec<_>>());
}

fn kinds(text: &str) -> Vec<ParagraphKind> {
    Document::new(text).expect("the text is short").paragraphs().iter().map(|p| p.kind()).collect()
}

/// The words in each sentence.
fn shape(text: &str) -> Vec<usize> {
    Document::new(text)
        .expect("the text is short")
        .sentences()
        .iter()
        .map(|s| s.words().len())
        .collect()
}

fn wrap(paragraph: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

#[test]
fn abbreviations_end_a_sentence_only_when_one_begins() {
    assert_sentences("Prof. Adler and Sgt. Day met on Oct. 3 at Acme Inc. in town.| It rained.");
    assert_sentences("She moved to the U.K.| Her brother stayed.");
    assert_sentences("The U.N. Security Council met at 9 a.m. Tuesday.");
    assert_sentences("We live on Elm St.| They live near St. Paul.");
    assert_sentences("See No. 5 and vol. II, pp. 3-9.| He said no.| Five left.");
    assert_sentences("Take vitamin C.| It helps J. A. Okoro and W. H. Day.");
    assert_sentences("So did I.| Mia laughed at Ada I. Moss.");
    assert_sentences("E. coli grows fast.| Bring pens, ink, etc.| Sam has paper.");
    assert_sentences("She has a Ph.D. in maths.| The cat sat.| Then it left.");
}

#[test]
fn speech_keeps_its_speaker() {
    assert_sentences("\"Who is there?\" Grandma Lee called.| \"Only me!\" I said.");
    assert_sentences("‘Is it far?’| Nobody knew.| ‘Stop!’| The cart rolled on.");
    assert_sentences("Oh! how cold it was (so cold!) that night.");
}

#[test]
fn casual_writing_is_split_too() {
    assert_sentences("we went out.| it was fun!| did you go?|what happened");
    assert_sentences("I passed :)| Now I can rest. 🎉| Good night.");
    assert_sentences("Look at https://example.org/a| It has maps.");
    assert_sentences("We waited . . . and waited....| Nothing came.");
    assert_sentences("There are two steps: 1. Open the file.");
    assert_sentences("Run setup.exe or call System.Console now.");
    assert_sentences("The wall fell. [4] [5]| Nobody rebuilt it.");
}

#[test]
fn wrapping_and_line_endings_change_no_sentence() {
    let expected = shape(&PROSE.join("\n\n"));
    assert_eq!(expected.len(), 11);
    assert_eq!(shape(&PROSE.join("\n")), expected, "one paragraph a line");
    for width in 24..=120 {
        for between in ["\n\n", "\n", "\n    "] {
            let text = PROSE.map(|paragraph| wrap(paragraph, width)).join(between);
            for line_end in ["\n", "\r\n", "\r", " \n", "\n> "] {
                assert_eq!(shape(&text.replace('\n', line_end)), expected, "{text}");
            }
        }
        assert_eq!(
            kinds(&PROSE.map(|paragraph| wrap(paragraph, width)).join("\n\n")),
            [Prose; 3],
            "{width}"
        );
    }
    assert_eq!(kinds(&PROSE.join("\n")), [Prose; 3]);
}

#[test]
fn headings_and_list_items_stand_alone() {
    assert_eq!(kinds("The Water Cycle\nRain falls from clouds."), [Heading, Prose]);
    assert_eq!(kinds("## What is rain?\nit is water"), [Heading, Prose]);
    assert_eq!(
        kinds("You need:\n- two eggs\n- a cup of\n  flour\n\nMix them."),
        [Prose, ListItem, ListItem, Prose]
    );
    assert_eq!(shape("1) Wash up\n2) Dry off\n(a) Use a towel\niv. Rest"), [2, 2, 3, 1]);
    assert_eq!(shape("Sam has a dog\nThe dog is big\nIt can run"), [4, 4, 3]);
    assert_eq!(shape("apples\npears\nplums"), [1, 1, 1]);
    assert_eq!(shape("Spelling words\nbecause\nfriend\npeople"), [2, 1, 1, 1]);
    assert_eq!(shape("2 cups of plain flour\na pinch of salt\nmilk or water"), [5, 4, 3]);
    assert_eq!(shape("It ended\n* * *\nit began"), [2, 2]);
}

#[test]
fn a_users_abbreviation_is_honoured() {
    let text = "Ask Insp. Vale and Cllr. Webb.";
    assert_eq!(shape(text).len(), 2);
    let english = English::new().with_abbreviation("cllr", Abbreviation::Leading);
    assert_eq!(Document::with_language(text, &english).unwrap().sentences().len(), 1);
}
