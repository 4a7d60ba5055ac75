//! The features of a vocabulary gap and of its candidates. Training and prediction share them.
//!
//! They use the embedded n-grams and word vectors, which the weights were fitted to.

use edu_lm::ndarray::Array1;
use edu_lm::{Checked, ContextModel, Embeddings, Gap, GapModel, Prediction, WordVectors};
use edu_text_core::Document;
use edu_text_core::grammar::{Morphology, Penn, Relation, Upos};
use edu_text_core::support::is_one_of;
use edu_text_core::support::statistics::mean;

use super::Request;
use super::frame::Frame;
use super::vocabulary::{Headword, Listing, tokens_around};
use crate::meaning::{Meaning, antonyms, synsets, topic};
use crate::words::{grade, lift, zipf};
use crate::{Error, Slot};

/// The cosine from which two words mean the same.
const SYNONYMOUS: f32 = 0.58;
/// How many tokens on each side of a gap give its subject.
const SUBJECT_REACH: usize = 40;
/// How many tokens on each side the fast gap model is shown.
const FAST_REACH: usize = 200;
/// Nats for one Zipf unit.
const NATS: f32 = std::f32::consts::LN_10;
const ABSTRACT_TOPICS: &str =
    "noun.act noun.attribute noun.cognition noun.communication noun.event noun.relation noun.state";

/// What is known of the answer or a candidate before the sheet is read.
struct Word {
    /// What the encoder scores for it: the word or, if that is several pieces, its lemma.
    probe: Option<String>,
    is_exact: bool,
    /// Of unit length, or zeros.
    vector: Array1<f32>,
    listing: Option<Listing>,
    zipf: f32,
    /// Its log-probability among the candidates, by the fast gap model.
    fast: f32,
    /// The features that it has by itself.
    own: Vec<f32>,
}

impl Word {
    fn sense(&self) -> Option<usize> {
        match self.listing {
            Some(Listing::Own { sense, .. }) => Some(sense),
            _ => None,
        }
    }
}

pub(super) struct Features {
    gap: Vec<f32>,
    /// The answer, and then the candidates.
    words: Vec<Word>,
}

/// Features as they are weighed. A candidate's follow those of its gap.
pub(super) struct Rows {
    pub(super) gap: Vec<f32>,
    pub(super) candidates: Vec<Vec<f32>>,
    /// How many nats each candidate lies under the answer, by the encoder.
    pub(super) margins: Vec<f32>,
}

impl Features {
    /// `words` opens with the answer, and `reader` is a school grade.
    pub(super) fn gather(
        request: Request<'_>,
        words: &[String],
        reader: f32,
    ) -> Result<Self, Error> {
        let Request { tagged, slot, models, .. } = request;
        let fast_model = if models.is_quick() { models.gaps } else { ContextModel::english() };
        // The rest of the document is not on the sheet.
        let bytes = tagged.bytes_of(tokens_around(tagged, slot, FAST_REACH));
        let bytes = bytes.start.min(slot.range.start)..bytes.end.max(slot.range.end);
        let gap = Gap::new(slot.range.start - bytes.start..slot.range.end - bytes.start);
        let document = tagged.document();
        let around = Document::with_language(&document.text()[bytes], document.language())?;
        let fast = Checked(fast_model).compare(&around, &[gap.with_options(words)])?.remove(0);
        let (listed, frame) = (Headword::of(slot).listed(), Frame::of(tagged, slot));
        let (kind, opposites) = (topic(&slot.lemma, slot.upos), antonyms(&slot.lemma, slot.upos));
        let [subject, sentence] =
            [tokens_around(tagged, slot, SUBJECT_REACH), tagged.sentence_tokens(slot.sentence)]
                .map(|tokens| {
                    let tokens = tokens.start.max(slot.tokens.start.saturating_sub(SUBJECT_REACH))
                        ..tokens.end.min(slot.tokens.end + SUBJECT_REACH);
                    let sides = [tokens.start..slot.tokens.start, slot.tokens.end..tokens.end];
                    WordVectors::english()
                        .text_vector(&sides.map(|it| tagged.text_of(it)).join(" "))
                });
        let (subject, sentence) = (subject?, sentence?);
        let neighbours = [-2, -1, 1, 2].map(|offset| slot.neighbour(tagged, offset));
        let neighbours = neighbours.each_ref().map(String::as_str);
        let (before, after) = neighbours.split_at(2);
        let fits = [lift(before, words, after), lift(before, words, &[])];

        let mut found = Vec::with_capacity(words.len());
        for (at, (word, fast)) in words.iter().zip(fast).enumerate() {
            let lemma = Morphology::english().lemma(word, slot.penn);
            let (vector, zipfs) = (unit_vector(word)?, [zipf(word), zipf(&lemma)]);
            let own = vec![
                zipfs[0],
                zipfs[1],
                // A form far rarer than its lemma, such as the plural of a mass noun.
                (zipfs[1] - zipfs[0] - 0.5).max(0.0),
                grade(word),
                fits[0][at],
                fits[1][at],
                vector.dot(&subject),
                vector.dot(&sentence),
                frame.takes(word).into(),
                frame.shortfall(word),
                models.classes.is(word, slot.penn).into(),
                (topic(&lemma, slot.upos) == kind).into(),
                opposites.iter().any(|it| *it == lemma).into(),
            ];
            let probe =
                [word.as_str(), &lemma].into_iter().find(|it| models.gaps.scores_cheaply(it));
            let listing = listed.iter().find(|it| it.0 == *word).map(|it| it.1);
            let (is_exact, probe) = (probe == Some(word), probe.map(String::from));
            found.push(Word { probe, is_exact, vector, listing, zipf: zipfs[0], fast, own });
        }
        Ok(Self { gap: of_gap(request, reader, kind), words: found })
    }

    /// The words to score on the sheet.
    pub(super) fn probes(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter_map(|it| it.probe.as_ref())
    }

    /// Whether a candidate means something other than the answer and the options so far. Two
    /// synonyms among the options rule each other out.
    pub(super) fn is_distinct(&self, slot: &Slot, word: &str, at: usize, chosen: &[usize]) -> bool {
        let own = &self.words[at];
        let is_apart = |&other: &usize| {
            let other = &self.words[other];
            (own.sense().is_some() && own.sense() == other.sense())
                || own.vector.dot(&other.vector) < SYNONYMOUS
        };
        let is_synonym = || {
            !is_apart(&0)
                || Meaning::of(word, slot.upos).overlaps(&Meaning::of(&slot.word, slot.upos))
        };
        // Listed words were checked when they were packed.
        chosen.iter().all(is_apart) && (own.listing.is_some() || !is_synonym())
    }

    /// The rows, given any prediction for [`Self::probes`]. Without one, its features are zero.
    pub(super) fn rows(&self, prediction: Option<&Prediction>) -> Result<Rows, Error> {
        let readings = match prediction {
            Some(prediction) => self.readings(prediction)?,
            None => vec![Reading::default(); self.words.len()],
        };
        let (answer, own) = (&self.words[0], readings[0]);
        let top = prediction.and_then(|it| it.fillers.first()).map_or(0.0, |it| it.p);
        // How well a group of candidates suits the gap, which shows whether they are of its sense.
        let fit = |is_member: &dyn Fn(&Word) -> bool| {
            let members = self.words.iter().zip(&readings).skip(1).filter(|it| is_member(it.0));
            let fast = |word: &Word| word.fast - answer.fast - NATS * (word.zipf - answer.zipf);
            [
                mean(members.clone().map(|(_, reading)| reading.lift.into())) as f32,
                mean(members.map(|(word, _)| fast(word).into())) as f32,
            ]
        };
        let certainty = [prediction.map_or(0.0, |it| it.entropy), top];
        let gap =
            [&self.gap[..], &answer.own, &own.features(), &certainty, &fit(&|_| true)].concat();

        let row = |(word, reading): (&Word, &Reading)| {
            let place = match word.listing {
                Some(Listing::Own { place, .. }) => place as f32,
                _ => 0.0,
            };
            let mut row = vec![
                (own.score - reading.score).clamp(-2.0, 10.0),
                (answer.fast - word.fast).clamp(-4.0, 12.0),
                word.fast.max(-20.0),
                word.vector.dot(&answer.vector),
                word.sense().is_some().into(),
                word.sense().is_some_and(|sense| sense > 0).into(),
                (word.listing == Some(Listing::Reverse)).into(),
                place,
            ];
            row.extend(word.own.iter().chain(&reading.features()));
            row.extend(fit(&|other| other.sense() == word.sense()));
            // Scaled so that one penalty suits them.
            row.extend(word.vector.iter().map(|x| 2.0 * x));
            row.extend(word.vector.iter().zip(&answer.vector).map(|(x, y)| 8.0 * x * y));
            row
        };
        let candidates = self.words.iter().zip(&readings).skip(1).map(row).collect();
        let margins = readings[1..].iter().map(|it| own.score - it.score).collect();
        Ok(Rows { gap, candidates, margins })
    }

    fn readings(&self, prediction: &Prediction) -> Result<Vec<Reading>, Error> {
        let fillers = prediction.fillers.iter().map(|it| Ok((it.p, unit_vector(&it.word)?)));
        let fillers = fillers.collect::<Result<Vec<_>, Error>>()?;
        let mut scores = prediction.scores.iter().copied();
        let reading = |word: &Word| {
            let cosines = fillers.iter().map(|(p, vector)| (p, vector.dot(&word.vector)));
            let (mut kernel, mut agreement) = (1e-9, 0.0);
            for (p, cosine) in cosines {
                kernel += p * (10.0 * (cosine - 1.0)).exp();
                agreement += p * cosine;
            }
            let (smoothed, scored) = (kernel.ln(), word.probe.as_ref().and_then(|_| scores.next()));
            let score = scored.unwrap_or(smoothed - 3.0).max(-18.0);
            let (is_exact, is_estimate) = (word.is_exact, scored.is_none());
            Reading {
                score,
                lift: score - NATS * word.zipf,
                smoothed,
                agreement,
                is_exact,
                is_estimate,
            }
        };
        Ok(self.words.iter().map(reading).collect())
    }
}

/// What the encoder says of a word on the sheet.
#[derive(Clone, Copy, Default)]
struct Reading {
    /// Its log-probability.
    score: f32,
    /// That, less its usual frequency.
    lift: f32,
    /// The log of the fillers' probabilities, each weighted by its nearness to the word.
    smoothed: f32,
    /// Its mean cosine with the fillers.
    agreement: f32,
    is_exact: bool,
    /// Whether `score` comes from `smoothed`, as the word and its lemma are several pieces.
    is_estimate: bool,
}

impl Reading {
    fn features(self) -> [f32; 5] {
        [self.score, self.smoothed, self.agreement, self.is_exact.into(), self.is_estimate.into()]
    }
}

fn unit_vector(word: &str) -> Result<Array1<f32>, Error> {
    let vectors = WordVectors::english();
    let vector = vectors.word_vector(word)?.unwrap_or_else(|| Array1::zeros(vectors.dimensions()));
    let norm = vector.dot(&vector).sqrt().max(f32::MIN_POSITIVE);
    Ok(vector / norm)
}

/// A constant, and the gap's place in its sentence.
fn of_gap(Request { tagged, slot, .. }: Request<'_>, reader: f32, kind: Option<&str>) -> Vec<f32> {
    let (parse, token) = (tagged.parse(slot.sentence), slot.tokens.start);
    let relation = parse.as_ref().and_then(|it| it.dependency(token)).map(|it| it.relation);
    let has = |relation| parse.as_ref().is_some_and(|it| it.child(token, relation).is_some());
    let [before, after] =
        [token.wrapping_sub(1), slot.tokens.end].map(|at| tagged.tokens().get(at));
    let [left, right] = [before, after].map(|token| token.map(|it| it.upos()));
    let flags = [
        slot.upos == Upos::Noun,
        slot.upos == Upos::Verb,
        slot.is_attributive(tagged),
        slot.is_defined(tagged),
        left == Some(Upos::Noun),
        left == Some(Upos::Adj),
        left == Some(Upos::Adp),
        right == Some(Upos::Noun),
        matches!(right, Some(Upos::Adp | Upos::Part | Upos::Sconj)),
        after.is_some_and(|it| it.penn() == Penn::Rp),
        slot.neighbour(tagged, 1) == "of",
        relation == Some(Relation::Conj) || has(Relation::Conj),
        relation == Some(Relation::Nsubj),
        relation == Some(Relation::Obj),
        has(Relation::Obj),
        has(Relation::Ccomp) || has(Relation::Xcomp),
        kind == Some("noun.person"),
        kind == Some("noun.time"),
        kind.is_some_and(|it| is_one_of(it, ABSTRACT_TOPICS)),
        Headword::of(slot).is_listed(),
    ];
    let amounts = [
        1.0,
        reader,
        (reader - grade(&slot.word)).max(0.0),
        (synsets(&slot.lemma, slot.upos).count() as f32).ln_1p(),
        (tagged.sentence_tokens(slot.sentence).len() as f32).ln_1p(),
    ];
    amounts.into_iter().chain(flags.map(f32::from)).collect()
}
