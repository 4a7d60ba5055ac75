//! The C-test commands.

mod run;

use std::fs;

use run::run;
use serde_json::{Value, json};

const HARBOUR: &str = include_str!("../../edu-ctest/tests/ctest/harbour.txt");
const ALMANAC: &str = include_str!("../../edu-ctest/tests/ctest/almanac.txt");

#[test]
fn a_row_that_was_made_is_predicted_alike() {
    let row = json!({"id": 1, "text": HARBOUR}).to_string();
    for strategy in ["joint", "sel", "size"] {
        let made =
            &run(&["ctest", "--jsonl", "--difficulty", "0.35", "--strategy", strategy], &row)
                .rows()[0];
        let given = json!({"text": HARBOUR, "gaps": made["gaps"]}).to_string();
        let predicted = &run(&["ctest", "predict", "--jsonl"], given).rows()[0];
        let [made, predicted] = [made, predicted].map(|row| row["difficulty"].as_f64().unwrap());
        assert!((made - predicted).abs() < 1e-6 && (made - 0.35).abs() < 0.1);
    }
}

#[test]
fn a_person_is_told_when_the_target_is_out_of_reach() {
    let told = run(&["ctest", "--difficulty", "0.95", "--explain"], HARBOUR).out;
    assert!(told.contains("was not reached") && told.contains("extrapolation"), "{told}");
    let sheet = run(&["ctest", "--print", "worksheet"], HARBOUR);
    assert!(
        sheet.out.contains("(1) bo_ _ _") && !sheet.out.contains("error rate"),
        "{}",
        sheet.out
    );
    assert!(run(&["ctest", "--difficulty", "30"], HARBOUR).errors.contains("from 0 to 1"));
}

#[test]
fn gaps_may_be_written_in_brackets() {
    let outcome = run(&["ctest", "predict", "--json"], "The café [p 2] ope[ned] ea[rly] [1].");
    let test = &outcome.rows()[0];
    assert_eq!(test["exercise"]["text"], "The café [p 2] opened early [1].");
    assert_eq!((&test["gaps"][0]["start"], &test["gaps"][1]["hint"]), (&json!(16), &json!(2)));
    assert!(
        run(&["ctest", "predict"], "The thu[nder. It ra[ined].")
            .errors
            .contains("\"thu[nder\" must close")
    );
}

#[test]
fn a_class_is_marked_over_a_battery() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let battery =
        run(&["ctest", "book", "--json", "--gaps", "10", "--difficulty", "0.2,0.4"], ALMANAC);
    let table = |test: &Value| {
        let word = |gap: &Value| {
            &ALMANAC[gap["start"].as_u64().unwrap() as usize..gap["end"].as_u64().unwrap() as usize]
        };
        let words: Vec<_> = test["gaps"].as_array().unwrap().iter().map(word).collect();
        format!(
            "Student;1;2;3;4;5;6;7;8;9;10\nA;{}\nB;{};;;;;;\n",
            words.join(";"),
            words[..4].join(";")
        )
    };
    let tests = &battery.rows()[0]["tests"];
    let [saved, first, second] = [
        file("b.json", &battery.out),
        file("1.csv", &table(&tests[0])),
        file("2.csv", &table(&tests[1])),
    ];

    let class = &run(&["ctest", "mark", "--json", &saved, &first, &second], "").rows()[0];
    let ability =
        |student: usize| class["students"][student]["ability"]["estimate"].as_f64().unwrap();
    assert!(ability(0) > 1.0 && ability(1) < -0.5, "{class}");
    assert_eq!(
        (&class["students"][1]["reports"][1]["correct"], &class["alpha"]),
        (&json!(4), &json!(1.0))
    );
    assert!(
        run(&["ctest", "mark", &saved, &first], "")
            .errors
            .contains("a table of answers for each test")
    );
}

#[test]
fn a_trained_model_predicts_its_own_language() {
    let text = "Der Tag ist schön. Die Kinder laufen durch den großen Garten und suchen bunte Blumen. Sie sind froh.";
    let folder = tempfile::tempdir().unwrap();
    let [corpus, model] = ["corpus.txt", "de.model"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&corpus, text).unwrap();
    let row = |hint: usize| {
        let gap = |word: &str| {
            let start = text.find(word).unwrap();
            json!({"start": start, "end": start + word.len(), "hint": hint, "error_rate": 0.9 - 0.15 * hint as f64})
        };
        format!(
            "{}\n",
            json!({"text": text, "gaps": (["Kinder", "Garten", "suchen", "Blumen"].map(gap))})
        )
    };
    let rows: String = (1..6).cycle().take(15).map(row).collect();
    let trained =
        run(&["train", "ctest", "--language", "de", "--corpus", &corpus, "-o", &model], rows);
    assert_eq!(trained.status, Some(0), "{}", trained.errors);

    let aim = ["ctest", "--json", "--gaps", "4", "--difficulty", "0.6"];
    assert!(run(&aim, text).errors.contains("cannot predict difficulty in German"));
    let test = &run(&[&aim[..], &["--model", &model]].concat(), text).rows()[0];
    assert!((test["difficulty"].as_f64().unwrap() - 0.6).abs() < 0.05, "{test}");
}
