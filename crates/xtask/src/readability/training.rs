use anyhow::Result;
use edu_readability::{Calibration, Emphasis, GradeModel, GradeTrainer, LabelledText, TextPair};
use edu_text_core::{English, SyllableModel, Vocabulary};

use super::{GRADED_SETS, PairRow, evaluation, texts};
use crate::data::{Data, card, read_model, write_model};

/// About how many school grades one step of each other scale is worth.
const GRADES_PER_CEFR_LEVEL: f64 = 2.5;
const GRADES_PER_ARTICLE_VERSION: f64 = 2.0;
const GRADES_PER_SENTENCE_VERSION: f64 = 1.2;

const SOURCES: [(&str, &str); 5] = [
    ("Graded school readers, from Project Gutenberg's volunteers", "public domain in the US"),
    ("Siyavula and OpenStax textbooks", "CC BY 3.0"),
    ("African Storybook and Pratham Books", "CC BY or public domain"),
    ("OneStopEnglish, Vajjala and Lučić 2018", "CC BY-SA 4.0"),
    ("CEFR-SP (Wikipedia part), Arase, Uchida and Kajiwara 2022", "CC BY-SA 3.0"),
];

pub fn train(data: &Data) -> Result<()> {
    let english = English::new()
        .with_vocabulary(Vocabulary::from_bytes(read_model("edu-text-core", "vocabulary")?)?)
        .with_syllable_model(SyllableModel::from_bytes(read_model("edu-text-core", "syllables")?)?);
    let model = Corpora::read(data)?.grade_model(&english, |_| true)?;

    let mut card = model.file().card()?;
    for set in ["clear", "elg"] {
        let score = evaluation::correlation(&texts(data, set, "dev")?, &model, &english)?;
        card.scores.insert(format!("Spearman on {set}"), score);
    }
    write_model("edu-readability", "grade", &model.file().with_card(&card))
}

/// The training files that may ship.
pub struct Corpora {
    pub graded: [Vec<LabelledText>; 3],
    cefr: Vec<LabelledText>,
    articles: Vec<TextPair>,
    sentences: Vec<TextPair>,
}

impl Corpora {
    pub fn read(data: &Data) -> Result<Self> {
        let [readers, textbooks, storybooks] = GRADED_SETS.map(|set| texts(data, set, "train"));
        let versions = texts(data, "onestop", "train")?;
        let mut articles = Vec::new();
        for easier in &versions {
            for harder in
                versions.iter().filter(|v| v.group == easier.group && v.level > easier.level)
            {
                let gap = GRADES_PER_ARTICLE_VERSION * (harder.level - easier.level);
                articles.push(TextPair {
                    easier: easier.text.clone(),
                    harder: harder.text.clone(),
                    gap,
                });
            }
        }
        let sentence_pair = |PairRow { easier, harder, easier_level, harder_level }| TextPair {
            easier,
            harder,
            gap: GRADES_PER_SENTENCE_VERSION * (harder_level - easier_level),
        };
        Ok(Self {
            graded: [readers?, textbooks?, storybooks?],
            cefr: texts(data, "cefr-sp-wiki", "train")?,
            articles,
            sentences: data
                .rows("readability/onestop-pairs.train")?
                .into_iter()
                .map(sentence_pair)
                .collect(),
        })
    }

    /// Trains the default model, on the graded texts that `keep` accepts.
    pub fn grade_model(
        &self,
        english: &English,
        keep: impl Fn(&LabelledText) -> bool,
    ) -> Result<GradeModel> {
        let [readers, textbooks, storybooks] = self
            .graded
            .each_ref()
            .map(|set| set.iter().filter(|text| keep(text)).cloned().collect::<Vec<_>>());
        let in_grades =
            |text: &LabelledText| LabelledText::new(&text.text, GRADES_PER_CEFR_LEVEL * text.level);
        let cefr_in_grades: Vec<_> = self.cefr.iter().map(in_grades).collect();
        let emphasis = |passage, fragment, sentence| Emphasis { passage, fragment, sentence };
        let trainer = GradeTrainer::new()
            .texts_with(&readers, emphasis(1.0, 1.0, 0.1))
            .texts_with(&textbooks, emphasis(0.5, 0.3, 0.0))
            // Every storybook has the same label, so they only anchor the low end of the scale.
            .texts_with(&storybooks, emphasis(0.0, 0.0, 0.0))
            .ranked(&cefr_in_grades, emphasis(0.7, 0.1, 1.0))
            .pairs(&self.articles, emphasis(0.5, 0.1, 0.0))
            .pairs(&self.sentences, emphasis(0.0, 0.0, 1.5))
            .cefr(&self.cefr)
            .calibration(Calibration::WholeScale)
            .penalty(0.05)
            .language(english)
            .card(card("English school grade and CEFR level", "readability", &SOURCES));
        Ok(trainer.train()?)
    }
}
