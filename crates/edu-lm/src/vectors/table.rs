//! Rows of 8-bit numbers, each a direction with a length of its own.

use edu_text_core::model::{Bytes, ModelError, ModelFile};
use ndarray::{ArrayView1, ArrayView2};
use zerocopy::little_endian::F32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::dots::{LANES, dot, dots};
use crate::lexicon::view;

/// The largest number in a rounded query. A row of the most dimensions then stays within `i32`.
const QUERY_STEPS: f32 = 4095.0;

pub(crate) const MAX_DIMENSIONS: usize = 4096;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
struct Scale {
    /// Turns the row into a unit vector.
    unit: F32,
    norm: F32,
}

#[derive(Clone)]
pub(crate) struct Table {
    dimensions: usize,
    rows: Bytes,
    scales: Bytes,
}

impl Table {
    pub(crate) fn new(vectors: ArrayView2<'_, f32>) -> Self {
        let dimensions = vectors.ncols();
        let (mut rows, mut scales) = (Vec::new(), Vec::new());
        for vector in vectors.rows() {
            let row = rounded(vector, 127.0).0;
            let length = row.iter().map(|&x| f32::from(x).powi(2)).sum::<f32>().sqrt();
            let unit = if length > 0.0 { length.recip() } else { 0.0 };
            scales.push(Scale { unit: unit.into(), norm: vector.dot(&vector).sqrt().into() });
            rows.extend(row.iter().map(|&x| x as u8));
        }
        Self { dimensions, rows: rows.into(), scales: scales.as_bytes().to_vec().into() }
    }

    pub(crate) fn read(
        file: &ModelFile,
        len: usize,
        dimensions: usize,
    ) -> Result<Self, ModelError> {
        let (rows, scales) = (file.section("rows")?, file.section("scales")?);
        let fits = (1..=MAX_DIMENSIONS).contains(&dimensions)
            && len.checked_mul(dimensions.next_multiple_of(LANES)) == Some(rows.len())
            && view::<Scale>(&scales).len() == len;
        if fits {
            Ok(Self { dimensions, rows, scales })
        } else {
            Err(ModelError::Malformed("rows"))
        }
    }

    pub(crate) fn sections(&self) -> [(&'static str, &[u8]); 2] {
        [("rows", &self.rows), ("scales", &self.scales)]
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The length of the vector in a row.
    #[inline]
    pub(crate) fn norm(&self, row: u32) -> f32 {
        view::<Scale>(&self.scales).get(row as usize).map_or(0.0, |scale| scale.norm.get())
    }

    /// Adds a row's direction, at this length, to `sum`.
    #[inline]
    pub(crate) fn add(&self, row: u32, length: f32, sum: &mut [f32]) {
        if let Some((numbers, unit)) = self.row(row) {
            let factor = length * unit;
            sum.iter_mut().zip(numbers).for_each(|(sum, &x)| *sum += factor * f32::from(x));
        }
    }

    /// Prepares to find the dot products of `vector` with the rows' directions.
    pub(crate) fn projector(&self, vector: ArrayView1<'_, f32>) -> Projector<'_> {
        let (query, step) = rounded(vector, QUERY_STEPS);
        Projector { table: self, query, step }
    }

    #[inline]
    fn row(&self, row: u32) -> Option<(&[i8], f32)> {
        let unit = view::<Scale>(&self.scales).get(row as usize)?.unit.get();
        let width = self.dimensions.next_multiple_of(LANES);
        Some((view(&self.rows[row as usize * width..][..width]), unit))
    }
}

pub(crate) struct Projector<'t> {
    table: &'t Table,
    query: Vec<i16>,
    step: f32,
}

impl Projector<'_> {
    /// The dot product with one row, or 0 if there is no such row.
    #[inline]
    pub(crate) fn row(&self, row: u32) -> f32 {
        self.table
            .row(row)
            .map_or(0.0, |(row, unit)| dot(row, &self.query) as f32 * unit * self.step)
    }

    /// The dot product with every row.
    pub(crate) fn all(&self) -> Vec<f32> {
        let scales = view::<Scale>(&self.table.scales);
        let products = dots(view(&self.table.rows), &self.query).into_iter().zip(scales);
        products.map(|(product, scale)| product as f32 * scale.unit.get() * self.step).collect()
    }
}

/// A vector as padded whole numbers of at most `steps`, and the size of one step.
fn rounded(vector: ArrayView1<'_, f32>, steps: f32) -> (Vec<i16>, f32) {
    let step = vector.fold(0.0_f32, |most, x| most.max(x.abs())) / steps;
    let mut numbers: Vec<i16> = vector.iter().map(|x| (x / step).round() as i16).collect();
    numbers.resize(vector.len().next_multiple_of(LANES), 0);
    (numbers, step)
}
