//! Each format's own marks stay text. `.ci/export-tests` gives the same to independent readers.

use std::io::{Cursor, Read};

use edu_formats::{Audience, ExportError, ExportFormat, export, one_gap_each};
use edu_text_core::{Exercise, Gap, Hint};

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
    let bytes = export(std::slice::from_ref(exercise), format, Audience::Teacher)
        .expect("the format carries it");
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&bytes)) else {
        return String::from_utf8(bytes).expect("UTF-8");
    };
    let mut text = String::new();
    (0..zip.len()).for_each(|at| drop(zip.by_index(at).expect("a part").read_to_string(&mut text)));
    text
}

#[track_caller]
fn assert_holds(exercise: &Exercise, format: ExportFormat, expected: &str) {
    let written = written(exercise, format);
    assert!(written.contains(expected), "{written}");
}

#[test]
fn a_ctest_gap_is_its_hint_and_a_box_for_the_rest() {
    let test = exercise("The ⟦colour⟧ fades.", |gap| halved(gap).accepting(["Color"]));
    assert_holds(&test, ExportFormat::Moodle, "The col{1:SHORTANSWER:=our~=or} (3) fades.");
    assert_holds(&test, ExportFormat::Gift, "The col{=our =or} (3) fades.");
    assert_holds(&test, ExportFormat::H5p, "The col*our/or* (3) fades.");
    assert_holds(&test, ExportFormat::Anki, "The col{{c1::our}} (3) fades.");
    assert_holds(
        &test,
        ExportFormat::Qti,
        r#"The col<textEntryInteraction responseIdentifier="GAP1" expectedLength="3"/>"#,
    );
    assert_holds(&test, ExportFormat::Qti, r#"<responseDeclaration identifier="GAP1""#);
}

#[test]
fn marks_are_escaped_in_each_layer() {
    let typed = exercise("{#1} <b> * ⟦a}#&*:/'⟧ ]]>", |gap| gap);
    assert_holds(
        &typed,
        ExportFormat::Moodle,
        r"&amp;#123;#1} &amp;lt;b&amp;gt; * {1:SHORTANSWER:=a\}\#&amp;amp;\*:/'~=a\}\#&amp;amp;\*:/’} ]]&amp;gt;",
    );
    assert_holds(&typed, ExportFormat::Gift, r"\{\#1\} <b> * {=a\}\#&\\*\:/' =a\}\#&\\*\:/’} ]]>");
    assert_holds(&typed, ExportFormat::H5p, "&lt;b&gt; &#42; *a}#&amp;&#42;&#58;&#47;'/");
    assert_holds(&typed, ExportFormat::Anki, "{{c1::a&#125;#&amp;*&#58;/'}}");
    assert_holds(&typed, ExportFormat::Html, "{#1} &lt;b&gt; * ");

    let chosen = exercise("Half is ⟦50⟧", |gap| gap.with_options(["=5", "50"]));
    assert_holds(&chosen, ExportFormat::Moodle, "{1:MULTICHOICE:%0%=5~=50}");
    assert_holds(&chosen, ExportFormat::Gift, r"Half is _____ {~\=5 =50}");
}

#[test]
fn a_refusal_names_the_gap_and_the_formats_that_can() {
    let refusal = |exercise: Exercise, format| {
        export(&[exercise], format, Audience::Teacher).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(exercise("⟦a⟧ ⟦b~c⟧", |gap| gap), ExportFormat::Moodle),
        "moodle cannot carry this: gap 2 has a ~ or a backslash that Moodle would misread. These can: text, json, html, qti, h5p, anki"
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
    assert!(gift.contains("\\nOwls … at {=night}.\n\n::Gap 3::"), "{gift}");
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
            Ok(bytes) => assert!(
                !["bour", "bxr"].iter().any(|it| String::from_utf8_lossy(&bytes).contains(it))
            ),
            Err(error) => {
                assert!(error.to_string().ends_with("These can: text, json, html"), "{error}")
            }
        }
    }
}
