//! The stack of layers that the three families share.

use candle_core::{Device, Result, Tensor};

use super::kernels::{LayerNorm, Linear, Span, attend};
use super::weights::Weights;

/// Enough pieces to spread the cost of reading the weights, and few enough to stay in the cache.
const BATCH_PIECES: usize = 1024;

/// Word pieces, with those that open and close a sequence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sequence {
    pub(super) ids: Vec<u32>,
    /// The one place whose vector is wanted, if not all are.
    pub(super) focus: Option<usize>,
}

/// Cuts sequences into runs that are worth one pass through the network.
pub(super) fn batches(mut sequences: &[Sequence]) -> impl Iterator<Item = &[Sequence]> {
    std::iter::from_fn(move || {
        let mut pieces = 0;
        let has_room = |sequence: &&Sequence| {
            pieces += sequence.ids.len();
            pieces - sequence.ids.len() < BATCH_PIECES
        };
        let count = sequences.iter().take_while(has_room).count();
        sequences.split_off(..count).filter(|batch| !batch.is_empty())
    })
}

struct Layer {
    query: Linear,
    /// Keys and values together.
    memory: Linear,
    mix: Linear,
    mix_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    norm: LayerNorm,
}

impl Layer {
    fn new(weights: &Weights, number: usize) -> Result<Self> {
        let (hidden, wide) = (weights.config.hidden_size, weights.config.intermediate_size);
        let name = |part: &str| format!("layer.{number}.{part}");
        let square = |part| weights.linear(&[&name(part)], hidden, hidden);
        Ok(Self {
            query: square("query")?,
            memory: weights.linear(&[&name("key"), &name("value")], hidden, hidden)?,
            mix: square("attention.output.dense")?,
            mix_norm: weights.layer_norm(&name("attention.output.LayerNorm"))?,
            widen: weights.linear(&[&name("intermediate.dense")], hidden, wide)?,
            narrow: weights.linear(&[&name("output.dense")], wide, hidden)?,
            norm: weights.layer_norm(&name("output.LayerNorm"))?,
        })
    }

    /// The new vectors of the rows `asking`, which attend to the rows `all`.
    fn apply(&self, asking: &Tensor, all: &Tensor, spans: &[Span], heads: usize) -> Result<Tensor> {
        let attended = attend(&self.query.apply(asking)?, &self.memory.apply(all)?, spans, heads)?;
        let mixed = self.mix_norm.apply_to_sum(&self.mix.apply(&attended)?, asking)?;
        self.norm.apply_to_sum(&self.narrow.apply(&self.widen.apply_with_gelu(&mixed)?)?, &mixed)
    }
}

pub(super) struct Network {
    pieces: Tensor,
    /// From the first position in use, with the first segment's vector added.
    positions: Tensor,
    norm: LayerNorm,
    layers: Vec<Layer>,
    heads: usize,
}

impl Network {
    pub(super) fn new(weights: &Weights) -> Result<Self> {
        let config = &weights.config;
        let shape = [config.max_position_embeddings, config.hidden_size];
        let positions = weights.tensor("positions.weight", &shape)?;
        let mut positions: Vec<Vec<f32>> = positions.to_vec2()?.split_off(config.first_position());
        if let Some(segment) = weights.first_segment()? {
            let segment: Vec<f32> = segment.to_vec1()?;
            for row in &mut positions {
                row.iter_mut().zip(&segment).for_each(|(x, more)| *x += more);
            }
        }
        Ok(Self {
            pieces: weights.tensor("pieces.weight", &[config.vocab_size, config.hidden_size])?,
            positions: Tensor::new(positions, &Device::Cpu)?,
            norm: weights.layer_norm("embeddings.LayerNorm")?,
            layers: (0..config.num_hidden_layers)
                .map(|number| Layer::new(weights, number))
                .collect::<Result<_>>()?,
            heads: config.num_attention_heads,
        })
    }

    /// The top layers of a masked model serve its guesses more than they describe the text.
    pub(super) fn without_top_third(mut self) -> Self {
        self.layers.truncate(self.layers.len() - self.layers.len() / 3);
        self
    }

    pub(super) fn dimensions(&self) -> usize {
        self.pieces.dims()[1]
    }

    /// The last layer's vector for each wanted piece of each sequence, one after another.
    pub(super) fn apply(&self, batch: &[Sequence]) -> Result<Tensor> {
        let (mut ids, mut places, mut wanted) = (Vec::new(), Vec::new(), Vec::new());
        let (mut spans, mut last_spans) = (Vec::new(), Vec::new());
        for sequence in batch {
            let (rows, first_wanted) = (ids.len()..ids.len() + sequence.ids.len(), wanted.len());
            ids.extend(&sequence.ids);
            places.extend(0..rows.len() as u32);
            let focus = sequence.focus.map_or(0..rows.len(), |at| at..at + 1);
            wanted.extend(focus.map(|at| (rows.start + at) as u32));
            last_spans.push(Span { queries: first_wanted..wanted.len(), memory: rows.clone() });
            spans.push(Span { queries: rows.clone(), memory: rows });
        }
        let select =
            |from: &Tensor, rows: &[u32]| from.index_select(&Tensor::new(rows, &Device::Cpu)?, 0);
        let (pieces, positions) = (select(&self.pieces, &ids)?, select(&self.positions, &places)?);
        let mut hidden = self.norm.apply_to_sum(&pieces, &positions)?;
        for (number, layer) in (1..).zip(&self.layers) {
            hidden = if number < self.layers.len() {
                layer.apply(&hidden, &hidden, &spans, self.heads)?
            } else {
                layer.apply(&select(&hidden, &wanted)?, &hidden, &last_spans, self.heads)?
            };
        }
        Ok(hidden)
    }
}
