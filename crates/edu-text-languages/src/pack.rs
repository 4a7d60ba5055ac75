use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use edu_text_core::model::{Card, ModelError, ModelFile};
use edu_text_core::{
    Abbreviation, FamiliarTerms, Language, SyllableModel, TooLong, Vocabulary, Word, WordFacts,
    lookup_key,
};
use rust_stemmers::Stemmer;
use rustc_hash::FxHashMap;

use crate::rules::Rules;

/// A language other than English: its [`Rules`], its vocabulary and its syllable model.
///
/// ```
/// # #[cfg(feature = "french")] {
/// use edu_text_core::Document;
/// use edu_text_languages::LanguagePack;
///
/// let document = Document::with_language("L’écureuil grimpe.", LanguagePack::french())?;
/// assert!(document.words().iter().map(|word| word.syllables()).eq([3, 1]));
/// # }
/// # Ok::<(), edu_text_core::TooLong>(())
/// ```
#[derive(Clone)]
pub struct LanguagePack {
    pub(crate) rules: &'static Rules,
    /// The embedded files: of words, and of the grade model.
    files: [&'static [u8]; 2],
    models: OnceLock<(Vocabulary, SyllableModel)>,
    abbreviations: OnceLock<FxHashMap<Cow<'static, str>, Abbreviation>>,
}

impl LanguagePack {
    pub(crate) const fn embedded(
        rules: &'static Rules,
        words: &'static [u8],
        grade: &'static [u8],
    ) -> Self {
        Self {
            rules,
            files: [words, grade],
            models: OnceLock::new(),
            abbreviations: OnceLock::new(),
        }
    }

    /// A language of your own models. The syllable model learns from [`Rules::respelled`] words.
    pub fn new(rules: &'static Rules, vocabulary: Vocabulary, syllables: SyllableModel) -> Self {
        Self { models: (vocabulary, syllables).into(), ..Self::embedded(rules, &[], &[]) }
    }

    /// Adds an abbreviation, or changes a built-in one. Case and the final stop do not matter.
    #[must_use]
    pub fn with_abbreviation(self, word: &str, kind: Abbreviation) -> Self {
        let mut abbreviations = self.abbreviations().clone();
        let key = lookup_key(word.trim().trim_end_matches('.'));
        abbreviations.insert(key.into_owned().into(), kind);
        Self { abbreviations: abbreviations.into(), ..self }
    }

    /// Replaces the vocabulary.
    #[must_use]
    pub fn with_vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { models: (vocabulary, self.models().1.clone()).into(), ..self }
    }

    /// [`FamiliarTerms::from_list`], with this language's short endings on each of the first 5,000
    /// single words.
    ///
    /// # Errors
    ///
    /// If the list or a term is too long.
    pub fn familiar_terms(&self, list: &str) -> Result<FamiliarTerms, TooLong> {
        let mut terms = FamiliarTerms::from_list(list)?;
        let lines = list.lines().filter(|line| !line.trim_start().starts_with('#'));
        let keys =
            lines.flat_map(|line| line.split([',', ';', '\t'])).map(|it| lookup_key(it.trim()));
        let is_word = |key: &Cow<'_, str>| key.len() <= 64 && key.chars().all(char::is_alphabetic);
        for key in keys.filter(is_word).take(5_000) {
            for base in self.rules.bases(&key).chain([&*key]).filter(|base| base.len() > 4) {
                let endings = self.rules.endings.iter().filter(|ending| ending.len() <= 3);
                endings
                    .chain([&""])
                    .try_for_each(|ending| terms.insert(&[base, ending].concat()))?;
            }
        }
        Ok(terms)
    }

    /// Its word lists and formulas.
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// Its vocabulary and syllable model, as the file that its data crate holds.
    #[doc(hidden)]
    pub fn to_file(&self, card: &Card) -> ModelFile {
        let (vocabulary, syllables) = self.models();
        let sections = [("vocabulary", vocabulary.file()), ("syllables", syllables.file())];
        let [format, _] = self.rules.formats();
        ModelFile::write(format, card, &sections.map(|(name, file)| (name, file.as_bytes())))
    }

    /// The file of its embedded grade model, which `edu-readability` reads.
    #[doc(hidden)]
    pub fn grade_file(&self) -> Result<ModelFile, ModelError> {
        ModelFile::open_embedded(self.files[1], self.rules.formats()[1])
    }

    pub(crate) fn models(&self) -> &(Vocabulary, SyllableModel) {
        let open = || {
            let file = ModelFile::open_embedded(self.files[0], self.rules.formats()[0])?;
            let vocabulary = Vocabulary::from_bytes(file.section("vocabulary")?)?;
            Ok::<_, ModelError>((
                vocabulary,
                SyllableModel::from_bytes(file.section("syllables")?)?,
            ))
        };
        self.models.get_or_init(|| open().expect("the embedded words are checked by a test"))
    }

    fn abbreviations(&self) -> &FxHashMap<Cow<'static, str>, Abbreviation> {
        self.abbreviations.get_or_init(|| {
            let Rules { abbreviations, rarer_abbreviations, .. } = self.rules;
            let lists = [abbreviations.lists(), rarer_abbreviations.lists()].into_iter().flatten();
            let entries = |(list, kind): (&'static str, Abbreviation)| {
                list.split_ascii_whitespace().map(move |key| (key.into(), kind))
            };
            lists.flat_map(entries).collect()
        })
    }
}

impl Language for LanguagePack {
    fn code(&self) -> &'static str {
        self.rules.code
    }

    fn name(&self) -> &'static str {
        self.rules.name
    }

    fn vocabulary(&self) -> &Vocabulary {
        &self.models().0
    }

    fn syllables(&self, key: &str) -> u8 {
        let (vocabulary, model) = self.models();
        model.count(&self.rules.respelled_with(key, vocabulary))
    }

    fn abbreviation(&self, key: &str) -> Option<Abbreviation> {
        self.abbreviations().get(self.split_elision(key).1).copied()
    }

    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str> {
        Stemmer::create(self.rules.stemmer).stem(self.split_elision(key).1)
    }

    fn unlisted<'k>(&self, key: &'k str) -> Option<(&'k str, WordFacts)> {
        Some(self.unlisted_facts(key))
    }

    fn list_form<'w>(&self, word: &'w str) -> Cow<'w, str> {
        let key = lookup_key(word);
        let mut letters = self.split_elision(&key).1.chars();
        let keeps_capital = self.rules.titles.is_some() && word.starts_with(char::is_uppercase);
        if keeps_capital && !word.contains(char::is_lowercase) {
            return key.to_uppercase().into();
        }
        let capital = keeps_capital.then(|| letters.next()).flatten();
        capital.into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    fn revise_names(&self, text: &str, words: &mut [Word]) {
        self.mark_names(text, words);
    }

    fn revise_sentence_end(&self, sentence: &str, rest: &str, ends: bool) -> Option<usize> {
        self.sentence_end(sentence, rest, ends)
    }
}

impl fmt::Debug for LanguagePack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LanguagePack").field(&self.rules.name).finish()
    }
}
