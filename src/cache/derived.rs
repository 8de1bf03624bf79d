//! What this build of the judge works out from content alone, such as a page from a student's results.
//! A regrade finds it here, and does that work only for what has changed.

use std::convert::Infallible;
use std::sync::Arc;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::{Cache, Key, KeyBuilder};
use crate::base::time_budget::with_wholeness;
use crate::{message, os};

/// The default keeps nothing.
#[derive(Clone, Default)]
pub struct Derived(Option<(Arc<Cache>, Key)>);

impl Derived {
    pub fn kept_in(cache: Arc<Cache>) -> Self {
        let judge = os::machine::own_binary().and_then(std::fs::metadata).ok();
        let build = |file| Key::of("build").bytes(env!("CARGO_PKG_VERSION")).installed(Some(file)).finish();
        Self(judge.map(|file| (cache, build(file))))
    }

    /// `inputs` must add all that `make` reads. The value is stored without the names of its fields, so one
    /// that skips any goes into a [`Json`].
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        kind: &str,
        inputs: impl FnOnce(KeyBuilder) -> KeyBuilder,
        make: impl FnOnce() -> T,
    ) -> T {
        let Ok(value) = self.get_or_try(kind, inputs, || Ok::<T, Infallible>(make()));
        value
    }

    /// An `Err` is not kept, nor is a value that may lack something for want of time.
    pub fn get_or_try<T: Serialize + DeserializeOwned, E>(
        &self,
        kind: &str,
        inputs: impl FnOnce(KeyBuilder) -> KeyBuilder,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some((cache, build)) = &self.0 else { return make() };
        let key = inputs(Key::of(kind).key(*build)).finish();
        if let Some(known) = cache.get(key).and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
            return Ok(known);
        }
        let (value, is_whole) = with_wholeness(make);
        let value = value?;
        if is_whole && let Ok(bytes) = postcard::to_stdvec(&value) {
            cache.put(key, &bytes);
        }
        Ok(value)
    }
}

/// A value that is stored as JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = message::with_values(|| serde_json::to_string(&self.0));
        serializer.serialize_str(&json.map_err(ser::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::from_str(<&str>::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::base::parallel;
    use crate::base::time_budget::TimeBudget;

    #[test]
    fn what_was_cut_short_is_not_kept_nor_is_what_rests_on_it() {
        let folder = tempfile::tempdir().unwrap();
        let derived = Derived::kept_in(Arc::new(Cache::in_folder(folder.path().into(), 1 << 20)));
        let whole = |seconds: u64| {
            let work = || !TimeBudget::of(Duration::from_secs(seconds)).is_spent();
            let part = || derived.get_or_make("part", |key| key, work);
            derived.get_or_make("whole", |key| key, || parallel::join(part, || ()).0)
        };
        assert!(!whole(0));
        assert!(whole(60));
        // Another test may cut its own work short at the same moment.
        assert!((0..100).any(|_| whole(60) && whole(0)), "a finished value is kept");
    }
}
