use std::fmt;
use std::sync::LazyLock;

use edu_lm::{Checked, ContextModel, Embeddings, GapModel, MaskedModel, WordVectors};

use crate::WordClasses;

/// How many words the encoder reads around a run of gaps.
const CONTEXT_WORDS: usize = 80;

/// The models that exercises are made with. The default is the embedded encoder, with the embedded
/// vectors and word classes.
///
/// ```
/// use edu_cloze::{Cloze, Models};
///
/// let cloze = Cloze { models: Models::quick(), ..Cloze::default() };
/// assert_eq!(cloze.generate("She drank a cup of tea.")?.gaps().len(), 1);
/// # Ok::<(), edu_cloze::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Models<'m> {
    /// Says which words fit a gap.
    pub gaps: &'m dyn GapModel,
    /// Says which words are related.
    pub embeddings: &'m dyn Embeddings,
    /// Says which words are nouns, verbs and so on.
    pub classes: &'m WordClasses,
}

impl Default for Models<'_> {
    fn default() -> Self {
        static ENCODER: LazyLock<MaskedModel> = LazyLock::new(|| {
            let mut model = MaskedModel::english().clone();
            model.set_context_words(CONTEXT_WORDS);
            model
        });
        Self::with_gap_model(&*ENCODER)
    }
}

impl<'m> Models<'m> {
    /// The fast models alone: n-grams and word vectors in place of the encoder.
    pub fn quick() -> Self {
        Self::with_gap_model(ContextModel::english())
    }

    /// This gap model, with the embedded vectors and word classes.
    pub fn with_gap_model(gaps: &'m dyn GapModel) -> Self {
        Self { gaps, embeddings: WordVectors::english(), classes: WordClasses::english() }
    }

    /// The embeddings, with their output checked.
    pub(crate) fn vectors(self) -> Checked<'m, dyn Embeddings + 'm> {
        Checked(self.embeddings)
    }

    /// Whether the gap model scores any word at all at no extra cost, as no transformer does.
    pub(crate) fn is_quick(self) -> bool {
        self.gaps.scores_cheaply("qzxjqzxj")
    }
}

impl fmt::Debug for Models<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Models").finish_non_exhaustive()
    }
}
