//! One-use codes, and the tokens that browsers and phones get for them. Only fingerprints are kept.

mod guesses;
mod names;
mod operations;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    time::Duration,
};

use nudge_api::{Caller, CallerKind, Error, Result, Time};
use nudge_board::OWNER_ID;
use nudge_system::{Home, files, secret};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use guesses::Guesses;
pub use operations::*;

const CODE_LIFE: Duration = Duration::from_secs(600);
/// Saving at every call would wear the disk.
const LAST_USE_PRECISION: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The app's own windows and commands: the owner, until this run ends.
    Window,
    Browser,
    Phone,
}

pub struct Pairings {
    /// Absent if pairings end with this run.
    file: Option<PathBuf>,
    saved: watch::Sender<Saved>,
    passing: Mutex<Passing>,
}

#[derive(Default)]
struct Passing {
    window_tokens: HashSet<String>,
    codes: HashMap<String, (Time, Kind)>,
    guesses: Guesses,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Saved {
    port: u16,
    devices: Vec<Device>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Device {
    id: String,
    name: String,
    is_phone: bool,
    fingerprint: String,
    paired_at: Time,
    last_used_at: Time,
}

impl Pairings {
    pub fn load(home: &Home) -> Result<Self> {
        let file = home.private().join("pairings.json");
        let saved = files::read_if_private(&file)?.and_then(|text| {
            serde_json::from_str(&text)
                .inspect_err(|_| tracing::warn!("the pairings were damaged; browsers must pair again"))
                .ok()
        });
        Ok(Self { file: Some(file), saved: watch::Sender::new(saved.unwrap_or_default()), passing: Mutex::default() })
    }

    pub fn in_memory() -> Self {
        Self { file: None, saved: watch::Sender::default(), passing: Mutex::default() }
    }

    /// The port of the last run, or 0.
    pub fn port(&self) -> u16 {
        self.saved.borrow().port
    }

    pub fn remember_port(&self, port: u16) -> Result<()> {
        if self.port() == port { Ok(()) } else { self.save(|saved| saved.port = port) }
    }

    /// Phones come by an address of their own, so a change of this one's leaves them paired.
    pub fn revoke_browsers(&self) -> Result<()> {
        self.save(|saved| saved.devices.retain(|device| device.is_phone))
    }

    pub fn revoke_all(&self) -> Result<()> {
        self.save(|saved| saved.devices.clear())
    }

    /// Returns the code and when it expires.
    pub fn issue_code(&self, kind: Kind) -> (String, Time) {
        let (code, now) = (secret::new_token(""), Time::now());
        let codes = &mut self.passing.lock().codes;
        codes.retain(|_, (expires_at, _)| *expires_at > now);
        codes.insert(secret::fingerprint(&code), (now.after(CODE_LIFE), kind));
        (code, now.after(CODE_LIFE))
    }

    /// `source` is where the request came from, for counting wrong guesses.
    pub fn redeem(&self, code: &str, source: String, user_agent: &str) -> Result<String> {
        let mut passing = self.passing.lock();
        let fingerprint = secret::fingerprint(code);
        let kind =
            passing.codes.get(&fingerprint).filter(|(expires_at, _)| *expires_at > Time::now()).map(|(_, kind)| *kind);
        // No guesser may keep the app's own window shut.
        if kind != Some(Kind::Window) {
            passing.guesses.admit(source, kind.is_none())?;
        }
        passing.codes.remove(&fingerprint);
        drop(passing);
        let used =
            || Error::unauthenticated("This link was used already or has expired. Get a new one from Nudge's panel.");
        self.issue_token(kind.ok_or_else(used)?, user_agent)
    }

    pub fn issue_token(&self, kind: Kind, user_agent: &str) -> Result<String> {
        let (is_phone, now) = (kind == Kind::Phone, Time::now());
        let token = secret::new_token(if is_phone { "ndev_" } else { "nown_" });
        let (id, name, fingerprint) =
            (secret::new_id("device"), names::of_browser(user_agent), secret::fingerprint(&token));
        if kind == Kind::Window {
            self.passing.lock().window_tokens.insert(fingerprint);
        } else {
            self.save(|saved| {
                saved.devices.push(Device { id, name, is_phone, fingerprint, paired_at: now, last_used_at: now })
            })?;
        }
        Ok(token)
    }

    pub fn authenticate(&self, token: &str) -> Option<Caller> {
        let fingerprint = secret::fingerprint(token);
        if self.passing.lock().window_tokens.contains(&fingerprint) {
            return Some(Caller::new(CallerKind::Owner, OWNER_ID));
        }
        let device = self.saved.borrow().devices.iter().find(|device| device.fingerprint == fingerprint)?.clone();
        if device.last_used_at.after(LAST_USE_PRECISION) < Time::now()
            && let Err(error) = self.change(&device.id, |device| device.last_used_at = Time::now())
        {
            tracing::warn!("a device's last use was not saved: {error}");
        }
        let kind = if device.is_phone { CallerKind::Device } else { CallerKind::Owner };
        Some(Caller { device_id: Some(device.id), ..Caller::new(kind, OWNER_ID) })
    }

    /// Returns once the device is no longer paired.
    pub async fn revoked(&self, id: &str) {
        self.saved.subscribe().wait_for(|saved| saved.devices.iter().all(|device| device.id != id)).await.ok();
    }

    fn change(&self, id: &str, change: impl FnOnce(&mut Device)) -> Result<()> {
        self.save(|saved| _ = saved.devices.iter_mut().find(|device| device.id == id).map(change))
    }

    fn save(&self, change: impl FnOnce(&mut Saved)) -> Result<()> {
        let _one_at_a_time = self.passing.lock();
        let mut changed = self.saved.borrow().clone();
        change(&mut changed);
        if let Some(file) = &self.file {
            files::replace(file, &serde_json::to_vec(&changed)?)?;
        }
        self.saved.send_replace(changed);
        Ok(())
    }
}

#[test]
fn a_code_expires() {
    let pairings = Pairings::in_memory();
    let (code, expires_at) = pairings.issue_code(Kind::Browser);
    assert!((590..=600).contains(&expires_at.remaining().as_secs()));
    pairings.passing.lock().codes.values_mut().for_each(|(expires_at, _)| *expires_at = Time::now());
    assert!(pairings.redeem(&code, String::new(), "").unwrap_err().message.contains("expired"));
}
