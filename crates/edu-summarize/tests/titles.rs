//! Sections, titles and summaries with the embedded models.

use std::collections::HashSet;

use edu_summarize::{Error, Style, Summarizer, TitleKind, TitleModel, titles};
use edu_text_core::Document;
use edu_text_core::grammar::{Parse, Tagged};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const BEES: &str = "Honey bees live in large colonies. A colony of honey bees has one queen and \
    thousands of workers. The workers gather nectar from flowers and store it in wax cells. In \
    winter the bees crowd around their queen and eat the honey that the colony has stored.";
const VOLCANOES: &str = "Volcanoes form where melted rock rises through the crust. When a volcano \
    erupts, lava pours down its slopes and ash fills the sky. The lava cools into new rock, and \
    each eruption makes the volcano taller. Some volcanoes sleep for centuries between eruptions.";

fn title(text: &str) -> String {
    let summarizer = Summarizer { style: Style::Phrase, ..Summarizer::quick() };
    summarizer.titles(text).expect("a short text").remove(0).title
}

/// The quick titles of `count` copies of a text. As no two are alike, they show its candidates.
fn candidates(text: &str, count: usize) -> Vec<String> {
    let summarizer = Summarizer { section_words: 1..=250, ..Summarizer::quick() };
    let sections = summarizer.titles(&vec![text; count].join("\n\n")).expect("a short text");
    sections.into_iter().filter(|it| it.kind != TitleKind::Number).map(|it| it.title).collect()
}

#[test]
fn each_form_of_phrase_is_offered() {
    for (text, wanted) in [
        ("Visitors admire the walls of the old castle.", "The walls of the old castle"),
        ("Lima is the capital of Peru.", "Lima, the capital of Peru"),
        ("Rosa found a silver key.", "Rosa and the silver key"),
        ("Crabs live in a salt marsh.", "Life in a salt marsh"),
        ("You can build a small raft.", "Building a small raft"),
        ("A glacier is a slow river of ice.", "What is a glacier?"),
        ("If the road is icy, take the train.", "What to do if the road is icy"),
        ("Rosa lost her silver key.", "Rosa's silver key"),
        ("Bread rises because yeast makes gas.", "Why bread rises"),
        ("Snakes smell the air by flicking their tongues.", "How snakes smell the air"),
    ] {
        let found = candidates(text, 12);
        assert!(found.iter().any(|title| title == wanted), "{found:?}");
    }
}

#[cfg(feature = "compressor")]
fn sentence_titles(text: &str) -> Vec<String> {
    let choices = Summarizer::default().title_choices(text, 100).expect("a short text");
    choices.into_iter().filter(|it| it.kind == TitleKind::Sentence).map(|it| it.title).collect()
}

#[cfg(feature = "compressor")]
#[test]
fn a_pronoun_is_named_only_where_it_can_mean_nothing_else() {
    let has = |text: &str, words: [&str; 2]| {
        sentence_titles(text).iter().any(|title| words.iter().all(|word| title.contains(word)))
    };
    assert!(has("Rosa walked to the barn. She found a silver key.", ["Rosa", "silver key"]));
    assert!(has("Rosa called her brother. She found a silver key.", ["Rosa", "silver key"]));
    assert!(!has("Rosa met Nadia at the barn. She found a silver key.", ["Rosa", "silver key"]));
    assert!(!has("Gran walked to the barn. He found a silver key.", ["Gran", "silver key"]));
    assert!(has("Otters live in rivers. They eat small fish.", ["Otters", "small fish"]));
    assert!(!has("Plants have roots. They take in water.", ["Plants", "water"]));
    assert!(!has("Zara stops to check. It has gone.", ["Zara", "gone"]));
}

#[cfg(feature = "compressor")]
#[test]
fn a_sentence_title_has_its_whole_subject_and_its_own_verb() {
    for (text, broken) in [
        ("On Sunday, a small plane in Reno, Nevada crashed after take-off.", "Nevada crash"),
        (
            "A painting bought at a jumble sale has turned out to be a lost masterpiece.",
            "Painting buys",
        ),
        ("The council says the move is needed to boost recycling.", "The move"),
        ("Now your shadow is short.", "Your shadow"),
        ("Next year, Marek is going to open a shop.", "Year"),
        ("If a pipe in the wall bursts, water floods the room.", "A pipe"),
        ("Instead of the usual format, the stories are printed like maps.", "Of the"),
    ] {
        let found = sentence_titles(text);
        assert!(!found.iter().any(|title| title.starts_with(broken)), "{found:?}");
    }
}

struct Unsound(f32, usize);

impl edu_summarize::Selector for Unsound {
    fn saliency(&self, passage: &edu_summarize::Passage<'_>) -> edu_summarize::Saliency {
        let words = vec![self.0; passage.words().len() + self.1];
        edu_summarize::Saliency { words, suits_sentence: false }
    }
}

impl edu_summarize::Compressor for Unsound {
    fn keep_probabilities(&self, _: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
        vec![self.0; sentence.tokens().len() + self.1]
    }
}

#[test]
fn nan_or_a_wrong_length_from_a_model_is_an_error() {
    let text = "The mayor, a keen cyclist, opened the path.";
    for model in [Unsound(f32::NAN, 0), Unsound(0.5, 1)] {
        let summarizer =
            Summarizer { selector: &model, compressor: Some(&model), ..Summarizer::quick() };
        assert!(matches!(summarizer.titles(text), Err(Error::OutOfRange(_))));
        assert!(matches!(summarizer.summary(text, 1), Err(Error::OutOfRange(_))));
        assert!(matches!(summarizer.compress(text), Err(Error::OutOfRange(_))));
    }
}

#[test]
fn results_survive_a_format_that_is_not_self_describing() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: T,
    ) {
        let mut buffer = [0; 1024];
        let bytes = postcard::to_slice(&value, &mut buffer).expect("there is room");
        assert_eq!(postcard::from_bytes::<T>(bytes).expect("it was just written"), value);
    }
    let summarizer = Summarizer { compressor: Some(&Alternate), ..Summarizer::quick() };
    check(summarizer.titles(BEES).unwrap());
    check(summarizer.summary(BEES, 2).unwrap());
    check(summarizer.key_phrases(BEES, 2).unwrap());
    check(summarizer.compress(BEES).unwrap());
}

#[test]
fn no_phrase_is_cut_short_or_run_together() {
    for (text, broken) in [
        ("Whales need a great deal of food.", &["great deal"][..]),
        ("One night Max heard an owl.", &["night max"]),
        ("The room was six inches deep in water.", &["inches"]),
        ("One in three teenagers in the region is short-sighted.", &["three teenagers"]),
        ("At last the sweeper is full.", &["last the"]),
        ("It was Uncle Sami who knocked.", &["who knocked"]),
        ("Drivers will go on strike.", &["and strike"]),
        ("The cat sat in front of the stove.", &["front"]),
    ] {
        for title in candidates(text, 10) {
            assert!(!broken.iter().any(|it| title.to_lowercase().contains(it)), "{title}");
        }
    }
    let found = candidates("Boats sail on the longest river in Africa.", 10);
    assert!(!found.iter().any(|title| title.ends_with("river")), "{found:?}");
}

#[test]
fn the_default_title_says_more_than_the_topic() {
    let text = "Bread rises because yeast makes gas. The gas is trapped in the dough as tiny \
        bubbles. In the oven the bubbles grow, and the bread rises a little more.";
    let title = titles(text).unwrap().remove(0).title;
    assert!(
        title == "Why bread rises" || title == "Bread rises because yeast makes gas",
        "{title}"
    );
}

#[test]
fn nothing_indecent_is_a_title_unless_any_words_are_allowed() {
    let text = "The naked king paraded. Crowds watched the naked king.";
    let titled = |summarizer: Summarizer<'_>| summarizer.titles(text).unwrap().remove(0).title;
    assert!(!titled(Summarizer::default()).contains("naked"));
    assert!(titled(Summarizer { child_filter: None, ..Summarizer::quick() }).contains("naked"));
}

fn summary(text: &str, count: usize) -> Vec<&str> {
    let found = Summarizer::default().summary(text, count).expect("a short text");
    found.into_iter().map(|key| &text[key.range]).collect()
}

#[test]
fn a_summary_has_the_end_of_a_story_and_the_advice_of_a_leaflet() {
    let story = "Rosa kept a white goat on the hill farm. The white goat loved the farm. Each \
        morning Rosa milked the goat. One stormy night the goat broke its rope. Rosa searched the \
        hill farm for the goat. She called and called. The rain fell harder. At dawn a shepherd \
        knocked. The lost animal was safe at last.";
    let last = summary(story, 3)[2];
    assert!(last.contains("shepherd") || last.contains("safe"), "{last}");

    let leaflet = "Sunburn is damage to the skin. Sunburn makes the skin red and sore. Bad sunburn \
        can blister the skin. Fair skin gets sunburn fastest. Sunburn heals in about a week. \
        Wear a hat outdoors. Skin with sunburn often peels.";
    assert!(summary(leaflet, 3).contains(&"Wear a hat outdoors."));
    let leaflet = format!("{leaflet} Call a doctor if you feel faint. Most sunburn is mild.");
    assert!(summary(&leaflet, 3).contains(&"Call a doctor if you feel faint."));
    let leaflet = format!(
        "{leaflet} If a baby is burnt, go straight to hospital or call an ambulance. Take a drink."
    );
    assert!(summary(&leaflet, 3).iter().any(|sentence| sentence.contains("ambulance")));
}

#[test]
fn key_phrases_do_not_run_over_a_phrase_s_edge() {
    let text =
        "One day Max went surfing. The next day Max saw a fin. People in Australia love sharks.";
    for key in Summarizer::default().key_phrases(text, 10).unwrap() {
        assert!(!key.phrase.contains("day Max") && !key.phrase.contains("love"), "{key:?}");
    }
}

#[test]
fn each_paragraph_is_titled_by_its_topic() {
    let text = format!("{BEES}\n\n{VOLCANOES}");
    let sections = titles(&text).unwrap();
    assert_eq!(
        sections.iter().map(|own| &text[own.range.clone()]).collect::<Vec<_>>(),
        [BEES, VOLCANOES]
    );
    assert!(sections[0].title.starts_with("Honey bees"), "{sections:?}");
    assert!(sections[1].title.to_lowercase().contains("volcano"), "{sections:?}");
}

#[test]
fn a_short_paragraph_joins_the_neighbour_that_it_is_like() {
    let text = format!("{BEES}\n\nLava from a volcano is hot rock.\n\n{VOLCANOES}");
    let sections = titles(&text).unwrap();
    assert_eq!((sections.len(), sections[0].range.end), (2, BEES.len()));
}

#[test]
fn unbroken_text_is_split_where_the_topic_shifts() {
    let summarizer = Summarizer { section_words: 10..=70, ..Summarizer::default() };
    let sections = summarizer.titles(&format!("{BEES} {VOLCANOES}")).unwrap();
    assert_eq!((sections.len(), sections[0].range.end), (2, BEES.len()));
}

#[test]
fn headings_are_kept_and_a_lone_one_titles_the_whole() {
    let kinds = |text: String| {
        Summarizer::quick()
            .titles(&text)
            .unwrap()
            .into_iter()
            .map(|own| own.kind)
            .collect::<Vec<_>>()
    };
    use TitleKind::{Heading, Phrase};
    assert_eq!(
        kinds(format!("# Hives\n\n{BEES}\n\nFire\n\n{VOLCANOES}\n\n{BEES}")),
        [Heading, Heading]
    );
    assert_eq!(kinds(format!("# Nature\n\n{BEES}\n\n{VOLCANOES}")), [Heading, Phrase, Phrase]);
    assert_eq!(title(&format!("## The hive\n\n{BEES}")), "The hive");
}

#[test]
fn titles_differ_even_when_sections_do_not() {
    let sections = Summarizer::quick().titles(&[BEES; 40].join("\n\n")).unwrap();
    assert_eq!(sections.iter().map(|own| &own.title).collect::<HashSet<_>>().len(), 40);
}

#[test]
fn a_phrase_keeps_its_case_and_what_changes_its_meaning() {
    assert_eq!(title("mRNA is copied. Then mRNA is read."), "mRNA");
    assert_eq!(title("CORAL REEFS GROW SLOWLY. WE MUST PROTECT CORAL REEFS."), "Coral reefs");
    assert_eq!(title("It is fake fur. It was fake fur."), "Fake fur");
    assert_eq!(title("There are no snakes."), "No snakes");
}

#[test]
fn text_with_no_fit_english_phrase_is_numbered() {
    assert_eq!(title("Der Hund liegt im Garten und die Katze ist auf dem Dach."), "Section 1");
    assert_eq!(title("He is a moron."), "Section 1");
    assert_eq!(titles(" \n...\n"), Ok(Vec::new()));
}

#[cfg(feature = "compressor")]
#[test]
fn news_gets_a_sentence() {
    let text = "On Tuesday, a storm destroyed the old pier in Whitby, officials said. Nobody was \
        hurt. The mayor told reporters on Wednesday that repairs would take a year.";
    let section = titles(text).unwrap().remove(0);
    assert_eq!(section.title, "Storm destroys old pier in Whitby");
    let sources = Vec::from_iter(section.sources.into_iter().map(|bytes| &text[bytes]));
    assert_eq!(sources, ["storm destroyed", "old pier in Whitby"]);
}

#[cfg(feature = "compressor")]
#[test]
fn a_compression_meets_its_limit_and_leaves_what_it_cannot_read() {
    let summarizer = Summarizer { max_words: Some(5), ..Summarizer::default() };
    let short =
        summarizer.compress("A farmer, who keeps goats, won a prize on Monday after a long wait.");
    assert_eq!(short.unwrap().compressed, "A farmer won a prize.");
    for text in ["Der Hund liegt im Garten.", format!("It went{}.", " on and".repeat(200)).as_str()]
    {
        assert_eq!(summarizer.compress(text).unwrap().compressed, text);
    }
}

#[test]
fn a_summary_is_in_order_and_has_no_heading_or_repeat() {
    let text = format!("Honey bees\n\n{BEES}\n\n{BEES}");
    let summary = Summarizer::default().summary_in(&Document::new(&text).unwrap(), 10).unwrap();
    let sentences: HashSet<_> = summary.iter().map(|key| &text[key.range.clone()]).collect();
    assert_eq!((summary.len(), sentences.len()), (4, 4));
    assert!(summary.is_sorted_by_key(|key| key.range.start) && !sentences.contains("Honey bees"));
}

#[test]
fn bad_options_are_named() {
    let built = Summarizer {
        section_words: std::ops::RangeInclusive::new(50, 20),
        ..Summarizer::default()
    }
    .check();
    assert!(matches!(built, Err(Error::OutOfRange(it)) if it.name().contains("section")));
    let has_compressor =
        Summarizer { style: Style::Sentence, ..Summarizer::default() }.check().is_ok();
    assert_eq!(has_compressor, cfg!(feature = "compressor"));
}

struct Alternate;

impl edu_summarize::Compressor for Alternate {
    fn keep_probabilities(&self, _: &Tagged<'_>, sentence: &Parse<'_>) -> Vec<f32> {
        sentence.tokens().map(|token| [0.9, -3.0, 0.1][token % 3]).collect()
    }
}

const PIECES: &str = "the |A |dog |Dogs |President |Ana Ruiz |of |in |on Monday|not |if |said |that |ran |\
    is |believes |and |most |than |who |, |, |. |. |? |\n\n|\n|# |- |(|)|\"|“|” |'s |n't |—|-|é|日本 |$5 |\u{ad}|]|: |an ";

#[test]
fn a_key_phrase_from_a_title_keeps_all_its_capitals() {
    let text = "River Otters. Otters swim in rivers. Otters need vitamin D.";
    let found = Summarizer::default().key_phrases(text, 4).unwrap();
    let phrases: Vec<_> = found.iter().map(|key| &*key.phrase).collect();
    assert!(phrases.contains(&"River Otters") && phrases.contains(&"vitamin D"), "{phrases:?}");
    assert!(
        Summarizer { max_words: Some(0), ..Summarizer::default() }.key_phrases(text, 4).is_err()
    );
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_sound_ranges(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..50),
    ) {
        let text = pieces.concat();
        let document = Document::new(&text).unwrap();
        let summarizer = Summarizer { compressor: Some(&Alternate), style: Style::Sentence, section_words: 3..=12, ..Summarizer::quick() };
        // The encoder is slow, so it reads only some of the texts.
        let summarizer = if pieces.len() % 16 == 0 { Summarizer { selector: TitleModel::english(), ..summarizer } } else { summarizer };
        let sections = summarizer.titles_in(&document)?;
        prop_assert!(sections.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
        for word in document.words() {
            prop_assert!(sections.iter().any(|own| own.range.contains(&word.range().start)));
        }
        for own in &sections {
            prop_assert!(!own.title.is_empty() && !own.title.contains('\n'));
            for source in &own.sources {
                prop_assert!(text.get(source.clone()).is_some() && own.range.contains(&source.start));
            }
        }
        let kept = summarizer.compress_in(&document).unwrap().kept;
        prop_assert!(kept.windows(2).all(|pair| pair[0].end <= pair[1].start));
        prop_assert!(kept.into_iter().all(|range| text.get(range).is_some()));
        prop_assert!(summarizer.summary_in(&document, 2)?.iter().all(|key| key.saliency.is_finite()));
        prop_assert!(summarizer.key_phrases_in(&document, 3)?.iter().all(|key| text.get(key.range.clone()).is_some()));
    }
}

fn choices(text: &str) -> Vec<String> {
    let found = Summarizer::default().title_choices(text, 100).expect("a short text");
    found.into_iter().map(|it| it.title).collect()
}

#[test]
fn the_judge_vouches_for_reworded_titles() {
    for (text, wanted) in [
        (
            "A wave loses energy with every reed that it meets. It is much weaker by the time it reaches the bank. That is why reeds protect a river.",
            "Why a wave loses energy",
        ),
        (
            "The harbour was quiet all week. The crews waited for the storm to pass. Nobody could fish, and everyone watched the sky.",
            "Waiting for the storm to pass",
        ),
    ] {
        let found = choices(text);
        assert!(found.iter().take(4).any(|title| title.starts_with(wanted)), "{found:?}");
    }
}

#[test]
fn no_clause_is_given_another_clause_s_subject_or_cut_before_its_end() {
    for (text, wrong) in [
        ("Wheat was not grown in one valley and then carried to the others.", "Wheat carried"),
        ("Far from closing the old mill, the owners have doubled its size.", "Closing"),
        ("So has Ravi given up the violin for good?", "Giving up"),
        ("The pupils are building a kite, which they hope will carry a camera.", "Carrying"),
        ("Doctors believe that the foal will make a quick start.", "A quick start"),
        ("A stone could in theory get warmer by taking heat from the ice.", "Taking heat"),
        ("On balance, the new bridge helps the town.", "Balance"),
        ("Now it is the coach who needs a drink.", "The coach who"),
        ("Ola taught herself the old songs.", "Teaching herself"),
        ("While Nora was tying her laces, he pushed his nose through the gate.", "Nora push"),
        (
            "Cheap paper helped to bring the days of parchment to an end.",
            "Cheap paper helped to bring the days of parchment",
        ),
        (
            "A ramp turns one hard lift into a long, easy push.",
            "A ramp turns one hard lift into a long",
        ),
    ] {
        // Long enough for the judge, and so for the candidates that need it.
        let found = choices(&format!(
            "{text} It is so. It was so then, too, and it will be so. And that is that."
        ));
        let is_wrong =
            |title: &String| title == wrong || wrong.len() < 20 && title.starts_with(wrong);
        assert!(!found.iter().any(is_wrong), "{found:?}");
    }
}
