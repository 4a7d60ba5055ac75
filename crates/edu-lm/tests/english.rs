//! The embedded models.

mod contract;

use contract::{CORPUS, check_embeddings, check_gap_model, gap_at, predict};
use edu_lm::ndarray::Array2;
use edu_lm::{ContextModel, ContextWeights, Embeddings, GapModel, NgramModel, WordVectors};
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile};

#[test]
fn the_ngrams_keep_the_contract() {
    check_gap_model(NgramModel::english(), false);
}

#[test]
fn the_context_model_keeps_the_contract() {
    check_gap_model(ContextModel::english(), false);
}

#[test]
fn the_vectors_keep_the_contract() {
    check_embeddings(WordVectors::english()).unwrap();
}

#[test]
fn the_files_pass_their_checks_and_have_cards() {
    let bytes = |file: &ModelFile| file.as_bytes().to_vec();
    let ngrams = NgramModel::from_bytes(bytes(NgramModel::english().file())).unwrap();
    let vectors = WordVectors::from_bytes(bytes(WordVectors::english().file())).unwrap();
    let weights = ContextWeights::from_bytes(bytes(ContextWeights::english().file())).unwrap();
    for file in [ngrams.file(), vectors.file(), weights.file()] {
        let card = file.card().unwrap();
        assert!(
            !card.sources.is_empty() && !card.scores.is_empty() && card.command.contains("train")
        );
        assert!(file.as_bytes().len() < 10_000_000);
    }
}

#[test]
fn context_weights_refuse_other_vectors() {
    let others =
        WordVectors::new(&["cat"], Array2::ones((1, 128)).view(), 0.0, &Card::default()).unwrap();
    assert!(
        ContextModel::new(NgramModel::english().clone(), others, ContextWeights::english().clone())
            .is_err()
    );
}

#[test]
fn the_topic_and_earlier_words_sway_only_the_context_model() {
    let odds = |model: &dyn GapModel, opening: &str| {
        let text = format!("{opening} Then we looked at the ____ again.");
        let found =
            predict(model, &text, &[gap_at(&text, "____").with_options(["planet", "recipe"])], 0);
        found[0].scores[0] - found[0].scores[1]
    };
    let openings = [
        "We mixed flour and butter for a cake.",
        "Stars shone in the telescope.",
        "A planet shone in the telescope.",
    ];
    let [cooking, sky, named] = openings.map(|opening| odds(ContextModel::english(), opening));
    assert!(cooking < 0.0 && sky > 0.0 && named > sky + 1.0, "{cooking} {sky} {named}");
    assert_eq!(odds(NgramModel::english(), openings[0]), odds(NgramModel::english(), openings[2]));
}

#[test]
fn plain_english_is_less_perplexing_than_its_words_reversed() {
    let perplexity = |text: &str| NgramModel::english().perplexity(&Document::new(text).unwrap());
    let reversed = CORPUS.split_whitespace().rev().collect::<Vec<_>>().join(" ");
    assert!(perplexity(CORPUS).unwrap() * 10.0 < perplexity(&reversed).unwrap());
    assert_eq!(perplexity(" "), None);
}

#[test]
fn unlisted_words_fall_back_on_their_stems_and_parts() {
    let vectors = WordVectors::english();
    for (unlisted, listed) in
        [("trumpetings", "trumpet"), ("otter's", "otter"), ("ice-cold", "ice")]
    {
        assert!(vectors.words().all(|word| word != unlisted));
        assert!(vectors.similarity(unlisted, listed).unwrap() > 0.6, "{unlisted}");
    }
    assert_eq!(vectors.word_vector("qzxvqj").unwrap(), None);
    let with =
        |name: &str| vectors.similarity("Zorblat sang.", &format!("{name} danced.")).unwrap();
    assert!(with("Zorblat") > with("Quimnax") + 0.15);
}

#[test]
fn nothing_unfit_for_children_is_proposed() {
    let text = "Only a complete ____ would do such a foolish thing.";
    let fillers =
        predict(ContextModel::english(), text, &[gap_at(text, "____")], 2000).remove(0).fillers;
    let neighbours = WordVectors::english().neighbours("foolish", 200).unwrap();
    assert_eq!((fillers.len(), neighbours.len()), (2000, 200));
    let mut words =
        fillers.iter().map(|filler| &filler.word).chain(neighbours.iter().map(|near| &near.word));
    assert!(words.all(|word| !["idiot", "stupid", "moron"].contains(&word.as_str())));
}

#[test]
fn fillers_agree_with_a_and_an() {
    let first_letters = |text: &str| {
        let fillers =
            predict(ContextModel::english(), text, &[gap_at(text, "____")], 20).remove(0).fillers;
        fillers.iter().filter_map(|filler| filler.word.chars().next()).collect::<String>()
    };
    assert!(first_letters("I ate an ____ for lunch.").chars().all(|c| "aeiouh".contains(c)));
    assert!(!first_letters("The hen laid a ____ in the nest.").contains(['a', 'e', 'i']));
}
