//! The JSON Lines interface.

mod run;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use run::run;
use serde_json::json;

#[test]
fn rows_keep_their_ids_and_bad_ones_do_not_stop_the_rest() {
    let input = [
        r#"{"id": 12345678901234567890123, "text": "Cats purr.", "level": 1}"#,
        "",
        r#"{"id": "b", "text": 5}"#,
        r#"["x", "Cats purr."]"#,
        r#"{"id": [1], "text": "Die Katze ist nicht hier."}"#,
        r#"{"id": "cut", "text": "Cats"#,
    ];
    let outcome = run(&["readability", "--jsonl"], input.join("\r\n"));
    let rows = outcome.rows();
    assert_eq!((outcome.status, rows.len(), &*outcome.errors), (Some(1), 5, ""));
    assert!(outcome.out.starts_with(r#"{"id":12345678901234567890123,"grade":"#));
    assert_eq!((&rows[1]["id"], &rows[1]["line"]), (&json!("b"), &json!(3)));
    assert!(rows[2]["error"].as_str().unwrap().contains("JSON object"));
    assert_eq!((&rows[3]["grade"], &rows[3]["reason"]), (&json!(null), &json!("other_language")));
    assert_eq!(rows[3]["counts"]["words"], 5);
    assert_eq!(rows[4]["line"], 6);
}

#[test]
fn only_gives_one_formula_and_the_same_score() {
    let input = r#"{"text": "Glaciers carve valleys."}"#;
    let all = &run(&["readability", "--jsonl"], input).rows()[0];
    let one = &run(&["readability", "--jsonl", "--only", "flesch_kincaid"], input).rows()[0];
    assert_eq!(one["formulas"], json!({"flesch_kincaid": all["formulas"]["flesch_kincaid"]}));
    assert!(run(&["readability", "--only", "fleisch"], "").errors.contains("flesch_kincaid"));
}

#[test]
fn the_thread_count_never_changes_the_output() {
    let row =
        |id: usize| format!("{}\n", json!({"id": id, "text": "We saw an otter. ".repeat(id % 40)}));
    let input: String = (0..1500).map(row).collect();
    let [one, three] = ["1", "3"].map(|n| run(&["readability", "--jsonl", "--threads", n], &input));
    assert_eq!((one.status, &one.out), (Some(0), &three.out));
    assert!(one.rows().iter().map(|row| row["id"].as_u64().unwrap()).eq(0..1500));
}

#[test]
fn each_row_is_answered_at_once_and_a_closed_pipe_ends_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_edu-text"))
        .args(["readability", "--jsonl"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answer = String::new();
    stdin.write_all(b"{\"id\": 7, \"text\": \"Cats purr.\"}\n").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.starts_with(r#"{"id":7,"#));

    stdin.write_all(b"{\"text\": \"Dogs bark.\"}\n").unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn no_task_depends_on_the_number_of_threads() {
    let paragraphs = include_str!("../../edu-text/tests/volcanoes.txt").split("\n\n");
    let rows: String =
        paragraphs.map(|text| format!("{}\n", serde_json::json!({"text": text}))).collect();
    for command in ["cloze --seed 7", "ctest --difficulty 0.3", "titles", "compress", "profile"] {
        let [one, three] = ["1", "3"].map(|threads| {
            let arguments: Vec<_> =
                command.split(' ').chain(["--jsonl", "--threads", threads]).collect();
            run(&arguments, &rows).out
        });
        assert!(one == three && one.lines().count() == 7, "{command}");
    }
}
