//! A QTI 2.1 content package.

use edu_text_core::Exercise;

use super::parts::{Blank, instructions, title, write_paragraphs};
use super::{Refusal, each, package};
use crate::html::escape;

const PROLOGUE: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>";

pub(super) fn write(exercises: &[Exercise]) -> Result<Vec<u8>, Refusal> {
    let resource = |number| {
        format!(
            r#"    <resource identifier="item{number}" type="imsqti_item_xmlv2p1" href="item{number}.xml"><file href="item{number}.xml"/></resource>
"#
        )
    };
    let resources: String = (1..=exercises.len()).map(resource).collect();
    let manifest = format!(
        r#"{PROLOGUE}
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="exercises">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
{resources}  </resources>
</manifest>
"#
    );
    let mut files = each(exercises, |exercise, number| {
        Ok((format!("item{number}.xml"), item(exercise, number)?))
    })?;
    files.insert(0, ("imsmanifest.xml".into(), manifest));
    package::zip(&files)
}

fn item(exercise: &Exercise, number: usize) -> Result<String, Refusal> {
    let (mut declarations, mut scores) = (String::new(), String::new());
    let paragraphs = write_paragraphs(exercise, escape, |blank| {
        declarations += &declaration(blank);
        scores += &format!("<mapResponse identifier=\"GAP{}\"/>", blank.number);
        Ok(interaction(blank))
    })?;
    Ok(format!(
        r#"{PROLOGUE}
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="item{number}" title="{}" adaptive="false" timeDependent="false">
{declarations}  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{}"/>
  <itemBody>
    <p>{}</p>
    <p>{}</p>
  </itemBody>
  <responseProcessing>
    <setOutcomeValue identifier="SCORE"><sum>{scores}</sum></setOutcomeValue>
  </responseProcessing>
</assessmentItem>
"#,
        escape(&title(exercise, number)),
        exercise.gaps().len(),
        escape(&instructions(exercise)),
        paragraphs.join("</p>\n    <p>"),
    ))
}

/// Each option, with the identifier of its choice.
fn choices<'b>(blank: &'b Blank<'_>) -> impl Iterator<Item = (String, &'b (String, bool))> {
    ('A'..).map(|letter| format!("GAP{}{letter}", blank.number)).zip(&blank.options)
}

fn declaration(blank: &Blank<'_>) -> String {
    let (base_type, right): (_, Vec<_>) = match blank.options[..] {
        [] => ("string", blank.answers.iter().map(|answer| escape(answer)).collect()),
        _ => (
            "identifier",
            choices(blank).filter(|(_, (_, is_right))| *is_right).map(|(id, _)| id).collect(),
        ),
    };
    let entry = |key: &String| {
        format!(r#"<mapEntry mapKey="{key}" mappedValue="1" caseSensitive="false"/>"#)
    };
    format!(
        r#"  <responseDeclaration identifier="GAP{}" cardinality="single" baseType="{base_type}">
    <correctResponse><value>{}</value></correctResponse>
    <mapping defaultValue="0" upperBound="1">{}</mapping>
  </responseDeclaration>
"#,
        blank.number,
        right.first().map_or("", String::as_str),
        right.iter().map(entry).collect::<String>(),
    )
}

fn interaction(blank: &Blank<'_>) -> String {
    let number = blank.number;
    if blank.options.is_empty() {
        let length = blank.length.unwrap_or(15);
        return format!(
            r#"<textEntryInteraction responseIdentifier="GAP{number}" expectedLength="{length}"/>"#
        );
    }
    let choices = choices(blank).map(|(id, (text, _))| {
        format!(r#"<inlineChoice identifier="{id}">{}</inlineChoice>"#, escape(text))
    });
    format!(
        r#"<inlineChoiceInteraction responseIdentifier="GAP{number}" shuffle="false">{}</inlineChoiceInteraction>"#,
        choices.collect::<String>()
    )
}
