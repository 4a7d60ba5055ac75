use edu_cloze::{Bundler, Context, Error, SentenceFilter, SentenceIndex};
use edu_lm::{Filler, Gap, GapModel, Prediction};
use edu_text_core::Document;

/// Each sentence's first word names its distribution over three words.
struct Table;

impl GapModel for Table {
    fn predict(
        &self,
        document: &Document<'_>,
        _: &[Gap],
        _: usize,
    ) -> Result<Vec<Prediction>, edu_lm::Error> {
        let listed: [(&str, f32); 3] = match document.text().split(' ').next() {
            Some("Cooks") => [("take", 0.6), ("fry", 0.3), ("rare", 0.01)],
            Some("Chefs") => [("take", 0.55), ("fry", 0.4), ("rare", 0.01)],
            _ => [("pass", 0.5), ("take", 0.4), ("rare", 0.01)],
        };
        let own = listed.iter().filter(|(word, _)| *word == "take").map(|(_, p)| p.ln()).collect();
        let fillers = listed.map(|(word, p)| Filler { word: word.into(), p }).into();
        Ok(vec![Prediction { fillers, entropy: 0.0, scores: own }])
    }
}

fn candidates() -> Vec<Context> {
    ["Chefs take eggs.", "Pupils take tests.", "Cooks take fish."]
        .iter()
        .filter_map(|text| Context::find(text, "take"))
        .collect()
}

#[test]
fn the_second_sentence_is_the_one_that_rules_out_the_rival() {
    let bundler = Bundler { size: 2, threshold: 0.0, model: &Table, ..Bundler::default() };
    let bundle = bundler.bundle_from(&candidates()).unwrap();
    assert_eq!(bundle.exercise().unwrap().text(), "Cooks take fish.\nPupils take tests.\n");
    // With 0.01 added to every word: 0.61 x 0.41 against 0.01 x 0.51.
    assert!((bundle.disambiguation - (0.61_f32 * 0.41 / (0.01 * 0.51)).ln()).abs() < 1e-4);
    assert_eq!(bundle.rival, "pass");
}

#[test]
fn a_refusal_says_why() {
    let error = |size| {
        Bundler { size, model: &Table, ..Bundler::default() }
            .bundle_from(&candidates())
            .unwrap_err()
    };
    assert!(matches!(error(1), Error::Ambiguous { rival, .. } if rival == "fry"));
    assert!(matches!(error(4), Error::TooFewSentences { found: 3, wanted: 4 }));
}

#[test]
fn only_suitable_sentences_are_candidates() {
    let index = SentenceIndex::new([
        "The old bridge crosses\r\nthe river. The old bridge crosses the river. They built the bridge in May.",
        "A moron fell off the bridge. One bridge is longer than most bridges. However, the bridge fell down.",
        "The long and narrow bridge over the deep green valley was closed for three weeks. We met at Tower Bridge today.",
    ]).unwrap();
    let filter = SentenceFilter { max_words: 12, ..SentenceFilter::default() };
    assert_eq!(
        index.contexts("Bridge", &filter).unwrap(),
        [Context { text: "The old bridge crosses the river.".into(), range: 8..14 }]
    );
    assert!(matches!(index.contexts("two words", &filter), Err(Error::NotAWord)));
    assert!(matches!(index.contexts("moron", &filter), Err(Error::UnfitWord)));
}

#[test]
fn sentences_far_apart_are_all_found_after_saving() {
    let filler = "The wind blew all night. ".repeat(700);
    let index =
        SentenceIndex::new(["An otter swam past the boat.", &filler, "The otter caught a fish."])
            .unwrap();
    let mut saved = index.file().as_bytes().to_vec();
    let loaded = SentenceIndex::from_bytes(saved.clone()).unwrap();
    assert_eq!(loaded.contexts("otter", &SentenceFilter::default()).unwrap().len(), 2);
    saved[500] ^= 1;
    assert!(SentenceIndex::from_bytes(saved).is_err());
    assert!(matches!(SentenceIndex::new(["Der Hund liegt im Garten."]), Err(Error::EmptyCorpus)));
}
