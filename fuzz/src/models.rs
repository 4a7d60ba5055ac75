//! Every model loader, and then the model.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use edu_text::cloze::{SentenceFilter, SentenceIndex, WordClasses};
use edu_text::ctest::{Designer, Predictor};
use edu_text::dictionary::Dictionary;
use edu_text::grammar::{Morphology, Penn, Tagger};
use edu_text::lm::{
    Adapter, ContextWeights, Embeddings, Encoder, Gap, GapModel, MaskedModel, NgramModel,
    WordVectors,
};
use edu_text::protocol::{AnswerAdapter, AnswerModel, Combination, Levels, StrategyModel};
use edu_text::readability::search::ExpertiseModel;
use edu_text::readability::{
    AcquisitionModel, EncoderModel, GradeModel, ReadabilityModel, UnigramModel,
};
use edu_text::summarize::{
    CrfCompressor, Summarizer, TitleAdapter, TitleJudge, TitleRanker, WordSelector,
};
use edu_text::{ChildFilter, Document, English, SyllableModel, Vocabulary, words};

thread_local!(static IS_IN_FST: Cell<bool> = const { Cell::new(false) });

const TEXT: &str = "I see a cat. It is big and the lions dig their homes. We go.";

/// An encoder is two files, so each is fuzzed beside a sound other.
const TINY_ENCODER: [&[u8]; 2] = [
    include_bytes!("../../crates/edu-lm/tests/stored/encoder-layers-1.model"),
    include_bytes!("../../crates/edu-lm/tests/stored/encoder-pieces-1.model"),
];

/// The bytes as they are, and with their length and checksum made right, which gets a fuzzer past
/// the frame.
pub fn models(bytes: &[u8]) {
    load(bytes);
    let mut mended = bytes.to_vec();
    let Some(length) = mended.get_mut(40..48) else { return };
    length.copy_from_slice(&(bytes.len() as u64).to_le_bytes());
    let (body, checksum) = mended.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    outside_fst(|| load(&mended));
}

/// A fuzzer can forge an fst's own checksum too, and then that crate panics. The loaders' docs say
/// that forgery is not found, so only a panic elsewhere is a failure.
fn outside_fst(work: impl FnOnce() + UnwindSafe) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            IS_IN_FST.set(info.location().is_some_and(|place| place.file().contains("/fst-")));
            if !IS_IN_FST.get() {
                usual(info);
            }
        }));
    });
    if let Err(cause) = panic::catch_unwind(work)
        && !IS_IN_FST.get()
    {
        panic::resume_unwind(cause);
    }
}

fn load(bytes: &[u8]) {
    let Ok(document) = Document::new(TEXT) else { return };
    let owned = edu_text::model::Bytes::from(bytes.to_vec());
    let bytes = || owned.clone();
    let analyse = |english: English| drop(Document::with_language(TEXT, &english));
    let grade = |model: &dyn ReadabilityModel| drop(model.estimate((&document).into()));

    _ = Vocabulary::from_bytes(bytes()).map(|it| analyse(English::new().with_vocabulary(it)));
    _ = SyllableModel::from_bytes(bytes()).map(|it| it.count("quokka"));
    _ = ChildFilter::from_bytes(bytes()).map(|it| it.is_fit(TEXT));
    _ = Morphology::from_bytes(bytes()).map(|it| it.inflect("ox", Penn::Nns));
    _ = Dictionary::from_bytes(bytes()).map(|it| {
        let senses = ["Geese", "hens", "big", "gave up"].map(|word| it.senses(word, None));
        let related = |id| it.synset(id).map(|synset| (synset.ancestors(), synset.senses()));
        it.synsets().for_each(|synset| drop(related(synset.id())));
        serde_json::to_string(&senses)
    });
    _ = Tagger::from_bytes(bytes())
        .map(|it| it.tag(&document).parse(0).map(|it| it.stands_alone()));
    _ = GradeModel::from_bytes(bytes()).map(|it| grade(&it));
    _ = UnigramModel::from_bytes(bytes()).map(|it| grade(&it));
    _ = AcquisitionModel::from_bytes(bytes()).map(|it| grade(&it));
    _ = EncoderModel::from_bytes(bytes(), WordVectors::english()).map(|it| grade(&it));
    _ = ExpertiseModel::from_bytes(bytes());
    let (word, quick) =
        (Vec::from_iter(document.words().last().map(|it| it.range())), words::Options::quick());
    _ = words::SenseModel::from_bytes(bytes())
        .map(|it| words::define_in(&document, &word, &words::Options { senses: &it, ..quick }));
    _ = words::SubstituteModel::from_bytes(bytes());
    _ = NgramModel::from_bytes(bytes())
        .map(|it| it.predict(&document, &[Gap::new(8..11).with_options(["cat"])], 3));
    _ = WordVectors::from_bytes(bytes())
        .map(|it| (it.neighbours("cat", 2), it.similarity(TEXT, "lion")));
    _ = ContextWeights::from_bytes(bytes());
    _ = Adapter::from_bytes(bytes(), Encoder::english())
        .map(|it| it.encoder().tokenize("cat").map(|input| it.outputs(&[input])));
    let [layers, pieces] = TINY_ENCODER.map(edu_text::model::Bytes::from_static);
    for model in
        [MaskedModel::from_bytes(bytes(), pieces), MaskedModel::from_bytes(layers, bytes())]
    {
        _ = model.map(|it| {
            it.substitutes(&document, &[Gap::new(8..11).with_options(["a cat", "/"])], 3)
        });
    }
    _ = WordClasses::from_bytes(bytes()).map(|it| it.is("dogs", Penn::Nns));
    _ = SentenceIndex::from_bytes(bytes())
        .map(|it| it.contexts("homes", &SentenceFilter::default()));
    _ = Predictor::from_bytes(bytes())
        .map(|it| Designer { gaps: 2, ..Designer::using(&it) }.generate(TEXT));
    _ = WordSelector::from_bytes(bytes())
        .map(|it| Summarizer { selector: &it, ..Summarizer::default() }.titles(TEXT));
    _ = TitleAdapter::from_bytes(bytes());
    _ = TitleJudge::from_bytes(bytes());
    _ = TitleRanker::from_bytes(bytes());
    _ = CrfCompressor::from_bytes(bytes())
        .map(|it| Summarizer { compressor: Some(&it), ..Summarizer::default() }.compress(TEXT));
    _ = Levels::from_bytes(bytes());
    _ = StrategyModel::from_bytes(bytes());
    _ = AnswerModel::from_bytes(bytes());
    _ = AnswerAdapter::from_bytes(bytes());
    _ = Combination::from_bytes(bytes());
}
