//! Secrets that Nudge must read back, kept by the operating system. There is no fallback to a file.

use std::{collections::HashMap, io, sync::Arc, thread, time::Duration};

use keyring_core::{CredentialStore, Entry, Error};
use tokio::sync::{Mutex, oneshot};

use crate::{Home, secret};

/// A locked keychain blocks until the user has typed its password.
const PATIENCE: Duration = Duration::from_secs(60);

type Open = dyn Fn() -> Result<Arc<CredentialStore>, Error> + Send + Sync;

pub struct Keychain {
    service: String,
    open: Arc<Open>,
    /// Each read may raise a prompt, so its result is kept, and a refusal too.
    known: Mutex<HashMap<String, Result<Option<String>, String>>>,
}

impl Keychain {
    /// Each home folder has entries of its own.
    pub fn of(home: &Home) -> Self {
        let service = format!("Nudge {}", &secret::fingerprint(&*home.root().to_string_lossy())[..8]);
        Self { service, open: Arc::new(open_system_store), known: Mutex::default() }
    }

    /// A keychain that is locked or absent is an error, never "no such entry".
    pub async fn read(&self, name: &str) -> io::Result<Option<String>> {
        let mut known = self.known.lock().await;
        if !known.contains_key(name) {
            known.insert(name.into(), self.with_entry(name, |entry| absent_is_none(entry.get_password())).await);
        }
        known[name].clone().map_err(io::Error::other)
    }

    /// Without a value, removes the entry.
    pub async fn write(&self, name: &str, value: Option<String>) -> io::Result<()> {
        let stored = value.clone();
        let change = move |entry: Entry| match stored {
            Some(value) => entry.set_password(&value),
            None => absent_is_none(entry.delete_credential()).map(drop),
        };
        self.with_entry(name, change).await.map_err(io::Error::other)?;
        self.known.lock().await.insert(name.into(), Ok(value));
        Ok(())
    }

    /// For when the user asks to try again.
    pub async fn forget_refusals(&self) {
        self.known.lock().await.retain(|_, result| result.is_ok());
    }

    pub async fn check(&self) -> io::Result<()> {
        self.with_entry("check", |entry| absent_is_none(entry.get_password()).map(drop)).await.map_err(io::Error::other)
    }

    async fn with_entry<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce(Entry) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, String> {
        let (open, service, name) = (self.open.clone(), self.service.clone(), name.to_owned());
        let (done, result) = oneshot::channel();
        // A thread of its own, since the call may never return.
        thread::spawn(move || {
            let absent =
                |error| format!("No keychain was found. Install and start one, such as GNOME Keyring.\n{error}");
            let refused = |error| format!("The keychain is locked or refused. Unlock it, then try again.\n{error}");
            done.send(
                open()
                    .map_err(absent)
                    .and_then(|store| store.build(&service, &name, None).and_then(work).map_err(refused)),
            )
        });
        let answer = tokio::time::timeout(PATIENCE, result).await.ok().and_then(Result::ok);
        answer.unwrap_or_else(|| Err("The keychain did not answer. Unlock it, then try again.".into()))
    }
}

fn absent_is_none<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::NoEntry) => Ok(None),
        other => other.map(Some),
    }
}

fn open_system_store() -> Result<Arc<CredentialStore>, Error> {
    #[cfg(target_os = "macos")]
    use apple_native_keyring_store::keychain::Store;
    #[cfg(windows)]
    use windows_native_keyring_store::Store;
    #[cfg(target_os = "linux")]
    use zbus_secret_service_keyring_store::Store;
    Ok(Store::new()?)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Holds one key, and counts how often it is opened. The first `refusals` openings fail.
    fn counting(refusals: usize) -> (Keychain, Arc<AtomicUsize>) {
        let store: Arc<CredentialStore> = keyring_core::mock::Store::new().unwrap();
        store.build("test", "key", None).unwrap().set_password("secret").unwrap();
        let opened = Arc::new(AtomicUsize::new(0));
        let count = opened.clone();
        let open = move || match count.fetch_add(1, SeqCst) < refusals {
            true => Err(Error::NoStorageAccess("locked".into())),
            false => Ok(store.clone()),
        };
        (Keychain { service: "test".into(), open: Arc::new(open), known: Mutex::default() }, opened)
    }

    #[tokio::test]
    async fn a_key_is_read_once_and_only_when_needed() {
        let (keychain, opened) = counting(0);
        assert_eq!(opened.load(SeqCst), 0);
        for _ in 0..5 {
            assert_eq!(keychain.read("key").await.unwrap().as_deref(), Some("secret"));
        }
        assert_eq!(opened.load(SeqCst), 1);
    }

    #[tokio::test]
    async fn a_refusal_is_not_emptiness_and_is_not_retried_unasked() {
        let (keychain, opened) = counting(1);
        assert!(keychain.read("key").await.is_err() && keychain.read("key").await.is_err());
        assert_eq!(opened.load(SeqCst), 1);
        keychain.forget_refusals().await;
        assert_eq!(keychain.read("key").await.unwrap().as_deref(), Some("secret"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_keychain_that_hangs_is_given_up_on() {
        let open = || loop {
            thread::park();
        };
        let keychain = Keychain { service: "test".into(), open: Arc::new(open), known: Mutex::default() };
        assert!(keychain.read("key").await.unwrap_err().to_string().contains("did not answer"));
    }
}
