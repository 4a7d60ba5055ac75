use std::ops::Range;

use edu_dictionary::{Dictionary, Sense, SynsetId};
use edu_lm::{Embeddings, Encoder, Gap, WordVectors};
use edu_text_core::Document;
use edu_text_core::model::{Card, ModelFile, WordTable};
use edu_text_core::support::f32_bytes;
use edu_text_core::support::regression::Choice;
use ndarray::{Array1, Array2};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rustc_hash::FxHashMap;

use super::embedding::{Embedding, Inventory, Use, learn};
use super::{DIMENSIONS, PROJECTION, SenseModel, context, features, key, query, relative};
use crate::Error;
use crate::linear::Tiers;
use crate::term::Term;

const SEED: u64 = 1;
/// The vectors learn from no more uses of one sense.
const MOST_USES: usize = 30;
/// The weights are fitted on one run of texts in this many, which the first vectors have not seen.
const HELD_OUT: usize = 10;
/// How many texts in a row are held out together, as neighbours share their senses.
const RUN: usize = 4;

/// Learns a [`SenseModel`] from words that are tagged with their senses.
///
/// ```no_run
/// use edu_dictionary::Dictionary;
/// use edu_lm::Encoder;
/// use edu_text_core::model::Card;
/// use edu_words::SenseTrainer;
///
/// let mut trainer = SenseTrainer::new(Dictionary::english(), Encoder::english());
/// trainer.add_text("We sat on the bank.", vec![(14..18, "09236472-n".parse()?)])?;
/// std::fs::write("senses.model", trainer.train(&Card::named("Rivers"))?.file().as_bytes())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SenseTrainer<'m> {
    dictionary: &'m Dictionary,
    encoder: &'m Encoder,
    texts: Vec<String>,
    tags: Vec<Tag>,
}

#[derive(Debug)]
struct Tag {
    /// Its running text. A dictionary's example has none.
    text: Option<usize>,
    range: Range<usize>,
    word: String,
    synset: SynsetId,
    context: Array1<f32>,
}

impl<'m> SenseTrainer<'m> {
    /// A trainer for a model that will be used with these.
    pub fn new(dictionary: &'m Dictionary, encoder: &'m Encoder) -> Self {
        Self { dictionary, encoder, texts: Vec::new(), tags: Vec::new() }
    }

    /// Adds a running text, with the senses of some of its words. The encoder reads it now.
    ///
    /// # Errors
    ///
    /// If the text is too long, or a range is not whole words of it.
    pub fn add_text(
        &mut self,
        text: &str,
        tags: Vec<(Range<usize>, SynsetId)>,
    ) -> Result<(), Error> {
        self.add(text, tags, Some(self.texts.len()))?;
        self.texts.push(text.into());
        Ok(())
    }

    /// Adds a phrase that was written to show one sense, and so says nothing of how common that is.
    ///
    /// # Errors
    ///
    /// If the text is too long, or the range is not whole words of it.
    pub fn add_example(
        &mut self,
        text: &str,
        range: Range<usize>,
        synset: SynsetId,
    ) -> Result<(), Error> {
        self.add(text, vec![(range, synset)], None)
    }

    fn add(
        &mut self,
        text: &str,
        tags: Vec<(Range<usize>, SynsetId)>,
        index: Option<usize>,
    ) -> Result<(), Error> {
        Gap::check_all(
            text,
            &Vec::from_iter(tags.iter().map(|(range, _)| Gap::new(range.clone()))),
        )?;
        let document = Document::new(text)?;
        let uses = Vec::from_iter(tags.iter().map(|(range, _)| (&document, range.clone())));
        for (context, (range, synset)) in
            context::vectors(self.encoder, &uses)?.into_iter().zip(tags)
        {
            self.tags.push(Tag {
                text: index,
                word: text[range.clone()].into(),
                range,
                synset,
                context,
            });
        }
        Ok(())
    }

    /// Learns the vectors, and the weights that join them to the other evidence.
    ///
    /// # Errors
    ///
    /// If there are too few examples.
    pub fn train(&self, card: &Card) -> Result<SenseModel, Error> {
        let mut senses = Senses::default();
        for sense in self.dictionary.synsets().flat_map(|synset| synset.senses()) {
            if self.dictionary.senses(&sense.lemma(), None).len() > 1 {
                senses.index(sense);
            }
        }
        let mut choices = FxHashMap::<&str, Vec<usize>>::default();
        for tag in &self.tags {
            let of_word = || {
                self.dictionary
                    .senses(&tag.word, None)
                    .into_iter()
                    .map(|it| senses.index(it))
                    .collect()
            };
            choices.entry(&tag.word).or_insert_with(of_word);
        }
        let mut uses = Vec::from_iter(self.tags.iter().filter_map(|tag| {
            let all = choices.get(tag.word.as_str()).filter(|all| all.len() > 1)?;
            let right = *all.iter().find(|&&it| senses.all[it].synset().id() == tag.synset)?;
            let (context, is_running_text) = (tag.context.view(), tag.text.is_some());
            Some((tag, Use { context, senses: all, right, is_running_text }))
        }));
        uses.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(SEED));

        let inventory = senses.inventory()?;
        let learn_from = |is_wanted: &dyn Fn(&Tag) -> bool| {
            let mut seen = vec![0; senses.all.len()];
            let wanted = uses.iter().filter(|(tag, it)| {
                seen[it.right] += usize::from(is_wanted(tag));
                is_wanted(tag) && seen[it.right] <= MOST_USES
            });
            learn(&inventory, &Vec::from_iter(wanted.map(|(_, it)| it)), SEED)
                .ok_or(Error::TooLittleData)
        };
        let run = RUN.min(self.texts.len().div_ceil(HELD_OUT)).max(1);
        let is_held_out =
            |tag: &Tag| tag.text.is_some_and(|text| (text / run).is_multiple_of(HELD_OUT));
        let held_out = Vec::from_iter(uses.iter().filter(|(tag, _)| is_held_out(tag)));
        let choices = self.choices(&held_out, &senses, &learn_from(&|tag| !is_held_out(tag))?)?;
        let weights = Tiers::fit(choices, features::ENCODER.start)?;
        pack(&senses, learn_from(&|_| true)?, &weights, card)
    }

    /// The evidence at each held-out word, as if the dictionary had not counted those.
    fn choices(
        &self,
        held_out: &[&(&Tag, Use<'_>)],
        senses: &Senses<'_>,
        embedding: &Embedding,
    ) -> Result<Vec<Choice<{ features::COUNT }>>, Error> {
        let (mut counted, mut documents) = (vec![0; senses.all.len()], FxHashMap::default());
        for (tag, it) in held_out {
            counted[it.right] += 1;
            if let Some(text) = tag.text.filter(|text| !documents.contains_key(text)) {
                documents.insert(text, Document::new(&self.texts[text])?);
            }
        }
        let mut choices = Vec::new();
        for (tag, _) in held_out {
            let document = &documents[&tag.text.unwrap_or_default()];
            let Some(term) = Term::at(document, tag.range.clone(), self.dictionary) else {
                continue;
            };
            let index = |sense: Sense<'_>| senses.indices.get(&key(sense)).copied();
            let count = |sense: Sense<'_>| {
                sense.count().saturating_sub(index(sense).map_or(0, |at| counted[at]))
            };
            let mut rows = features::features(&term, count)?;
            let query = query(&embedding.projection, tag.context.view());
            let scores =
                term.senses.iter().map(|&it| Some(embedding.vectors.row(index(it)?).dot(&query)));
            for (row, score) in rows.iter_mut().zip(relative(scores.collect()).unwrap_or_default())
            {
                features::add_encoder_score(row, score);
            }
            let labels = term.senses.iter().map(|it| f32::from(it.synset().id() == tag.synset));
            choices.push(Vec::from_iter(rows.into_iter().zip(labels)));
        }
        choices.retain(|choice| {
            choice.len() > 1 && choice.iter().any(|(_, is_right)| *is_right > 0.0)
        });
        Ok(choices)
    }
}

/// Numbers the senses that get a vector.
#[derive(Default)]
struct Senses<'d> {
    all: Vec<Sense<'d>>,
    indices: FxHashMap<String, usize>,
}

impl<'d> Senses<'d> {
    fn index(&mut self, sense: Sense<'d>) -> usize {
        *self.indices.entry(key(sense)).or_insert_with(|| {
            self.all.push(sense);
            self.all.len() - 1
        })
    }

    /// A description is the vector of a sense's gloss, and a 1 for its topic.
    fn inventory(&self) -> Result<Inventory, Error> {
        let vectors = WordVectors::english();
        let (mut topics, mut shared) = (FxHashMap::default(), FxHashMap::default());
        for sense in &self.all {
            let next = topics.len();
            topics.entry(sense.synset().topic()).or_insert(next);
        }
        let mut descriptions = Array2::zeros((self.all.len(), vectors.dimensions() + topics.len()));
        let (mut parts, mut lemmas, mut firsts) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (at, &sense) in self.all.iter().enumerate() {
            let (synset, mut row) = (sense.synset(), descriptions.row_mut(at));
            row.iter_mut()
                .zip(vectors.text_vector(&features::gloss(sense))?)
                .for_each(|(to, from)| *to = from);
            row[vectors.dimensions() + topics[synset.topic()]] = 1.0;
            let above =
                synset.hypernyms().into_iter().chain(synset.similar()).next().unwrap_or(synset);
            let [own, above] = [(synset.id(), false), (above.id(), true)].map(|part| {
                let next = self.all.len() + shared.len();
                *shared.entry(part).or_insert(next)
            });
            parts.push([at, own, above]);
            lemmas.push(*firsts.entry((sense.lemma(), sense.pos())).or_insert(at));
        }
        Ok(Inventory { descriptions, parts, lemmas })
    }
}

/// Rounds the vectors to 8 bits, with each dimension's scale put in the projection.
fn pack(
    senses: &Senses<'_>,
    Embedding { mut projection, mut vectors }: Embedding,
    weights: &Tiers<{ features::COUNT }>,
    card: &Card,
) -> Result<SenseModel, Error> {
    for (mut column, mut row) in vectors.columns_mut().into_iter().zip(projection.rows_mut()) {
        let step = column.fold(1e-6_f32, |most, it| most.max(it.abs())) / 127.0;
        column /= step;
        row *= step;
    }
    let table =
        WordTable::<DIMENSIONS>::new(senses.all.iter().zip(vectors.rows()).map(|(&sense, row)| {
            (key(sense), std::array::from_fn(|at| (row[at].round() as i8).cast_unsigned()))
        }));
    let (projection, weights) = (f32_bytes(projection), weights.to_bytes());
    let own = [(PROJECTION, &*projection), (Tiers::<{ features::COUNT }>::SECTION, &*weights)];
    let file = ModelFile::write(SenseModel::FORMAT, card, &[own, table.sections()].concat());
    SenseModel::from_file(file).or(Err(Error::TooLittleData))
}
