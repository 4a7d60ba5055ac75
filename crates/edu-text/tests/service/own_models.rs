//! A user's error stays the source, and NaN or a wrong length from a user's trait is an error.

use std::error::Error;
use std::io;

use edu_text::ctest::{self, Designer, Predictor};
use edu_text::lm::ndarray::{Array1, Array2, ArrayView1};
use edu_text::lm::{self, Embeddings, Gap, GapModel, Neighbour, Prediction};
use edu_text::protocol::{self, Benchmark, Link, Match, Matcher, Measure, Question, Rsat, Text};
use edu_text::readability::search::Level;
use edu_text::readability::{self, Estimate, ReadabilityModel, Scale, Unit, along, assess_with};
use edu_text::{Document, Passage};

use crate::TEXT;

#[derive(Clone, Copy, Debug)]
enum Faulty {
    Fails,
    GivesNan,
    GivesWrongLength,
}

impl Faulty {
    /// The number that it fills its output with, and how many of them are missing.
    fn output<E>(self, external: fn(io::Error) -> E) -> Result<(f32, usize), E> {
        match self {
            Self::Fails => Err(external(io::ErrorKind::TimedOut.into())),
            Self::GivesNan => Ok((f32::NAN, 0)),
            Self::GivesWrongLength => Ok((0.5, 1)),
        }
    }
}

#[track_caller]
fn is_reported<T, E: Error>(task: impl Fn(Faulty) -> Result<T, E>) {
    let error = |fault| task(fault).err().unwrap_or_else(|| panic!("{fault:?} is no error"));
    let failure = error(Faulty::Fails);
    let source = failure.source().and_then(|it| it.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::TimedOut));
    for fault in [Faulty::GivesNan, Faulty::GivesWrongLength] {
        assert!(error(fault).to_string().contains("model must"), "{}", error(fault));
    }
}

impl GapModel for Faulty {
    fn predict(&self, _: &Document, gaps: &[Gap], _: usize) -> Result<Vec<Prediction>, lm::Error> {
        let (score, missing) = self.output(lm::Error::external)?;
        let scores = |gap: &Gap| vec![score; gap.options.len()];
        let each = gaps.iter().map(|gap| Prediction { scores: scores(gap), ..Default::default() });
        Ok(each.skip(missing).collect())
    }
}

impl Embeddings for Faulty {
    fn dimensions(&self) -> usize {
        4
    }

    fn word_vector(&self, _: &str) -> Result<Option<Array1<f32>>, lm::Error> {
        let (value, missing) = self.output(lm::Error::external)?;
        Ok(Some(Array1::from_elem(4 - missing, value)))
    }

    fn text_vectors(&self, texts: &[&str]) -> Result<Array2<f32>, lm::Error> {
        let (value, missing) = self.output(lm::Error::external)?;
        Ok(Array2::from_elem((texts.len() - missing, 4), value))
    }

    fn nearest(&self, _: ArrayView1<f32>, _: usize) -> Result<Vec<Neighbour>, lm::Error> {
        Ok(Vec::new())
    }
}

impl ReadabilityModel for Faulty {
    fn estimate(&self, _: Passage) -> Result<Estimate, readability::Error> {
        let (grade, missing) = self.output(readability::Error::external)?;
        let mut estimate = Estimate::normal(grade.into(), 1.0, Scale::GRADES);
        estimate.distribution.probabilities.retain(|_| missing == 0);
        Ok(estimate)
    }
}

impl Matcher for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn prepare(&self, _: &Benchmark) -> Result<Measure, protocol::Error> {
        let (score, missing) = self.output(protocol::Error::external)?;
        Ok(Box::new(move |_| Ok(Match { score, pairs: vec![(99, 0, Link::Same); missing] })))
    }
}

impl ctest::DifficultyModel for Faulty {
    fn scope(&self) -> ctest::Scope {
        Predictor::english().scope()
    }

    fn rate(
        &self,
        _: &Document,
        words: &[ctest::Candidate],
        _: bool,
    ) -> Result<Vec<ctest::Reasons>, ctest::Error> {
        let (base, missing) = self.output(ctest::Error::external)?;
        let count: usize = words.iter().map(|word| word.hints.len()).sum();
        Ok(vec![ctest::Reasons { base, ..Default::default() }; count - missing])
    }
}

#[test]
fn gap_models_and_difficulty_models() {
    is_reported(|fault| {
        let model = Predictor::english().clone().with_context(fault);
        Designer { model: &model, ..Designer::default() }.generate(TEXT)
    });
    is_reported(|fault| Designer { model: &fault, ..Designer::default() }.generate(TEXT));
}

#[test]
fn embeddings() {
    let text = Text::new("Farmers grew wheat by the river. Each spring it flooded.").unwrap();
    is_reported(|fault| fault.similarity("cat", "dog"));
    is_reported(|fault| fault.text_vector("cat"));
    is_reported(|fault| text.with_embeddings(&fault));
    is_reported(|fault| Question::with_embeddings("Why?", &["It rained."], &fault));
    is_reported(|fault| protocol::VectorMatcher::new(&fault).prepare(&Benchmark::new("rain")));
    is_reported(|fault| {
        readability::EncoderModel::from_bytes(
            &include_bytes!("../stored/encoder-1.model")[..],
            &fault,
        )
        .map(drop)
    });
}

#[test]
fn readability_models_and_matchers() {
    let document = Document::new(TEXT).unwrap();
    is_reported(|fault| assess_with(&document, &fault));
    is_reported(|fault| along(&document, &fault, Unit::Sentence));
    is_reported(|fault| Level::with_model(&document, &fault));
    let text = Text::new(TEXT).unwrap();
    is_reported(|fault| Rsat::new(&text, text.benchmarks(1)?, &fault)?.assess("it rains a lot"));
}
