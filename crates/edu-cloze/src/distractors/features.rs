//! What is known of a vocabulary gap and its candidates, as the features that [`Scores`](super::scores::Scores) weighs.

use edu_lm::ndarray::Array1;
use edu_lm::{ContextModel, Embeddings, Gap, NgramModel, Prediction};
use edu_text_core::grammar::{Morphology, Relation, Upos};
use edu_text_core::lookup_key;

use super::Request;
use super::frame::Frame;
use super::vocabulary::{Headword, Listing, lemmas_around, tokens_around};
use crate::Error;
use crate::meaning::{Meaning, topic};
use crate::words::{grade, zipf};

pub type Row = Vec<(&'static str, f32)>;

/// The cosine from which two words mean the same.
const SYNONYMOUS: f32 = 0.58;
const SUBJECT_REACH: usize = 40;

struct Word {
    probe: Option<String>,
    is_exact: bool,
    vector: Option<Array1<f32>>,
    listing: Option<Listing>,
    fast: f32,
    zipf: f32,
    row: Row,
}

pub(super) struct Features {
    gap: Row,
    words: Vec<Word>,
}

fn unit(embeddings: &dyn Embeddings, word: &str) -> Result<Option<Array1<f32>>, Error> {
    let vector = embeddings.word_vector(word)?;
    Ok(vector.map(|it| &it / it.dot(&it).sqrt()).filter(|it| it.iter().all(|x| x.is_finite())))
}

fn cos(a: &Option<Array1<f32>>, b: &Option<Array1<f32>>) -> f32 {
    a.as_ref().zip(b.as_ref()).filter(|(a, b)| a.len() == b.len()).map_or(0.0, |(a, b)| a.dot(b))
}

impl Features {
    /// `words` opens with the answer.
    pub(super) fn gather(request: Request<'_>, words: &[String], reader: f32) -> Result<Self, Error> {
        let Request { tagged, slot, models, .. } = request;
        let fast_model = if models.is_quick() { models.gaps } else { ContextModel::english() };
        let gap = Gap::new(slot.range.clone()).with_options(words);
        let fast = fast_model.compare(tagged.document(), &[gap])?.pop().unwrap_or_default();
        let headword = Headword::of(slot);
        let (listed, own, frame) = (headword.listed(), lemmas_around(tagged, slot), Frame::of(tagged, slot));
        let around = tokens_around(tagged, slot, SUBJECT_REACH);
        let texts = [tagged.text_of(around.start..slot.tokens.start), tagged.text_of(slot.tokens.end..around.end)];
        let subject = Some(models.embeddings.text_vector(&texts.join(" "))?);
        let sentence = tagged.sentence_tokens(slot.sentence);
        let mut cues = Vec::new();
        for token in around.clone().filter(|it| !slot.tokens.contains(it) && tagged.tokens()[*it].upos().is_content()) {
            cues.push((sentence.contains(&token), unit(models.embeddings, tagged.word(token))?));
        }
        let [l2, l1, r1, r2] = [-2, -1, 1, 2].map(|it| slot.neighbour(tagged, it));
        let any = "zzqx";
        let ngram = |tokens: &[&str]| NgramModel::english().log_probability([any].into_iter().chain(tokens.iter().copied().filter(|it| !it.is_empty())).chain([any]));
        let kind = topic(&slot.lemma, slot.upos);
        let mut found = Vec::new();
        for (word, fast) in words.iter().zip(fast) {
            let lemma = Morphology::english().lemma(word, slot.penn);
            let vector = unit(models.embeddings, word)?;
            let cue = |all: bool| cues.iter().filter(|it| all || it.0).map(|it| cos(&it.1, &vector)).fold(0.0, f32::max);
            let alone = ngram(&[word]);
            let row = vec![
                ("zipf", zipf(word)),
                ("lemma_zipf", zipf(&lemma)),
                ("grade", grade(word)),
                ("fast", fast),
                ("near", ngram(&[&l2, &l1, word, &r1, &r2]) - alone - ngram(&[&l2, &l1, any, &r1, &r2]) + ngram(&[any])),
                ("left", ngram(&[&l2, &l1, word]) - alone - ngram(&[&l2, &l1, any]) + ngram(&[any])),
                ("alone", alone),
                ("subject", cos(&subject, &vector)),
                ("cue_sentence", cue(false)),
                ("cue_wide", cue(true)),
                ("frame", frame.takes(word).into()),
                ("usual", models.classes.is(word, slot.penn).into()),
                ("in_text", own.iter().any(|it| *it == lemma).into()),
                ("same_topic", (topic(&lemma, slot.upos) == kind).into()),
                ("listings", listed.iter().filter(|it| it.0 == *word).count() as f32),
                ("antonym", crate::meaning::antonyms(&slot.lemma, slot.upos).iter().any(|it| *it == lemma).into()),
            ];
            let probe = [word.as_str(), &lemma].into_iter().find(|it| models.gaps.scores_cheaply(it));
            found.push(Word {
                is_exact: probe == Some(word),
                probe: probe.map(String::from),
                vector,
                listing: listed.iter().find(|it| it.0 == *word).map(|it| it.1),
                fast,
                zipf: zipf(word),
                row,
            });
        }
        let parse = tagged.parse(slot.sentence);
        let relation = parse.as_ref().and_then(|it| it.dependency(slot.tokens.start)).map(|it| it.relation);
        let has = |relation| parse.as_ref().is_some_and(|it| it.child(slot.tokens.start, relation).is_some());
        let class = |offset: isize| slot.tokens.start.checked_add_signed(offset).and_then(|at| tagged.tokens().get(at)).map(|it| it.upos());
        let uses = (0..tagged.tokens().len()).filter(|&it| lookup_key(&tagged.lemma(it)) == slot.lemma).count();
        let gap = vec![
            ("reader", reader),
            ("noun", (slot.upos == Upos::Noun).into()),
            ("verb", (slot.upos == Upos::Verb).into()),
            ("attributive", slot.is_attributive(tagged).into()),
            ("before_noun", (class(1) == Some(Upos::Noun)).into()),
            ("after_noun", (class(-1) == Some(Upos::Noun)).into()),
            ("after_adj", (class(-1) == Some(Upos::Adj)).into()),
            ("before_adp", matches!(class(1), Some(Upos::Adp | Upos::Part | Upos::Sconj)).into()),
            ("before_of", (r1 == "of").into()),
            ("after_adp", (class(-1) == Some(Upos::Adp)).into()),
            ("conj", (relation == Some(Relation::Conj) || has(Relation::Conj)).into()),
            ("subj", (relation == Some(Relation::Nsubj)).into()),
            ("obj", (relation == Some(Relation::Obj)).into()),
            ("has_obj", has(Relation::Obj).into()),
            ("has_clause", (has(Relation::Ccomp) || has(Relation::Xcomp)).into()),
            ("particle", (tagged.tokens().get(slot.tokens.end).is_some_and(|it| it.penn() == edu_text_core::grammar::Penn::Rp)).into()),
            ("defined", slot.is_defined(tagged).into()),
            ("person", (kind == Some("noun.person")).into()),
            ("abstract", kind.is_some_and(|it| edu_text_core::support::is_one_of(it, "noun.act noun.cognition noun.attribute noun.state noun.communication noun.relation noun.event")).into()),
            ("time", (kind == Some("noun.time")).into()),
            ("senses", crate::meaning::synsets(&slot.lemma, slot.upos).count() as f32),
            ("is_listed", headword.is_listed().into()),
            ("uses", uses as f32),
            ("length", sentence.len() as f32),
        ];
        Ok(Self { gap, words: found })
    }

    /// Whether a candidate means something other than the answer and the options so far. Two
    /// synonyms among the options rule each other out.
    pub(super) fn is_distinct(&self, slot: &crate::Slot, words: &[String], at: usize, chosen: &[usize]) -> bool {
        let own = &self.words[at];
        let sense = |word: &Word| match word.listing {
            Some(Listing::Own { sense, .. }) => Some(sense),
            _ => None,
        };
        let is_apart = |&other: &usize| {
            let other = &self.words[other];
            (sense(own).is_some() && sense(own) == sense(other)) || cos(&own.vector, &other.vector) < SYNONYMOUS
        };
        // Listed words were checked when they were packed.
        let differs_from_answer = || {
            own.listing.is_some()
                || (is_apart(&0) && !Meaning::of(&words[at], slot.upos).overlaps(&Meaning::of(&slot.word, slot.upos)))
        };
        chosen.iter().all(is_apart) && differs_from_answer()
    }

    /// The words to score on the sheet.
    pub(super) fn probes(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter_map(|it| it.probe.as_ref())
    }

    pub(super) fn rows(&self, prediction: Option<&Prediction>, embeddings: &dyn Embeddings) -> Result<(Row, Vec<Row>), Error> {
        let empty = Prediction::default();
        let prediction = prediction.unwrap_or(&empty);
        let mut scores = prediction.scores.iter().copied();
        let mut fillers = Vec::new();
        for filler in &prediction.fillers {
            fillers.push((filler.p, unit(embeddings, &filler.word)?));
        }
        let mut gap = self.gap.clone();
        gap.extend([("entropy", prediction.entropy), ("top", fillers.first().map_or(0.0, |it| it.0))]);
        let mut rows = Vec::new();
        for word in &self.words {
            let mut row = word.row.clone();
            let score = word.probe.as_ref().and_then(|_| scores.next());
            let soft = |k: f32| fillers.iter().map(|(p, it)| p * (k * (cos(it, &word.vector) - 1.0)).exp()).sum::<f32>().max(1e-9).ln();
            let (sense, place) = match word.listing {
                Some(Listing::Own { sense, place }) => (sense as f32, place as f32),
                Some(Listing::Reverse) => (-1.0, 0.0),
                None => (-2.0, 0.0),
            };
            row.extend([
                ("score", score.unwrap_or(1.0)),
                ("exact", word.is_exact.into()),
                ("soft", soft(10.0)),
                ("agree", fillers.iter().map(|(p, it)| p * cos(it, &word.vector)).sum()),
                ("cos", cos(&word.vector, &self.words[0].vector)),
                ("sense", sense),
                ("place", place),
            ]);
            rows.push(row);
        }
        Ok((gap, rows))
    }
}
