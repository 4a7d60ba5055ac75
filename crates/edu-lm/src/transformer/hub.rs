//! Downloads a model's files, once.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Transformer, failure};
use crate::Error;

/// How far a download has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The file's name within the model, such as `model.safetensors`.
    pub file: &'a str,
    /// The bytes that have arrived. It is 0 in the first report on each file.
    pub done: u64,
    /// The file's length, if the server gave it.
    pub total: Option<u64>,
}

/// Where named models come from, and where they are kept.
///
/// ```no_run
/// let hub = edu_lm::Hub { cache: "models".into(), ..edu_lm::Hub::new()? };
/// let model = hub.load("distilbert/distilbert-base-uncased", |_| {})?;
/// # Ok::<(), edu_lm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hub {
    /// The address of Hugging Face or a mirror of it.
    pub endpoint: String,
    /// Holds a folder `owner/model` for each model.
    pub cache: PathBuf,
}

impl Hub {
    /// Hugging Face, with files kept in `edu-text/models` under the user's cache folder.
    pub fn new() -> Result<Self, Error> {
        let cache = dirs::cache_dir().ok_or_else(|| failure("the user has no cache folder"))?;
        Ok(Self { endpoint: "https://huggingface.co".into(), cache: cache.join("edu-text/models") })
    }

    /// Loads the model called `owner/model`. Only files that the cache lacks are fetched.
    pub fn load(
        &self,
        name: &str,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Transformer, Error> {
        let is_part = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if !name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model)) {
            return Err(Error::NoSuchModel(name.into()));
        }
        Transformer::assemble(|file| {
            let path = self.cache.join(name).join(file);
            if !path.is_file() {
                let url = format!("{}/{name}/resolve/main/{file}", self.endpoint);
                download(&url, &path, |done, total| progress(Progress { file, done, total }))
                    .map_err(|reason| Error::Download { url, reason: reason.to_string() })?;
            }
            Ok(path)
        })
    }
}

/// The file appears at `path` only when it is whole.
fn download(
    url: &str,
    path: &Path,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<(), ureq::Error> {
    let agent: Agent = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(300)))
        .build()
        .into();
    let body = agent.get(url).call()?.into_body();
    let (total, mut reader) = (body.content_length(), body.into_reader());

    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut unfinished = tempfile::NamedTempFile::new_in(folder)?;
    let (mut buffer, mut done) = (vec![0; 1 << 18], 0);
    progress(done, total);
    while let length @ 1.. = reader.read(&mut buffer)? {
        unfinished.write_all(&buffer[..length])?;
        done += length as u64;
        progress(done, total);
    }
    unfinished.persist(path).map_err(|failed| failed.error)?;
    Ok(())
}
