//! A matrix that is mostly zeros.

use faer::{Mat, MatRef};

use crate::math::vectorised;

/// Dense columns are multiplied this many at a time, so that they stay in the cache.
pub(super) const PANEL: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PanelRow([f32; PANEL]);

/// A matrix stored as the non-zero cells of each row.
///
/// ```
/// let mut matrix = edu_lm::SparseMatrix::new();
/// matrix.push_row([(0, 3.0)]);
/// matrix.push_row([(2, -4.0)]);
/// let svd = matrix.truncated_svd(1, 0)?;
/// assert!((svd.values[0] - 4.0).abs() < 1e-4 && svd.right[[2, 0]].abs() > 0.999);
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SparseMatrix {
    cells: Vec<(u32, f32)>,
    row_ends: Vec<usize>,
    columns: usize,
}

impl SparseMatrix {
    /// A matrix with no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a row of (column, value) pairs in any order. Values in one column add up.
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = (u32, f32)>) {
        for (column, value) in cells {
            self.columns = self.columns.max((column as usize).saturating_add(1));
            self.cells.push((column, value));
        }
        self.row_ends.push(self.cells.len());
    }

    /// The (column, value) pairs of each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[(u32, f32)]> {
        let start = |row: usize| row.checked_sub(1).map_or(0, |row| self.row_ends[row]);
        self.row_ends.iter().enumerate().map(move |(row, &end)| &self.cells[start(row)..end])
    }

    /// One more than the highest column in use.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// `scale² AᵀA dense`, one row of `A` at a time, so that `A dense` is never stored.
    pub(super) fn gram_times(&self, scale: f32, dense: MatRef<'_, f32>) -> Mat<f32> {
        let mut product = Mat::zeros(self.columns, dense.ncols());
        let mut input = vec![PanelRow::default(); self.columns];
        let mut output = input.clone();
        for first in (0..dense.ncols()).step_by(PANEL) {
            let width = PANEL.min(dense.ncols() - first);
            for (row, lanes) in input.iter_mut().enumerate() {
                for i in 0..width {
                    lanes.0[i] = dense[(row, first + i)];
                }
            }
            output.fill(PanelRow::default());
            vectorised(
                #[inline(always)]
                || {
                    for cells in self.rows() {
                        let mut sum = PanelRow::default();
                        for &(column, value) in cells {
                            add(&mut sum, scale * value, &input[column as usize]);
                        }
                        for &(column, value) in cells {
                            add(&mut output[column as usize], scale * value, &sum);
                        }
                    }
                },
            );
            for (row, lanes) in output.iter().enumerate() {
                for i in 0..width {
                    product[(row, first + i)] = lanes.0[i];
                }
            }
        }
        product
    }
}

#[inline(always)]
fn add(sum: &mut PanelRow, factor: f32, row: &PanelRow) {
    for lane in 0..PANEL {
        sum.0[lane] += factor * row.0[lane];
    }
}
