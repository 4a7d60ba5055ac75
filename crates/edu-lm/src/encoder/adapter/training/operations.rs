//! The runtime's kernels as candle operations, each with its gradient.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, CustomOp3, Device, Layout, Result, Shape, Tensor};
use edu_lm_runtime::{Attention, LayerNorm, Linear, gelu, gelu_slope};

/// A dense layer, and its transpose for the backward pass.
#[derive(Clone)]
pub(super) struct Frozen(pub [Linear; 2]);

impl CustomOp1 for Frozen {
    fn name(&self) -> &'static str {
        "frozen linear"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let output = self.0[0].forward(contents(storage, layout)?);
        Ok((CpuStorage::F32(output), (layout.dim(0)?, self.0[0].outputs()).into()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        Tensor::from_vec(self.0[1].forward(numbers(gradient)?), input.shape(), &Device::Cpu)
            .map(Some)
    }
}

pub(super) struct Gelu;

impl CustomOp1 for Gelu {
    fn name(&self) -> &'static str {
        "gelu"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let mut values = contents(storage, layout)?;
        gelu(&mut values);
        Ok((CpuStorage::F32(values), layout.shape().clone()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let mut slopes = numbers(input)?;
        gelu_slope(&mut slopes);
        Tensor::from_vec(slopes, input.shape(), &Device::Cpu)?.mul(gradient).map(Some)
    }
}

pub(super) struct Normalise(pub LayerNorm);

impl CustomOp1 for Normalise {
    fn name(&self) -> &'static str {
        "layer norm"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let mut values = contents(storage, layout)?;
        self.0.apply(&mut values);
        Ok((CpuStorage::F32(values), layout.shape().clone()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let mut slopes = numbers(gradient)?;
        self.0.back_propagate(&numbers(input)?, &mut slopes);
        Tensor::from_vec(slopes, input.shape(), &Device::Cpu).map(Some)
    }
}

/// Takes the queries, keys and values.
pub(super) struct Attend(pub Arc<Attention>);

impl CustomOp3 for Attend {
    fn name(&self) -> &'static str {
        "attention"
    }

    fn cpu_fwd(
        &self,
        queries: &CpuStorage,
        layout: &Layout,
        keys: &CpuStorage,
        key_layout: &Layout,
        values: &CpuStorage,
        value_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let mut rows = contents(queries, layout)?;
        self.0.apply(&mut rows, &contents(keys, key_layout)?, &contents(values, value_layout)?);
        Ok((CpuStorage::F32(rows), layout.shape().clone()))
    }

    fn bwd(
        &self,
        queries: &Tensor,
        keys: &Tensor,
        values: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let inputs = [&numbers(queries)?[..], &numbers(keys)?, &numbers(values)?];
        let [queries, keys, values] = (self.0.gradients(inputs, &numbers(gradient)?))
            .map(|slopes| Tensor::from_vec(slopes, gradient.shape(), &Device::Cpu).map(Some));
        Ok((queries?, keys?, values?))
    }
}

fn contents(storage: &CpuStorage, layout: &Layout) -> Result<Vec<f32>> {
    let Some((start, end)) = layout.contiguous_offsets() else {
        candle_core::bail!("a tensor has gaps")
    };
    Ok(storage.as_slice()?[start..end].to_vec())
}

pub(super) fn numbers(tensor: &Tensor) -> Result<Vec<f32>> {
    tensor.flatten_all()?.to_vec1()
}
