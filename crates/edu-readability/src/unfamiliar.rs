//! Chooses the words to learn from those that a reader finds unfamiliar.

use std::borrow::Cow;

use edu_text_core::{Document, Word, WordFlags, is_fit_for_children, lookup_key};

use crate::WordToLearn;
use crate::model_language::ENGLISH;
use crate::stray::is_term;

/// Words are taken to have different stems unless they share this many bytes at the start.
const SHARED_START: usize = 3;

/// What a reader met in a passage.
pub(crate) struct Met<'d> {
    pub document: &'d Document<'d>,
    pub known_share: f64,
    /// Each use of a content word that the reader may well not know, with the chance of knowing it.
    pub unfamiliar: Vec<(&'d Word, f64)>,
}

/// The uses of the unfamiliar words that have one stem.
struct Family<'d> {
    /// The key of its shortest form, and the first use of that.
    key: Cow<'d, str>,
    plainest: (&'d Word, f64),
    uses: Vec<(&'d Word, f64)>,
}

impl<'d> Met<'d> {
    /// See [`Reader::words_to_learn`](crate::Reader::words_to_learn).
    pub fn words_to_learn(mut self, count: usize) -> Vec<WordToLearn> {
        let worth = |family: &Family<'_>| {
            let blocked: f64 = family.uses.iter().map(|(_, known)| 1.0 - known).sum();
            blocked * f64::from(family.plainest.0.entry().zipf().max(2.0))
        };
        let mut ranked: Vec<_> = self.families().into_iter().map(|it| (worth(&it), it)).collect();
        let start = |family: &Family<'_>| family.plainest.0.range().start;
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(start(&a.1).cmp(&start(&b.1))));

        let language = self.document.language().code();
        let is_word = |Family { plainest: (word, _), uses, .. }: &Family<'_>| {
            uses.len() > 1 || word.entry().is(WordFlags::DICTIONARY) || is_term(word, self.document)
        };
        let is_fit = |Family { key, plainest: (word, _), .. }: &Family<'_>| match language {
            ENGLISH => is_fit_for_children(&key.split_whitespace().collect::<String>()),
            _ => !word.entry().is(WordFlags::OFFENSIVE),
        };
        let to_learn = ranked.into_iter().map(|(_, it)| it).filter(is_word).filter(is_fit).map(
            |mut family| {
                family.uses.sort_unstable_by_key(|(word, _)| word.range().start);
                WordToLearn {
                    word: family.key.split_whitespace().collect(),
                    known: family.plainest.1,
                    ranges: family.uses.iter().map(|(word, _)| word.range()).collect(),
                }
            },
        );
        to_learn.take(count).collect()
    }

    fn families(&mut self) -> Vec<Family<'d>> {
        let fingerprint = |(word, _): &(&Word, f64)| word.entry().fingerprint();
        self.unfamiliar.sort_by_key(fingerprint);
        let forms = self.unfamiliar.chunk_by(|a, b| fingerprint(a) == fingerprint(b)).map(|uses| {
            let key = self.document.language().list_form(&self.document.text()[uses[0].0.range()]);
            Family { key, plainest: uses[0], uses: uses.to_vec() }
        });
        let mut forms: Vec<_> = forms.collect();
        let start = |form: &Family<'_>| form.key.as_bytes().first_chunk::<SHARED_START>().copied();
        forms.sort_unstable_by_key(|it| (start(it), it.key.len(), it.plainest.0.range().start));

        // Stemming is slow, and most words of a short text have no neighbour to share a stem with.
        let stems = forms.chunk_by(|a, b| start(a) == start(b)).flat_map(|run| {
            let stem = |form: &Family<'_>| {
                self.document.language().stem(&lookup_key(&form.key)).into_owned()
            };
            run.iter().map(move |form| (run.len() > 1).then(|| stem(form)))
        });
        let (stems, mut families) = (stems.collect::<Vec<_>>(), Vec::<Family>::new());
        let mut places = rustc_hash::FxHashMap::default();
        for (form, stem) in forms.into_iter().zip(stems) {
            let place = stem.map(|stem| *places.entry(stem).or_insert(families.len()));
            match place.and_then(|place| families.get_mut(place)) {
                Some(family) => family.uses.extend(form.uses),
                None => families.push(form),
            }
        }
        families
    }
}
