//! Runs the example on its own pages.

use std::process::Command;

/// The pages found for "volcano", in order.
fn found(options: &[&str]) -> Vec<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_edu-text-tantivy"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["pages", "volcano"])
        .args(options)
        .output()
        .expect("the example starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().filter_map(|line| Some(line.split_once(".txt  grade")?.0.into())).collect()
}

#[test]
fn with_no_history_the_order_is_the_engines() {
    assert_eq!(found(&[]), ["volcano-hard", "volcano-easy", "cake"]);
}

#[test]
fn the_level_filters_pages() {
    assert_eq!(found(&["--max-grade", "5"]), ["volcano-easy", "cake"]);
    assert_eq!(found(&["--min-grade", "9"]), ["volcano-hard"]);
}

#[test]
fn a_young_readers_history_lifts_the_easy_page_but_not_the_one_off_the_topic() {
    assert_eq!(found(&["--history", "clicks.jsonl"]), ["volcano-easy", "volcano-hard", "cake"]);
}
