//! Downloads a model's files, once.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use edu_text_core::model::{Card, ModelFile};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::{Published, Transformer, failure};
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
    /// The cache of Hugging Face's own tools. Files that it has are read there, and none is added.
    pub shared_cache: Option<PathBuf>,
    /// Whether a file that no cache has is an error, and is not fetched.
    pub offline: bool,
    /// How long the server may send nothing before a download fails.
    pub timeout: Duration,
}

impl Hub {
    /// Hugging Face, with files kept in `edu-text/models` under the user's cache folder, and a
    /// time-out of a minute.
    ///
    /// # Errors
    ///
    /// If no cache folder can be found.
    pub fn new() -> Result<Self, Error> {
        Self::from_variables(&|_| None)
    }

    /// [`Hub::new`], changed by `HF_HOME`, `HF_ENDPOINT`, `HF_HUB_OFFLINE` and
    /// `HF_HUB_DOWNLOAD_TIMEOUT`. Under `HF_HOME`, `hub` is the shared cache, and downloads go in
    /// `edu-text/models`.
    ///
    /// # Errors
    ///
    /// If no cache folder can be found, or the time-out is not whole seconds.
    pub fn from_env() -> Result<Self, Error> {
        Self::from_variables(&|name| env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn from_variables(variable: &dyn Fn(&str) -> Option<String>) -> Result<Self, Error> {
        let home = variable("HF_HOME").map(PathBuf::from);
        let cache = home.clone().or_else(dirs::cache_dir);
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").map_or(Ok(60), |it| it.parse::<u32>());
        let seconds =
            seconds.map_err(|_| failure("HF_HUB_DOWNLOAD_TIMEOUT must be whole seconds"))?;
        let is_true = |it: String| ["1", "ON", "YES", "TRUE"].contains(&it.to_uppercase().as_str());
        Ok(Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            cache: cache
                .ok_or_else(|| failure("the user has no cache folder"))?
                .join("edu-text/models"),
            shared_cache: home.map(|home| home.join("hub")),
            offline: variable("HF_HUB_OFFLINE").is_some_and(is_true),
            timeout: Duration::from_secs(seconds.into()),
        })
    }

    /// Loads the model called `owner/model`. Only files that the caches lack are fetched.
    ///
    /// # Errors
    ///
    /// If the name is not a model's, a download fails, or the files are damaged or not supported.
    pub fn load(
        &self,
        name: &str,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Transformer, Error> {
        self.fetch(name, &mut progress)?.assemble()
    }

    /// Makes the two files that [`MaskedModel::from_bytes`](crate::MaskedModel::from_bytes) loads,
    /// from an uncased ALBERT. A piece of letters becomes a filler if `is_word` accepts it.
    ///
    /// # Errors
    ///
    /// If the name is not a model's, a download fails, or the files are damaged or not supported.
    pub fn convert(
        &self,
        name: &str,
        is_word: impl Fn(&str) -> bool,
        card: &Card,
    ) -> Result<[ModelFile; 2], Error> {
        self.fetch(name, &mut |_| {})?.convert(&is_word, card)
    }

    fn fetch(
        &self,
        name: &str,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Published, Error> {
        let is_part = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if !name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model)) {
            return Err(Error::NoSuchModel(name.into()));
        }
        let folders = [Some(self.cache.join(name)), self.shared_snapshot(name)];
        Published::read(&mut |file| {
            let mut cached = folders.iter().flatten().map(|folder| folder.join(file));
            if let Some(path) = cached.find(|path| path.is_file()) {
                return Ok(path);
            }
            let path = self.cache.join(name).join(file);
            let url = format!("{}/{name}/resolve/main/{file}", self.endpoint.trim_end_matches('/'));
            let reason = if self.offline {
                format!("offline mode is on, and there is no {}", path.display())
            } else {
                let report = |done, total| progress(Progress { file, done, total });
                match download(&url, &path, self.timeout, report) {
                    Ok(()) => return Ok(path),
                    Err(error) => error.to_string(),
                }
            };
            Err(Error::Download { url, reason })
        })
    }

    /// The folder of the model's main branch in the shared cache.
    fn shared_snapshot(&self, name: &str) -> Option<PathBuf> {
        let model =
            self.shared_cache.as_ref()?.join(format!("models--{}", name.replace('/', "--")));
        let commit = fs::read_to_string(model.join("refs/main")).ok()?;
        Some(model.join("snapshots").join(commit.trim()))
    }
}

/// The file appears at `path` only when it is whole.
fn download(
    url: &str,
    path: &Path,
    timeout: Duration,
    mut progress: impl FnMut(u64, Option<u64>),
) -> Result<(), ureq::Error> {
    let agent: Agent = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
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
