use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;

/// What is kept was made from no more text than this, and so memory stays constant.
const MOST_BYTES: usize = 2 << 20;
/// What even a short key is counted as.
const LEAST_BYTES: usize = 1 << 10;

/// What was prepared for recent rows, since many in turn share a text or a question.
pub struct Cache<T>(Mutex<(HashMap<String, Arc<T>>, usize)>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Cache<T> {
    /// The value of `key`, which is the text that `make` works from.
    pub fn get(&self, key: &str, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = lock().0.get(key) {
            return Ok(value.clone());
        }
        let value = Arc::new(make()?);
        let (values, bytes) = &mut *lock();
        if *bytes > MOST_BYTES {
            values.clear();
            *bytes = 0;
        }
        *bytes += key.len().max(LEAST_BYTES);
        values.insert(key.into(), value.clone());
        Ok(value)
    }
}
