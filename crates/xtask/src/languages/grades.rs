//! Trains each language's grade model.

use anyhow::Result;
use edu_readability::LabelledText;
use edu_readability::languages::{TransferTrainer, Translation};
use edu_text_core::Language;
use edu_text_core::model::{ModelFile, Source};
use edu_text_languages::LanguagePack;
use serde::Deserialize;

use super::sets::{self, Kind, SETS, Story};
use super::write_model;
use crate::data::{Data, card};

const PASSAGES: &str = include_str!("passages.tsv");
const OURS: (&str, &str) = (
    "Model-labelled English passages, and model-written passages in seven languages",
    "CC BY-SA 4.0, CC BY-SA 3.0, CC BY, CC0 and public domain",
);

pub fn train(data: &Data) -> Result<()> {
    let (mut trainer, mut sources) = (TransferTrainer::new(&english(data)?)?, vec![OURS]);
    for (name, kind, source) in SETS {
        let (Some(source), language) = (source, LanguagePack::named(name)?) else { continue };
        match kind {
            Kind::Ranked => trainer.add_ranked_texts(language, &sets::texts(data, name, "train")?),
            _ => trainer.add_pairs(language, &sets::pairs(data, name, kind, "train")?),
        }?;
        sources.push(source);
    }
    sources.dedup();

    let mut stories: Vec<Story> = data.rows("languages/storybooks.train")?;
    stories.retain(|story| story.purpose == "ship");
    for language in LanguagePack::all() {
        let mut card =
            card(&format!("{} school grade", language.name()), "language-grades", &sources);
        let mut translations = passages(language.code());
        for (original, story) in sets::translated(&stories, language.code()) {
            translations
                .push(Translation { english: original.text.clone(), text: story.text.clone() });
            let Story { title, author, translator, licence, .. } = story;
            let translator = translator.as_deref().unwrap_or("Global Storybooks");
            let credit =
                format!("“{title}”, African Storybook, by {author}, translated by {translator}");
            card.sources.push(Source { credit, licence: licence.clone() });
        }
        let model = trainer.train(language, &translations, &card)?;
        println!("{}: {:.2?}", language.name(), model.file().card()?.scores);
        let ([_, format], sections) =
            (language.rules().formats(), [("model", model.file().as_bytes())]);
        write_model(
            language,
            "grade",
            &ModelFile::write(format, &model.file().card()?, &sections),
        )?;
    }
    Ok(())
}

fn english(data: &Data) -> Result<Vec<LabelledText>> {
    #[derive(Deserialize)]
    struct Row {
        text: String,
        grade: f64,
    }
    let rows = [data.rows::<Row>("judged/passages.train")?, data.rows("judged/written.train")?];
    Ok(rows.into_iter().flatten().map(|row| LabelledText::new(row.text, row.grade)).collect())
}

/// The storybooks are all easy, so our own passages reach the rest of the scale.
fn passages(code: &str) -> Vec<Translation> {
    let rows = PASSAGES.lines().map(|line| Vec::from_iter(line.split('\t')));
    let texts = |code: &str| Vec::from_iter(rows.clone().filter(|row| row.get(1) == Some(&code)));
    let pairs = texts("en").into_iter().zip(texts(code));
    pairs
        .map(|(english, own)| Translation { english: english[2].into(), text: own[2].into() })
        .collect()
}
