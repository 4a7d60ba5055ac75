use crate::data::Data;

pub fn evaluate(_: &Data) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
