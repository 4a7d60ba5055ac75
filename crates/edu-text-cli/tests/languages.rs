//! `--language`.

mod run;

use run::run;
use serde_json::json;

const GERMAN: &str = "Im Herbst fliegen viele Vögel in den Süden. Dort finden sie genug Nahrung.";
const POLISH: &str = "Wczoraj wieczorem poszliśmy z dziećmi na długi spacer wzdłuż rzeki.";

fn rows(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("{}\n", json!({"text": text}))).collect()
}

#[test]
fn a_refusal_names_the_language_and_how_to_ask_for_it() {
    let advice = "No English to grade: the text seems to be in German; give --language de.";
    assert!(run(&["readability"], GERMAN).out.contains(advice));
    assert!(run(&["profile"], GERMAN).out.contains(advice));
    assert!(run(&["rank"], format!("relevance,text\n1,{GERMAN}\n")).errors.contains(advice));
    let check = run(&["check"], GERMAN);
    assert!(check.status == Some(1) && check.errors.contains(advice));
    assert!(run(&["readability", "--language", "nl"], GERMAN).out.contains("No Dutch to grade"));
    assert_eq!(run(&["readability", "--language", "pl"], POLISH).status, Some(2));
}

#[test]
fn auto_detects_each_row_and_refuses_what_is_not_built_in() {
    let input = rows(&[GERMAN, "The birds fly south in the autumn.", POLISH, ""]);
    let found = run(&["readability", "--jsonl", "--language", "auto"], &input).rows();
    let languages = Vec::from_iter(found.iter().map(|row| row["language"].as_str()));
    assert_eq!(languages, [Some("de"), Some("en"), None, None]);
    assert!(found[0]["formulas"]["amstad"].is_f64() && found[0]["formulas"]["smog"].is_null());
    assert_eq!((&found[2]["detected"], &found[3]["reason"]), (&json!("Polish"), &json!("empty")));
    assert!(found.iter().all(|row| row["counts"]["words"].is_u64()));

    let pages = run(&["profile", "--jsonl", "--language", "auto"], &input).rows();
    assert_eq!((&pages[0]["grade"], &pages[2]["grade"]), (&found[0]["grade"], &json!(null)));
}

#[test]
fn only_gives_the_formulas_of_the_language() {
    let only = |name| run(&["readability", "--json", "--language", "de", "--only", name], GERMAN);
    let all = run(&["readability", "--json", "--language", "de"], GERMAN).rows().remove(0);
    assert_eq!(only("amstad").rows()[0]["formulas"], json!({"amstad": all["formulas"]["amstad"]}));
    assert!(only("smog").errors.contains("`smog` is no formula for German"));
}

#[test]
fn a_trained_model_brings_its_language_and_refuses_another() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("de.model").display().to_string();
    let table = format!("text,level\n{}", format!("Der Hund bellt.,1\n{GERMAN},3\n").repeat(6));
    assert_eq!(run(&["train", "readability", "--language", "de", "-o", &model], table).errors, "");

    let row = run(&["readability", "--json", "--model", &model], GERMAN).rows().remove(0);
    assert!(row["language"] == "de" && row["grade"].as_f64() > Some(2.0));
    let french = run(&["readability", "--language", "fr", "--model", &model], GERMAN);
    assert!(french.errors.contains("this model is for the language `de`, and not `fr`"));
}
