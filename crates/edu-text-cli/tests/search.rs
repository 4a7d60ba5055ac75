//! `rank`, `reading-list`, `profile` and `merge-profiles`.

mod run;

use std::fs;

use run::run;
use serde_json::{Value, json};
use tempfile::TempDir;

const EASY: &str = "Magma is hot rock. It is deep in the ground. Magma can come up and run out.";
const HARD: &str = "The viscosity of magma determines whether decompression culminates in explosive \
    fragmentation or in comparatively gentle effusion.";
const RESULTS: &str = "URL;Score;Grade\nhard;10,0;13\neasy;9,9;4\nstray;5,0;4\n";

/// Writes a file, and gives its path.
fn file(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    fs::write(&path, text).expect("a writable folder");
    path.display().to_string()
}

fn ids(ranking: &Value) -> Vec<&str> {
    ranking["results"].as_array().into_iter().flatten().filter_map(|r| r["id"].as_str()).collect()
}

#[test]
fn rank_orders_a_table_for_a_grade_or_a_history() {
    let folder = TempDir::new().unwrap();
    let log = "user,time,grade\nb,2026-03-14 09:00:00,12\nb,2026-03-14 09:00:04,4\n\
        a,2026-03-14 09:01:00,13\nb,2026-03-14T10:02:00+01:00,3.5\n";
    let log = file(&folder, "clicks.csv", log);
    let rank = |options: &[&str]| run(&[&["rank", "--json"], options].concat(), RESULTS);

    assert_eq!(ids(&rank(&[]).rows()[0]), ["hard", "easy", "stray"]);
    assert_eq!(ids(&rank(&["--grade", "Grade 4"]).rows()[0]), ["easy", "hard", "stray"]);
    let ranking = &rank(&["--history", &log, "--user", "b"]).rows()[0];
    assert_eq!((ids(ranking)[0], &ranking["user"]["satisfied_clicks"]), ("easy", &json!(2)));
    assert!(rank(&["--history", &log]).errors.contains("--user"));
    assert!(
        run(&["rank", "--grade", "4"], RESULTS)
            .out
            .contains("1    2       9.90    4.0  1.00  easy")
    );
}

#[test]
fn rank_names_what_is_wrong_with_a_table() {
    let folder = TempDir::new().unwrap();
    for (results, clicks, cause) in [
        ("score,difficulty\n1,4", "time,grade\n0,4", "`grade` or a `text`"),
        ("score,grade\n-7.2,4", "time,grade\n0,4", "0 or more"),
        ("score,grade\n1,850", "time,grade\n0,4", "line 2"),
        (RESULTS, "time,grade\n01/02/2026 09:00,4", "2026-03-14 09:30:05"),
        (RESULTS, "time,grade\n46023.375,4", "spreadsheet"),
        (RESULTS, "time,grade\n1773478805000,4", "milliseconds"),
    ] {
        let outcome = run(&["rank", "--history", &file(&folder, "clicks.csv", clicks)], results);
        assert!(outcome.status == Some(1) && outcome.errors.contains(cause), "{}", outcome.errors);
    }
}

#[test]
fn rank_takes_whole_searches_as_rows_and_replaces_a_misleading_snippet() {
    let search = json!({
        "id": 7,
        "query": "magma",
        "history": [{"time": 0, "text": EASY}, {"time": "1970-01-01 00:02:00", "grade": 3}],
        "results": [
            {"id": "hard", "relevance": 9, "text": HARD, "snippet": "See how hot rock comes up!"},
            {"id": "easy", "relevance": 8, "text": EASY, "on_topic": true},
        ],
    });
    let rows = run(&["rank", "--jsonl", "--features"], format!("{search}\n{{}}")).rows();
    assert_eq!((&rows[0]["id"], ids(&rows[0])), (&json!(7), vec!["easy", "hard"]));
    let hard = &rows[0]["results"][1];
    assert_eq!((&hard["snippet_misleads"], &hard["snippet"]), (&json!(true), &json!(HARD)));
    assert_eq!(hard["features"]["query_words"], 1.0);
    assert!(rows[1]["error"].as_str().unwrap().contains("results"));
}

#[test]
fn a_reading_list_follows_what_the_learner_has_read_and_answered() {
    let (library, own) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let easy = file(&library, "easy.txt", EASY);
    file(&library, "rows.jsonl", &json!({"id": "hard", "text": HARD}).to_string());
    file(&library, "other.csv", "id,text\ncats,Cats purr.");
    let list = |options: &[&str]| {
        let folder = library.path().to_str().unwrap();
        let command = ["reading-list", folder, "--words", "magma", "--grade", "3", "--json"];
        run(&[&command, options].concat(), "").rows().remove(0)
    };
    assert_eq!(list(&[])["names"], json!([easy, "hard"]));
    assert_eq!(list(&["--read", &easy])["names"], json!(["hard"]));
    let quiz = file(&own, "quiz.csv", "Word,Correct\nmagma,yes\nmagma,TRUE\nMagma,1.0");
    let done = list(&["--quiz", &quiz]);
    assert_eq!((&done["names"], &done["complete"]), (&json!([]), &json!(true)));

    let from_example = run(&["reading-list", &easy, "--example", &easy, "--grade", "3"], "");
    assert!(
        from_example.out.starts_with("Read 1 text") && from_example.out.contains("magma (short)")
    );
}

#[test]
fn profiles_merge_to_the_same_bytes_in_shards() {
    let page =
        |site: &str, text| json!({"site": site, "text": text, "topics": {site: 1, "rocks": 2}});
    let pages = [page("a", EASY), page("b", HARD), page("a", HARD), page("a", "Es ist sehr heiß.")];
    let label = |pages: &[Value]| {
        run(&["profile", "--jsonl"], pages.iter().map(|p| format!("{p}\n")).collect::<String>()).out
    };
    let merge = |rows: String| run(&["merge-profiles"], rows);
    let whole = merge(label(&pages));
    assert_eq!(
        merge(merge(label(&pages[2..])).out + &merge(label(&pages[..2])).out).out,
        whole.out
    );
    let site = &whole.rows()[0];
    assert_eq!((&site["site"], &site["pages"]), (&json!("a"), &json!(2)));

    let with_failure = merge(label(&[&pages[..], &[json!({"site": "a"})]].concat()));
    assert_eq!((with_failure.status, &with_failure.out), (Some(1), &whole.out));
    assert!(merge(pages[0].to_string()).errors.contains("line 1: the row has no `profile`"));
}

#[test]
fn many_batches_from_several_files_keep_their_order() {
    let folder = TempDir::new().unwrap();
    let rows = |ids: std::ops::Range<usize>| -> String {
        ids.map(|id| format!("{}\n", json!({"id": id, "text": EASY, "unread": " ".repeat(9000)})))
            .collect()
    };
    let [a, b] =
        [("a", 0..400), ("b", 400..500)].map(|(name, ids)| file(&folder, name, &rows(ids)));
    let outcome = run(&["profile", "--jsonl", "--threads", "2", &a, "missing.jsonl", &b], "");
    assert!(outcome.status == Some(1) && outcome.errors.contains("missing.jsonl"));
    assert!(outcome.rows().iter().map(|row| row["id"].as_u64().unwrap()).eq(0..500));
}
