use crate::data::Data;

pub fn train(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}

pub fn evaluate(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
