use anyhow::Result;
use edu_readability::{
    AcquisitionTrainer, Calibration, Emphasis, GradeModel, GradeTrainer, LabelledText,
    ReadabilityModel, TextPair, UnigramTrainer,
};
use edu_text_core::{English, SyllableModel, Vocabulary};

use super::words::WordKnowledge;
use super::{GRADED_SETS, PairRow, evaluation, texts};
use crate::data::{Data, card, read_model, write_model};
use crate::vocabulary::{CORPUS, VECTORS};

/// About how many school grades one step of each other scale is worth.
const GRADES_PER_CEFR_LEVEL: f64 = 2.5;
const GRADES_PER_ARTICLE_VERSION: f64 = 2.0;
const GRADES_PER_SENTENCE_VERSION: f64 = 1.2;

const SOURCES: [(&str, &str); 7] = [
    ("Graded school readers, from Project Gutenberg's volunteers", "public domain in the US"),
    ("Siyavula and OpenStax textbooks", "CC BY 3.0"),
    ("African Storybook and Pratham Books", "CC BY or public domain"),
    ("OneStopEnglish, Vajjala and Lučić 2018", "CC BY-SA 4.0"),
    ("CEFR-SP (Wikipedia part), Arase, Uchida and Kajiwara 2022", "CC BY-SA 3.0"),
    CORPUS,
    VECTORS,
];

pub fn train(data: &Data) -> Result<()> {
    let english = English::new()
        .with_vocabulary(Vocabulary::from_bytes(read_model("edu-text-core", "vocabulary")?)?)
        .with_syllable_model(SyllableModel::from_bytes(read_model("edu-text-core", "syllables")?)?);
    let corpora = Corpora::read(data, &english)?;
    let graded = corpora.graded.concat();
    let card = |name| card(name, "readability", &SOURCES[..GRADED_SETS.len()]);

    let grade = corpora.grade_model(&english, |_| true)?;
    let unigram = UnigramTrainer::new(&graded)
        .with_language(&english)
        .train(&card("English unigram grade models"))?;
    // Fitting words to these books teaches their topics, and ranks other text worse than the norms.
    let acquisition = AcquisitionTrainer::new(&graded).without_fitting();
    let acquisition =
        acquisition.with_language(&english).train(&card("English word acquisition"))?;

    let models: [(_, _, &dyn ReadabilityModel); 3] = [
        ("grade", grade.file(), &grade),
        ("unigram", unigram.file(), &unigram),
        ("acquisition", acquisition.file(), &acquisition),
    ];
    for (name, file, model) in models {
        let mut card = file.card()?;
        for set in ["clear", "elg"] {
            let score = evaluation::correlation(&texts(data, set, "dev")?, model, &english)?;
            card.scores.insert(format!("Spearman on {set}"), score);
        }
        write_model("edu-readability", name, &file.with_card(&card))?;
    }
    Ok(())
}

/// The training files that may ship.
pub struct Corpora {
    pub graded: [Vec<LabelledText>; 3],
    cefr: Vec<LabelledText>,
    articles: Vec<TextPair>,
    sentences: Vec<TextPair>,
    words: WordKnowledge,
}

impl Corpora {
    pub fn read(data: &Data, english: &English) -> Result<Self> {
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
            words: WordKnowledge::gather(data, english)?,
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
        let background: Vec<&str> = self.words.everyday_text.iter().map(String::as_str).collect();
        let word_features = self.words.features();
        let trainer = word_features
            .iter()
            .fold(
                GradeTrainer::new().with_own_background(&background),
                GradeTrainer::with_word_features,
            )
            .with_weighted_texts(&readers, emphasis(1.0, 1.0, 0.03))
            .with_weighted_texts(&textbooks, emphasis(0.8, 0.3, 0.0))
            // Every storybook has the same label, so they only anchor the low end of the scale.
            .with_weighted_texts(&storybooks, emphasis(0.0, 0.0, 0.0))
            .with_ranked_texts(&cefr_in_grades, emphasis(0.3, 0.2, 1.0))
            .with_pairs(&self.articles, emphasis(1.2, 0.4, 0.0))
            .with_pairs(&self.sentences, emphasis(0.4, 0.3, 0.8))
            .with_cefr(&self.cefr)
            .with_calibration(Calibration::WholeScale)
            .with_pooling(0.015)
            .with_penalty(0.05)
            .with_language(english);
        Ok(trainer.train(&card("English school grade and CEFR level", "readability", &SOURCES))?)
    }
}
