//! An n-gram model that also heeds the topic and the words that the text has used.

mod article;
mod evidence;
#[cfg(feature = "train")]
mod training;
mod weights;

use std::fmt;

use article::Article;
use edu_text_core::Document;
use evidence::{Evidence, setting_len};
#[cfg(feature = "train")]
pub use training::ContextTrainer;
pub use weights::ContextWeights;

use crate::lexicon::hash;
use crate::math::{Mass, log_softmax, matrix_times, vectorised};
use crate::ngram::{Surroundings, UNKNOWN};
use crate::proposal::best_words;
use crate::vectors::Projector;
use crate::{Error, Gap, GapModel, NgramModel, Prediction, TokenKind, WordVectors, for_each_token};

/// The row of a word that has no vector.
const NO_ROW: u32 = u32::MAX;

/// An n-gram model and word vectors, with the words of one matched to the rows of the other.
#[derive(Clone)]
struct Knowledge {
    ngrams: NgramModel,
    vectors: WordVectors,
    /// By id.
    rows: Vec<u32>,
    /// By id.
    rarities: Vec<f32>,
}

impl Knowledge {
    fn new(ngrams: NgramModel, vectors: WordVectors) -> Self {
        let rows: Vec<_> =
            ngrams.tokens().map(|word| vectors.row(word).unwrap_or(NO_ROW)).collect();
        let rarities = (0..rows.len()).map(rarity).collect();
        Self { ngrams, vectors, rows, rarities }
    }

    /// A key's id and its row.
    fn look_up(&self, key: &str) -> (Option<u32>, Option<u32>) {
        match self.ngrams.lexicon().id(key).filter(|&id| (id as usize) < self.rows.len()) {
            Some(id) => (Some(id), Some(self.rows[id as usize]).filter(|&row| row != NO_ROW)),
            None => (None, self.vectors.row(key)),
        }
    }

    fn evidence(&self, document: &Document<'_>, gap: &Gap) -> Evidence {
        Evidence::gather(document, gap, &self.vectors, |key| self.look_up(key))
    }
}

/// From about -1 for the commonest word to 1 for a rare one. Trained ids follow frequency.
fn rarity(id: usize) -> f32 {
    (id as f32 + 1.0).ln() / 4.5 - 1.3
}

/// The quick [`GapModel`]: n-grams, corrected by up to 150 words on each side.
///
/// A filler's score is a weighted sum of its n-gram score, the fit of its vector with the words
/// around it, and the signs that the text is using it again. The weights are fitted by maximum
/// likelihood on text that the n-grams have not seen, which calibrates the probabilities.
///
/// ```
/// # #[cfg(feature = "english-gaps")] {
/// use edu_lm::{ContextModel, Gap, GapModel};
/// use edu_text_core::Document;
///
/// let document = Document::new("The sailors raised the anchor. Soon the ____ was far away.")?;
/// let gap = Gap::new(40..44).with_options(["ship", "horse"]);
/// let scores = &ContextModel::english().compare(&document, &[gap])?[0];
/// assert!(scores[0].exp() > 0.8);
/// # }
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone)]
pub struct ContextModel {
    knowledge: Knowledge,
    weights: ContextWeights,
    /// By id, if the model is known to be English; otherwise empty.
    articles: Vec<Option<Article>>,
}

impl ContextModel {
    /// The embedded English model.
    #[cfg(feature = "english-gaps")]
    pub fn english() -> &'static Self {
        static ENGLISH: std::sync::LazyLock<ContextModel> = std::sync::LazyLock::new(|| {
            let (ngrams, vectors) = (NgramModel::english().clone(), WordVectors::english().clone());
            let articles = ngrams.tokens().map(Article::needed_by).collect();
            let model = ContextModel::new(ngrams, vectors, ContextWeights::english().clone());
            ContextModel { articles, ..model.expect("the embedded models are checked by a test") }
        });
        &ENGLISH
    }

    /// Joins three models.
    ///
    /// # Errors
    ///
    /// If the weights were trained with other vectors.
    pub fn new(
        ngrams: NgramModel,
        vectors: WordVectors,
        weights: ContextWeights,
    ) -> Result<Self, Error> {
        let dimensions = vectors.table().dimensions();
        if weights.vectors != vectors.fingerprint()
            || weights.projection.len() != dimensions * setting_len(dimensions)
        {
            return Err(Error::Vectors("the context weights were trained with other vectors"));
        }
        Ok(Self { knowledge: Knowledge::new(ngrams, vectors), weights, articles: Vec::new() })
    }

    fn scorer(&self, document: &Document<'_>, gap: &Gap) -> Scorer<'_> {
        let evidence = self.knowledge.evidence(document, gap);
        let direction = matrix_times(&self.weights.projection, &evidence.setting);
        let fit = self.knowledge.vectors.table().projector(ndarray::aview1(&direction));
        Scorer {
            model: self,
            around: self.knowledge.ngrams.surroundings(document, gap),
            evidence,
            fit,
            article: Article::ending(&document.text()[..gap.range.start])
                .filter(|_| !self.articles.is_empty()),
        }
    }
}

/// Scores fillers for one gap.
struct Scorer<'m> {
    model: &'m ContextModel,
    around: Surroundings,
    evidence: Evidence,
    /// How well the vector in a row suits the gap.
    fit: Projector<'m>,
    article: Option<Article>,
}

impl Scorer<'_> {
    /// The score of every token, by id.
    fn all(&self) -> Vec<f32> {
        let (Knowledge { ngrams, rows, rarities, .. }, mixture) =
            (&self.model.knowledge, &self.model.weights.mixture);
        let (mut scores, fits) = (ngrams.score_all(&self.around), self.fit.all());
        // Apart, the first loop runs many words abreast.
        vectorised(
            #[inline(always)]
            || {
                scores
                    .iter_mut()
                    .zip(rarities)
                    .for_each(|(it, &rarity)| *it = mixture.word(*it, rarity))
            },
        );
        for (score, &row) in scores.iter_mut().zip(rows) {
            *score += fits.get(row as usize).unwrap_or(&0.0);
        }
        if let Some(article) = self.article {
            scores
                .iter_mut()
                .zip(&self.model.articles)
                .for_each(|(score, &needed)| *score -= article.penalty(needed));
        }
        scores[UNKNOWN as usize] += mixture.unknown;
        for sighting in self.evidence.seen.values() {
            if let Some(id) = sighting.id.map(|id| id as usize) {
                scores[id] += mixture.sighting(&sighting.signs, rarities[id]);
            }
        }
        scores
    }

    /// The score of each option.
    fn options(&self, document: &Document<'_>, gap: &Gap) -> Result<Vec<f32>, Error> {
        let ngrams = self.model.knowledge.ngrams.score_options(document, gap, &self.around)?;
        let rest = gap.map_options(document, |option| self.beyond_ngrams(option))?;
        let weight = self.model.weights.mixture.ngrams;
        Ok(ngrams.into_iter().zip(rest).map(|(ngrams, rest)| weight * ngrams + rest).collect())
    }

    /// A phrase takes the mean of what the context says of its words.
    fn beyond_ngrams(&self, option: &Document<'_>) -> f32 {
        let (knowledge, mixture) = (&self.model.knowledge, &self.model.weights.mixture);
        let (mut sum, mut words) = (0.0, 0.0_f32);
        for_each_token(option, 0..option.text().len(), |token| {
            if token.kind != TokenKind::Mark {
                let (id, row) = knowledge.look_up(token.key);
                let rarity = rarity(id.map_or(knowledge.rows.len(), |id| id as usize));
                let sighting = self.evidence.seen.get(&hash(token.key));
                sum += mixture.prior(rarity)
                    + row.map_or(0.0, |row| self.fit.row(row))
                    + sighting.map_or(0.0, |sighting| mixture.sighting(&sighting.signs, rarity));
                words += 1.0;
            }
        });
        let needed = Article::needed_by(&edu_text_core::lookup_key(option.text().trim_start()));
        sum / words.max(1.0) - self.article.map_or(0.0, |article| article.penalty(needed))
    }
}

impl GapModel for ContextModel {
    fn predict(
        &self,
        document: &Document<'_>,
        gaps: &[Gap],
        k: usize,
    ) -> Result<Vec<Prediction>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let predict = |gap: &Gap| {
            let scorer = self.scorer(document, gap);
            let (scores, lexicon) = (scorer.all(), self.knowledge.ngrams.lexicon());
            let best = best_words(k, &scores, lexicon);
            let options = scorer.options(document, gap)?;
            Ok(Prediction::from_scores(best, options, &Mass::of(&scores)))
        };
        gaps.iter().map(predict).collect()
    }

    fn compare(&self, document: &Document<'_>, gaps: &[Gap]) -> Result<Vec<Vec<f32>>, Error> {
        Gap::check_all(document.text(), gaps)?;
        let compare = |gap| self.scorer(document, gap).options(document, gap).map(log_softmax);
        gaps.iter().map(compare).collect()
    }
}

impl fmt::Debug for ContextModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("ContextModel").field("ngrams", &self.knowledge.ngrams))
            .field("vectors", &self.knowledge.vectors)
            .finish_non_exhaustive()
    }
}
