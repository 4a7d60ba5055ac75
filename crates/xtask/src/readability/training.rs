use anyhow::Result;
use edu_lm::WordVectors;
use edu_readability::{
    AcquisitionModel, AcquisitionTrainer, Emphasis, GradeModel, GradeTrainer, LabelledText,
    ReadabilityModel, Scale, TextPair, UnigramModel, UnigramTrainer,
};
use edu_text_core::grammar::Tagger;
use edu_text_core::{Document, English, Passage, SyllableModel, Vocabulary};

use super::words::WordKnowledge;
use super::{JudgedText, PairRow, evaluation, judged, run_on, texts};
use crate::data::{Data, card, read_model, write_model};
use crate::vocabulary::{CORPUS, JUDGED_WORDS, VECTORS};

/// About how many school grades one step of each other scale is worth.
const GRADES_PER_SENTENCE_CEFR_LEVEL: f64 = 4.0;
const GRADES_PER_ARTICLE_VERSION: f64 = 1.5;
const GRADES_PER_SENTENCE_VERSION: f64 = 1.0;
/// A judged CEFR level is a second opinion of the grade, by this line, and has this share in it.
const GRADE_OF_CEFR: [f64; 2] = [-2.9, 2.75];
const CEFR_SHARE: f64 = 0.1;
/// Texts that people put at A2, B1, B2, C1 and C2 were judged 1.8, 2.8, 3.6, 4.2 and 5.2 on
/// average. Each level begins halfway from the one before.
pub const CEFR_CUTS: [f64; 5] = [1.4, 2.3, 3.2, 3.9, 4.7];
/// The judged grades are this far from people's, by grade.
const LABEL_ERROR: [[f64; 2]; 2] = [[1.0, 0.6], [6.0, 1.7]];
const EASY_GRADE: f64 = 4.0;
/// Easy sentences that are run together are taken to be harder by this many grades, times the
/// logarithm of their number.
const RUN_ON_GRADES: f64 = 1.7;
/// A shorter text's features are too noisy to learn much from.
const PASSAGE_WORDS: usize = 35;

const SOURCES: [(&str, &str); 7] = [
    (
        "Model-labelled passages of the corpus and of OneStopEnglish, and model-written texts",
        "CC BY-SA 4.0, CC BY-SA 3.0, CC BY, CC0 and public domain",
    ),
    JUDGED_WORDS,
    ("Graded school readers, from Project Gutenberg's volunteers", "public domain in the US"),
    ("OneStopEnglish, Vajjala and Lučić 2018", "CC BY-SA 4.0"),
    ("CEFR-SP (Wikipedia part), Arase, Uchida and Kajiwara 2022", "CC BY-SA 3.0"),
    CORPUS,
    VECTORS,
];

/// The three models of `edu-readability`.
pub struct Models {
    pub grade: GradeModel,
    pub unigram: UnigramModel,
    pub acquisition: AcquisitionModel,
}

pub fn train(data: &Data) -> Result<()> {
    let english = English::new()
        .with_vocabulary(Vocabulary::from_bytes(read_model("edu-text-english", "vocabulary")?)?)
        .with_syllable_model(SyllableModel::from_bytes(read_model(
            "edu-text-english",
            "syllables",
        )?)?);
    let tagger = Tagger::from_bytes(read_model("edu-text-english", "tagger")?)?;
    let vectors = WordVectors::from_bytes(read_model("edu-lm-vectors", "vectors")?)?;
    let Models { grade, unigram, acquisition } = build(data, &english, &tagger, &vectors)?;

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
        write_model("edu-readability-english", name, &file.with_card(&card))?;
    }
    Ok(())
}

/// Makes the models from the data and these others, and takes nothing from the embedded ones.
pub fn build(
    data: &Data,
    english: &English,
    tagger: &Tagger,
    vectors: &WordVectors,
) -> Result<Models> {
    let words = WordKnowledge::gather(data, english, tagger, vectors)?;
    let all = [judged(data, "passages", "train")?, judged(data, "written", "train")?].concat();
    let graded: Vec<_> = all.iter().map(|it| it.labelled(it.grade.clamp(1.0, 13.0))).collect();
    let card = |name| card(name, "readability", &SOURCES[..2]);
    Ok(Models {
        grade: grade_model(data, english, &words, &all)?,
        unigram: UnigramTrainer::new(&graded)
            .with_language(english)
            .train(&card("English unigram grade models"))?,
        // Fitting words to these texts teaches their topics, and ranks other text worse.
        acquisition: AcquisitionTrainer::new(&graded)
            .without_fitting()
            .with_language(english)
            .train(&card("English word acquisition"))?,
    })
}

/// The judged texts set the scale. Those that people rated shape the weights.
fn grade_model(
    data: &Data,
    english: &English,
    words: &WordKnowledge<'_>,
    all: &[JudgedText],
) -> Result<GradeModel> {
    let is_passage = |text: &JudgedText| text.text.split_whitespace().count() >= PASSAGE_WORDS;
    let graded = |keep: &dyn Fn(&JudgedText) -> bool| -> Vec<LabelledText> {
        let second_opinion = |text: &JudgedText| GRADE_OF_CEFR[0] + GRADE_OF_CEFR[1] * text.cefr;
        let level = |it: &JudgedText| it.grade + CEFR_SHARE * (second_opinion(it) - it.grade);
        all.iter().filter(|text| keep(text)).map(|text| text.labelled(level(text))).collect()
    };
    let (passages, short) = (graded(&is_passage), graded(&|text| !is_passage(text)));
    let written = graded(&|text| text.kind.is_some() && is_passage(text));
    let cefr: Vec<_> =
        all.iter().filter(|it| is_passage(it)).map(|it| it.labelled(it.cefr)).collect();

    let readers = texts(data, "readers", "train")?;
    let mut rated_sentences = texts(data, "cefr-sp-wiki", "train")?;
    rated_sentences.iter_mut().for_each(|text| text.level *= GRADES_PER_SENTENCE_CEFR_LEVEL);
    let (sentences, articles) = (sentence_pairs(data)?, article_pairs(data)?);
    let run_ons = run_ons(all, english)?;

    let emphasis = |sentence, fragment, cefr| Emphasis { sentence, fragment, cefr };
    let background: Vec<&str> = words.everyday_text.iter().map(String::as_str).collect();
    let word_features = words.features();
    let trainer = GradeTrainer::new().with_own_background(&background);
    let trainer = (word_features.iter().fold(trainer, GradeTrainer::with_word_features))
        .with_weighted_texts(&passages, emphasis(1.0, 1.0, 0.0))
        .with_weighted_texts(&written, emphasis(0.15, 0.1, 0.0))
        .with_weighted_texts(&short, emphasis(0.03, 0.03, 0.0))
        .with_ranked_texts(&readers, emphasis(0.15, 0.3, 0.0))
        .with_ranked_texts(&rated_sentences, emphasis(0.1, 0.0, 0.0))
        .with_pairs(&sentences, emphasis(0.9, 0.0, 0.0))
        .with_pairs(&articles, emphasis(0.1, 0.2, 0.1))
        .with_ranked_texts(&run_ons, emphasis(0.1, 0.1, 0.0))
        .with_cefr(&cefr)
        .with_cefr_cuts(CEFR_CUTS)
        .with_scale(Scale::GRADES)
        .with_label_error(&LABEL_ERROR)
        .with_penalty(0.02)
        .with_language(english);
    Ok(trainer.train(&card("English school grade and CEFR level", "readability", &SOURCES))?)
}

fn sentence_pairs(data: &Data) -> Result<Vec<TextPair>> {
    let pair = |PairRow { easier, harder, easier_level, harder_level }| TextPair {
        easier,
        harder,
        gap: GRADES_PER_SENTENCE_VERSION * (harder_level - easier_level),
    };
    Ok(data.rows("readability/onestop-pairs.train")?.into_iter().map(pair).collect())
}

fn article_pairs(data: &Data) -> Result<Vec<TextPair>> {
    let (versions, mut pairs) = (texts(data, "onestop", "train")?, Vec::new());
    for easier in &versions {
        for harder in versions.iter().filter(|v| v.group == easier.group && v.level > easier.level)
        {
            let gap = GRADES_PER_ARTICLE_VERSION * (harder.level - easier.level);
            pairs.push(TextPair { easier: easier.text.clone(), harder: harder.text.clone(), gap });
        }
    }
    Ok(pairs)
}

/// Runs of sentences from easy passages, and the same joined into one. Few real sentences are as long.
fn run_ons(all: &[JudgedText], english: &English) -> Result<Vec<LabelledText>> {
    let mut texts = Vec::new();
    for text in all.iter().filter(|text| text.grade <= EASY_GRADE) {
        let document = Document::with_language(&text.text, english)?;
        let sentences: Vec<_> = Passage::from(&document).prose_sentences().collect();
        for own in sentences.chunks_exact(8).chain(sentences.chunks_exact(14)) {
            let run = Passage::new(&document, own[0]..own[own.len() - 1] + 1).text();
            let rise = RUN_ON_GRADES * (own.len() as f64).ln();
            texts.push(LabelledText::new(run, text.grade));
            let longer = |joined| LabelledText::new(joined, text.grade + rise);
            texts.extend(run_on(run, english)?.map(longer));
        }
    }
    Ok(texts)
}
