//! One-use codes, and the tokens that browsers get for them. Only fingerprints are kept.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use nudge_api::{Caller, CreatePairing, Error, Pairing, Result, Time};
use nudge_system::{Home, files, secret};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::Host;

const CODE_LIFE: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub enum Lifetime {
    Lasting,
    ThisRun,
}

pub struct Pairings {
    file: PathBuf,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    saved: Saved,
    tokens_of_this_run: HashSet<String>,
    codes: HashMap<String, (Time, Lifetime)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Saved {
    port: u16,
    devices: Vec<Device>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Device {
    fingerprint: String,
    paired_at: Time,
}

pub async fn create_pairing(host: &Arc<Host>, _: &Caller, _: CreatePairing) -> Result<Pairing> {
    let (code, expires_at) = host.pairings.issue_code(Lifetime::Lasting);
    Ok(Pairing { url: format!("{}/#pair={code}", host.url()), expires_at })
}

impl Pairings {
    pub fn load(home: &Home) -> Result<Self> {
        let file = home.private().join("pairings.json");
        let saved = files::read_if_present(&file)?.and_then(|text| {
            serde_json::from_str(&text)
                .inspect_err(|_| tracing::warn!("the pairings were damaged; browsers must pair again"))
                .ok()
        });
        Ok(Self { file, state: Mutex::new(State { saved: saved.unwrap_or_default(), ..State::default() }) })
    }

    /// The port of the last run, or 0.
    pub fn port(&self) -> u16 {
        self.state.lock().saved.port
    }

    pub fn remember_port(&self, port: u16) -> Result<()> {
        if self.port() == port { Ok(()) } else { self.save(|saved| saved.port = port) }
    }

    pub fn revoke_all(&self) -> Result<()> {
        if self.state.lock().saved.devices.is_empty() { Ok(()) } else { self.save(|saved| saved.devices.clear()) }
    }

    /// Returns the code and when it expires.
    pub fn issue_code(&self, lifetime: Lifetime) -> (String, Time) {
        let (code, now) = (secret::new_token(""), Time::now());
        let codes = &mut self.state.lock().codes;
        codes.retain(|_, (expires_at, _)| *expires_at > now);
        codes.insert(secret::fingerprint(&code), (now.after(CODE_LIFE), lifetime));
        (code, now.after(CODE_LIFE))
    }

    pub fn redeem(&self, code: &str) -> Result<String> {
        let issued = self.state.lock().codes.remove(&secret::fingerprint(code));
        match issued {
            Some((expires_at, lifetime)) if expires_at > Time::now() => self.issue_token(lifetime),
            _ => Err(Error::unauthenticated(
                "This link was used already or has expired. Get a new one from Nudge's panel.",
            )),
        }
    }

    pub fn issue_token(&self, lifetime: Lifetime) -> Result<String> {
        let token = secret::new_token("nown_");
        let fingerprint = secret::fingerprint(&token);
        match lifetime {
            Lifetime::Lasting => {
                self.save(|saved| saved.devices.push(Device { fingerprint, paired_at: Time::now() }))?
            }
            Lifetime::ThisRun => _ = self.state.lock().tokens_of_this_run.insert(fingerprint),
        }
        Ok(token)
    }

    pub fn knows(&self, token: &str) -> bool {
        let (state, fingerprint) = (self.state.lock(), secret::fingerprint(token));
        state.tokens_of_this_run.contains(&fingerprint)
            || state.saved.devices.iter().any(|it| it.fingerprint == fingerprint)
    }

    fn save(&self, change: impl FnOnce(&mut Saved)) -> Result<()> {
        let mut state = self.state.lock();
        let mut changed = state.saved.clone();
        change(&mut changed);
        files::replace(&self.file, &serde_json::to_vec(&changed)?)?;
        state.saved = changed;
        Ok(())
    }
}

#[test]
fn a_code_expires() {
    let folder = tempfile::tempdir().unwrap();
    let pairings = Pairings::load(&Home::at(folder.path()).unwrap()).unwrap();
    let (code, expires_at) = pairings.issue_code(Lifetime::Lasting);
    assert!((590..=600).contains(&expires_at.remaining().as_secs()));
    pairings.state.lock().codes.values_mut().for_each(|(expires_at, _)| *expires_at = Time::now());
    assert!(pairings.redeem(&code).unwrap_err().message.contains("expired"));
}
