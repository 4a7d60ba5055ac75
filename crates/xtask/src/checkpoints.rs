//! Reports on an adapter's training, and saves it as it goes.

use edu_text_core::model::ModelFile;

/// At each tenth of the way, prints the loss and saves the model as it stands in the temporary folder.
pub fn saving<E: std::error::Error + Send + Sync + 'static>(
    name: &str,
) -> impl FnMut(f32, f32, &dyn Fn() -> Result<ModelFile, E>) + use<E> {
    let path = std::env::temp_dir().join(name).with_extension("checkpoint");
    println!("Checkpoints go to {}.", path.display());
    let (mut losses, mut saved) = (Vec::new(), 0);
    move |done, loss, so_far| {
        losses.push(f64::from(loss));
        if (10.0 * done) as usize > saved {
            saved += 1;
            let save = || anyhow::Ok(std::fs::write(&path, so_far()?.as_bytes())?);
            let failure = save().err().map(|error| format!(", not saved: {error}"));
            let loss = crate::metrics::mean(losses.drain(..));
            println!("{saved}0%: loss {loss:.3}{}", failure.unwrap_or_default());
        }
    }
}
