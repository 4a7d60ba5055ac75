//! Each format's own marks stay text. `.ci/outside-tests` gives the same to independent readers.

use std::io::{Cursor, Read};

use edu_formats::{Audience, ExportError, ExportFormat, export, one_gap_each};
use edu_text_core::{Exercise, Gap, GapQuestion, Hint, QuestionKind};

/// An exercise on a text in which each gap stands between ⟦ and ⟧.
fn exercise(marked: &str, each: impl Fn(Gap) -> Gap) -> Exercise {
    let (mut text, mut gaps) = (String::new(), Vec::new());
    for (piece, is_gap) in marked.split(['⟦', '⟧']).zip([false, true].into_iter().cycle()) {
        gaps.extend(is_gap.then(|| each(Gap::new(text.len()..text.len() + piece.len()))));
        text += piece;
    }
    Exercise::new(text, gaps).expect("sound gaps")
}

fn halved(gap: Gap) -> Gap {
    gap.with_hint(Hint { letters: 3, shows_length: true, clue: None })
}

fn written(exercise: &Exercise, format: ExportFormat) -> String {
    let bytes = export(std::slice::from_ref(exercise), format, Audience::Teacher);
    unpacked(bytes.expect("the format carries it"))
}

fn unpacked(bytes: Vec<u8>) -> String {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&bytes)) else {
        return String::from_utf8(bytes).expect("UTF-8");
    };
    let mut text = String::new();
    (0..zip.len()).for_each(|at| drop(zip.by_index(at).expect("a part").read_to_string(&mut text)));
    text
}

/// Without the spans that keep Moodle's filters off prose, and a hint beside its box.
fn without_spans(text: &str) -> String {
    let mut text = text.to_owned();
    for tag in [r#"<span class="nolink">"#, r#"<span style="white-space:nowrap">"#, "</span>"] {
        let in_gift = tag.replace('=', r"\=").replace(':', r"\:");
        text = text.replace(&edu_formats::html::escape(tag), "").replace(&in_gift, "");
        text = text.replace(&tag.replace('"', "\\\""), "");
    }
    text.replace('\u{a0}', " ")
}

#[track_caller]
fn assert_holds(exercise: &Exercise, format: ExportFormat, expected: &str) {
    let written = without_spans(&written(exercise, format));
    assert!(written.contains(expected), "{written}");
}

#[test]
fn a_ctest_gap_is_its_hint_and_a_box_for_the_rest_or_the_whole_word() {
    let test = exercise("The ⟦colour⟧ fades.", |gap| halved(gap).accepting(["Color"]));
    assert_holds(
        &test,
        ExportFormat::Moodle,
        "The col{1:SHORTANSWER:=our~=or~=colour~=Color} (3) fades.",
    );
    assert_holds(&test, ExportFormat::Gift, "The col{=our =or =colour =Color} (3) fades.");
    assert_holds(&test, ExportFormat::H5p, "The col*our/or/colour/Color* (3) fades.");
    assert_holds(&test, ExportFormat::Anki, "The col{{c1::our}} (3) fades.");
    assert_holds(
        &test,
        ExportFormat::Qti,
        r#"col<textEntryInteraction responseIdentifier="GAP1" expectedLength="6"/>"#,
    );
    assert_holds(&test, ExportFormat::Qti, r#"<mapEntry mapKey="colour" mappedValue="1""#);
    assert_holds(&test, ExportFormat::Canvas, "The col[gap1] (3) fades.");
    assert_holds(&test, ExportFormat::Canvas, r#"<mattext texttype="text/plain">colour<"#);
    assert_holds(&test, ExportFormat::Docx, ">col__ __ __<");

    let gift = written(&test, ExportFormat::Gift);
    assert!(gift.contains(r#"nowrap"><span class\="nolink">col</span>{=our"#), "{gift}");
    assert!(written(&test, ExportFormat::H5p).contains("nowrap\\\">col*our"));
}

#[test]
fn marks_are_escaped_in_each_layer() {
    let typed = exercise("{#1} <b> * ⟦a}#&*:/'⟧ ]]>", |gap| gap);
    assert_holds(
        &typed,
        ExportFormat::Moodle,
        r"&amp;#123;#1} &amp;lt;b&amp;gt; * {1:SHORTANSWER:=a\}\#&amp;amp;\*:/'~=a\}\#&amp;amp;\*:/’} ]]&amp;gt;",
    );
    assert_holds(
        &typed,
        ExportFormat::Gift,
        r"\{\#1\} &lt;b&gt; * {=a\}\#&\\*\:/' =a\}\#&\\*\:/’} ]]&gt;",
    );
    assert_holds(&typed, ExportFormat::H5p, "&lt;b&gt; &#42; *a}#&amp;&#42;&#58;&#47;'/");
    assert_holds(&typed, ExportFormat::Anki, "{{c1::a&#125;#&amp;*&#58;/'}}");
    assert_holds(&typed, ExportFormat::Html, "{#1} &lt;b&gt; * ");

    let chosen = exercise("Half is ⟦50⟧", |gap| gap.with_options(["=5", "50"]));
    assert_holds(&chosen, ExportFormat::Moodle, "{1:MULTICHOICE:%0%=5~=50}");
    assert_holds(&chosen, ExportFormat::Gift, r"Half is {~\=5 =50}</p>");

    let ampersand = exercise("⟦R&⟧ (y) _____", |gap| gap);
    assert_holds(&ampersand, ExportFormat::Moodle, "{1:SHORTANSWER:=R&amp;#38;}");
    assert!(written(&ampersand, ExportFormat::Moodle).contains("nolink&quot;&gt; (y)"));
    assert!(!written(&ampersand, ExportFormat::Gift).contains("_____"));
    let less = exercise("⟦a<b⟧", |gap| gap.with_options(["a<b", "c"]));
    assert_holds(&less, ExportFormat::Moodle, "=a&amp;amp;lt;b~c}");
}

#[test]
fn a_refusal_names_the_gap_and_the_formats_that_can() {
    let refusal = |exercise: Exercise, format| {
        export(&[exercise], format, Audience::Teacher).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(exercise("⟦a⟧ ⟦b~c⟧", |gap| gap), ExportFormat::Moodle),
        "moodle cannot carry this: gap 2 has a ~ or a backslash that Moodle would misread. These can: text, json, html, qti, h5p, anki, canvas, docx"
    );
    assert!(refusal(exercise("⟦a->b⟧.", |gap| gap), ExportFormat::Gift).contains("gap 1"));
    assert!(
        refusal(exercise("⟦a\u{1}b⟧.", |gap| gap), ExportFormat::Qti).contains("control character")
    );
    assert_eq!(export(&[], ExportFormat::Text, Audience::Teacher), Err(ExportError::Empty));
}

#[test]
fn split_gaps_fit_gift() {
    let gaps =
        one_gap_each(&exercise("Owls ⟦hunt⟧ at ⟦night⟧.\n\nMice ⟦hide⟧.", |gap| gap)).unwrap();
    let gift =
        String::from_utf8(export(&gaps, ExportFormat::Gift, Audience::Teacher).unwrap()).unwrap();
    assert!(without_spans(&gift).contains("<p>Owls … at {=night}.</p>\n\n::Gap 3::"), "{gift}");
}

#[test]
fn splitting_keeps_a_ctests_hints_and_a_bundle_whole() {
    let test = one_gap_each(&exercise("The ⟦colour⟧ soon ⟦fades⟧.", halved)).unwrap();
    assert_eq!(test[1].text(), "The col_\u{a0}_\u{a0}_ soon fades.");
    let bundle = one_gap_each(&exercise("⟦Take⟧ care.\nWe ⟦take⟧ a bus.\n", |gap| gap)).unwrap();
    assert_eq!(bundle.len(), 1);
    assert_holds(&bundle[0], ExportFormat::Gift, "<p>____ care.</p><p>We {=take} a bus.</p>");
}

#[test]
fn questions_are_each_systems_own_and_open_ones_are_left_to_the_teacher() {
    let marked = "Read this.\n\nWhen do owls hunt? ⟦at night⟧.\nWhy? ⟦to eat⟧\n\nMice ⟦hide⟧.";
    let quiz = exercise(marked, |gap| {
        let question = GapQuestion::new(QuestionKind::What, "Owls feed after dark.");
        match gap.range.len() {
            8 => gap.with_options(["by day", "at night"]).with_question(question),
            6 => gap.with_question(question),
            _ => gap,
        }
    });
    let expected: [(_, &[_]); 7] = [
        (
            ExportFormat::Moodle,
            &["\"multichoice\"", "\"essay\"", "<graderinfo", "{1:SHORTANSWER:=hide}"],
        ),
        (
            ExportFormat::Gift,
            &[
                "<p>Read this.</p><p>When do owls hunt?</p>{~by day =at night####",
                "<p>Why?</p>{####",
            ],
        ),
        (ExportFormat::Qti, &["<choiceInteraction", "<extendedTextInteraction", "<textEntry"]),
        (ExportFormat::Canvas, &["multiple_choice_question", "essay_question", "Mice [gap1]."]),
        (
            ExportFormat::H5p,
            &[
                "H5P.MultiChoice 1.16",
                "H5P.Essay 1.5",
                r#""keyword":"eat""#,
                r#""ignoreScoring":false"#,
                "H5P.Blanks 1.14",
            ],
        ),
        (ExportFormat::Anki, &["<p>Why? {{c1::to eat}}</p>\"\t"]),
        (ExportFormat::Docx, &["b) at night", "AnswerLines", "Owls feed after dark."]),
    ];
    for (format, pieces) in expected {
        pieces.iter().for_each(|piece| assert_holds(&quiz, format, piece));
    }
    assert_eq!(one_gap_each(&quiz).unwrap()[1].text(), "Why? to eat");
}

#[test]
fn canvas_has_a_point_for_each_gap_and_one_kind_in_an_item() {
    let mixed =
        exercise("Owls ⟦lay⟧ ⟦eggs⟧ in ⟦nests⟧ [sic].", |gap| match gap.range.len() {
            3 => gap.with_options(["lie", "lay"]),
            _ => gap,
        });
    for piece in [
        "Owls [gap1] … in … (sic).",
        "Owls … [gap1] in [gap2] (sic).",
        "points_possible</fieldlabel><fieldentry>2<",
        r#"<varequal respident="response_gap1">2<"#,
    ] {
        assert_holds(&mixed, ExportFormat::Canvas, piece);
    }
}

#[test]
fn h5p_asks_each_choice_in_its_context_under_a_title_that_fits() {
    let choices = exercise("It is dusk. Owls ⟦lay⟧ eggs. Hens ⟦lay⟧ too. The end.", |gap| {
        gap.with_options(["lie", "lay"])
    });
    let choices = choices.with_title("é".repeat(200));
    let stem = "<p>It is dusk. Owls <strong>__________</strong> eggs. Hens … too.</p>";
    assert_holds(&choices, ExportFormat::H5p, stem);
    assert_holds(&choices, ExportFormat::H5p, &format!("\"title\":\"{}\"", "é".repeat(127)));
}

#[test]
fn gaps_with_one_answer_share_an_anki_card() {
    let bundle = exercise("⟦Take⟧ care. We ⟦take⟧ the ⟦bus⟧.", |gap| gap);
    assert_holds(
        &bundle,
        ExportFormat::Anki,
        "{{c1::Take}} care. We {{c1::take}} the {{c2::bus}}.",
    );
}

#[test]
fn a_student_copy_holds_no_answer() {
    let test = [exercise("The ⟦harbour⟧ wakes.", |gap| halved(gap).accepting(["harbxr"]))];
    for format in ExportFormat::ALL {
        match export(&test, format, Audience::Student) {
            Ok(bytes) => {
                let text = unpacked(bytes);
                assert!(text.contains("wakes") && !text.contains("bour") && !text.contains("bxr"));
            }
            Err(error) => {
                assert!(error.to_string().ends_with("These can: text, json, html, docx"), "{error}")
            }
        }
    }
}
