//! "Use on my phone": a second, encrypted way in, which exists only while the owner wants it.

mod certificate;
mod listener;
mod networks;
mod tailscale;

use std::{net::Ipv4Addr, path::PathBuf, sync::Arc, time::Duration};

use nudge_api::{Change, Error, PhoneAccess, PhoneRoute, Result, SetPhoneAccess};
use nudge_system::{Home, files};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, watch};

use crate::Host;

/// A laptop's address changes as it sleeps and moves.
const BETWEEN_LOOKS: Duration = Duration::from_secs(15);

pub struct Phone {
    /// Absent if this ends with the run.
    file: Option<PathBuf>,
    /// Without routes, which are looked up when asked for.
    status: watch::Sender<PhoneAccess>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    saved: Saved,
    open: Option<Open>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Saved {
    enabled: bool,
    /// Kept even while it is down: another route has another address, which no phone is paired with.
    route_id: Option<String>,
    port: u16,
    key_in_file: bool,
    certificate: Option<certificate::Certificate>,
}

struct Route {
    id: String,
    name: String,
    way: Way,
}

#[derive(Clone, PartialEq)]
enum Way {
    Tailscale { domain: String },
    Network(Ipv4Addr),
}

struct Open {
    way: Way,
    port: u16,
    listener: Option<listener::Running>,
}

impl Phone {
    pub fn load(home: &Home, lasting: bool) -> Result<Self> {
        let file = lasting.then(|| home.private().join("phone.json"));
        let text = file.as_deref().map(files::read_if_private).transpose()?.flatten();
        let saved: Saved = text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let status = watch::Sender::new(PhoneAccess { enabled: saved.enabled, ..PhoneAccess::default() });
        Ok(Self { file, status, state: Mutex::new(State { saved, open: None }) })
    }

    pub fn url(&self) -> Option<String> {
        self.status.borrow().url.clone()
    }

    /// Returns once phones are no longer let in.
    pub async fn turned_off(&self) {
        self.status.subscribe().wait_for(|status| !status.enabled).await.ok();
    }

    fn save(&self, saved: &Saved) -> Result<()> {
        let text = serde_json::to_vec(saved)?;
        Ok(self.file.iter().try_for_each(|file| files::replace(file, &text))?)
    }
}

pub async fn describe(host: &Host) -> PhoneAccess {
    let describe =
        |it: Route| PhoneRoute { is_tailscale: matches!(it.way, Way::Tailscale { .. }), id: it.id, name: it.name };
    let routes = routes(host).await.into_iter().map(describe).collect();
    PhoneAccess { routes, ..host.phone.status.borrow().clone() }
}

pub async fn set(host: &Arc<Host>, input: SetPhoneAccess) -> Result<()> {
    let state = &mut *host.phone.state.lock().await;
    let mut wanted = Saved { enabled: input.enabled, ..state.saved.clone() };
    if input.enabled {
        wanted.key_in_file |= input.insecure_storage == Some(true);
        wanted.route_id = input.route_id.or(wanted.route_id.filter(|_| state.open.is_some()));
        host.agents.keychain.forget_refusals().await;
        open(host, &mut state.open, &mut wanted).await?;
    } else {
        host.phone.status.send_replace(PhoneAccess::default());
        close(host, state.open.take()).await;
    }
    state.saved = wanted;
    host.phone.save(&state.saved)
}

/// Opens the way in after a start, and again when the computer's address has changed.
pub async fn keep_open(host: Arc<Host>) {
    let mut status = host.phone.status.subscribe();
    while status.wait_for(|status| status.enabled).await.is_ok() {
        reopen_if_lost(&host).await;
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

pub async fn shut_down(host: &Host) {
    if let Ok(mut state) = host.phone.state.try_lock() {
        close(host, state.open.take()).await;
    }
}

async fn reopen_if_lost(host: &Arc<Host>) {
    let State { saved, open: current } = &mut *host.phone.state.lock().await;
    let is_there =
        |open: &Open| open.listener.is_none() || networks::routes().iter().any(|route| route.way == open.way);
    if !saved.enabled || current.as_ref().is_some_and(is_there) {
        return;
    }
    let before = host.phone.status.borrow().clone();
    if let Err(error) = open(host, current, saved).await.and_then(|()| host.phone.save(saved)) {
        close(host, current.take()).await;
        host.phone.status.send_replace(PhoneAccess {
            enabled: true,
            error: Some(error.message),
            ..PhoneAccess::default()
        });
    }
    if *host.phone.status.borrow() != before {
        host.feed.publish(Change::Devices);
    }
}

/// The way that is open stays so until the new one works.
async fn open(host: &Arc<Host>, current: &mut Option<Open>, saved: &mut Saved) -> Result<()> {
    let route = routes(host).await.into_iter().find(|route| saved.route_id.as_ref().is_none_or(|id| *id == route.id));
    let Route { id, way, .. } = route.ok_or_else(|| {
        Error::unavailable("This computer is not on that network. Connect it to Wi-Fi, or choose another network.")
    })?;
    if current.as_ref().is_some_and(|open| open.way == way) {
        return Ok(());
    }
    let (name, fingerprint, listener) = match &way {
        Way::Tailscale { domain } => {
            saved.port = if saved.port == 0 { host.port } else { saved.port };
            tailscale::serve(host, saved.port).await?;
            (domain.clone(), None, None)
        }
        Way::Network(address) => {
            let (acceptor, fingerprint) = certificate::acceptor(host, saved, *address).await?;
            let listener = listener::start(host, *address, saved.port, acceptor).await?;
            saved.port = listener.port;
            (address.to_string(), Some(fingerprint), Some(listener))
        }
    };
    close(host, current.replace(Open { way, port: saved.port, listener })).await;
    saved.route_id = Some(id);
    let (url, route_id) = (Some(format!("https://{name}:{}", saved.port)), saved.route_id.clone());
    host.phone.status.send_replace(PhoneAccess { enabled: true, url, route_id, fingerprint, ..PhoneAccess::default() });
    Ok(())
}

async fn close(host: &Host, open: Option<Open>) {
    if let Some(Open { listener: None, port, .. }) = open {
        tailscale::stop_serving(host, port).await;
    }
}

async fn routes(host: &Host) -> Vec<Route> {
    tailscale::route(host).await.into_iter().chain(networks::routes()).collect()
}
