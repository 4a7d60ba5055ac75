//! The numeric kernels of the edu-text crates. Use it through them: this API is not stable.
//!
//! It is a crate of its own, with no generic entry point to its kernels, so that a debug build
//! can optimise it alone. Matrices are slices in row-major order. Functions panic if the shapes
//! do not agree, which the callers check when they load a model.

pub mod classifier;
#[cfg(feature = "network")]
mod network;
pub mod optimiser;
pub mod simd;

#[cfg(feature = "network")]
pub use network::{
    Attention, Branch, Layer, LayerNorm, Linear, MaskedHead, Network, QuantizedMatrix, Sequence,
    TokenEmbeddings, gelu, gelu_slope, in_pool, map_in_pool, padded_width,
};
