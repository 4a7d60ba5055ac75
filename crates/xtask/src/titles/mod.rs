use crate::data::Data;

pub fn train_selector(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}

pub fn train_compressor(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}

pub fn evaluate(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}

pub fn evaluate_compressor(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
