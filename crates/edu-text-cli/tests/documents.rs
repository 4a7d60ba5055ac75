//! The command on whole documents.

mod run;

use std::fs;

use edu_text::model::Card;
use edu_text::readability::assess;
use edu_text::{Vocabulary, VocabularyBuilder, WordFacts};
use run::run;
use serde_json::json;

const TEXT: &str = "The café opens at dawn. Fishermen come in for tea.\n";

#[test]
fn a_person_gets_the_librarys_grade_and_every_formula() {
    let outcome = run(&["readability"], TEXT);
    assert!(
        outcome.out.contains(&format!("Grade {:.1} ", assess(TEXT).unwrap().grade)),
        "{}",
        outcome.out
    );
    assert!(
        outcome.out.contains("2 sentences, 10 words") && outcome.out.contains("McAlpine EFLAW")
    );
    assert!(run(&["readability"], "1 2 3").out.contains("No English to grade"));
}

#[test]
fn every_usual_encoding_gives_the_same_result() {
    let clean = run(&["readability", "--json"], TEXT).out;
    let marked = format!("\u{feff}{TEXT}");
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = TEXT.chars().map(|c| c as u8).collect();
    assert_eq!(run(&["readability", "--json"], &marked).out, clean);
    assert_eq!(run(&["readability", "--json"], &utf_16).out, clean);
    assert_eq!(run(&["readability", "--json", "--encoding", "windows-1252"], &latin).out, clean);
    for unmarked in [&latin[..], &utf_16[2..]] {
        let refused = run(&["readability"], unmarked);
        assert!(refused.status == Some(1) && refused.errors.contains("--encoding"));
    }
}

#[test]
fn one_bad_file_is_reported_and_the_rest_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let good = folder.path().join("good.txt");
    fs::write(&good, TEXT).unwrap();
    let outcome = run(&["readability", "--json", "missing.txt", good.to_str().unwrap()], "");
    assert_eq!((outcome.status, outcome.rows().len()), (Some(1), 1));
    assert!(outcome.errors.contains("missing.txt"));
}

#[test]
fn analyze_gives_byte_ranges() {
    let row = &run(&["analyze", "--json"], TEXT).rows()[0];
    assert_eq!(row["sentences"], json!([{"start": 0, "end": 24}, {"start": 25, "end": 51}]));
    assert_eq!(row["words"][1], json!({"start": 4, "end": 9, "syllables": 2}));
    assert_eq!(
        row["tokens"][2],
        json!({"start": 10, "end": 15, "upos": "VERB", "penn": "VBZ", "lemma": "open"})
    );
    assert!(!run(&["analyze"], "Red \u{1b}[31m text.").out.contains('\u{1b}'));
}

#[test]
fn options_replace_the_vocabulary_and_add_abbreviations() {
    let mut builder = VocabularyBuilder::from(Vocabulary::english());
    builder.insert("webb", WordFacts { syllables: 4, ..WordFacts::default() }).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, builder.build(&Card::default()).file().as_bytes()).unwrap();
    let path = file.path().to_str().unwrap();

    let arguments = ["analyze", "--json", "--model", path, "--abbreviation", "Cllr."];
    let row = &run(&arguments, "Ask Cllr. Webb.").rows()[0];
    assert_eq!(row["sentences"].as_array().unwrap().len(), 1);
    assert_eq!(row["words"][2]["syllables"], 4);

    fs::write(&file, TEXT).unwrap();
    assert!(run(&arguments, "").errors.contains("not an edu-text model"));
}
