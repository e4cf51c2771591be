//! Puts the board, the companion and the runner together in one process, behind one loopback listener.

mod agents;
mod apps;
mod backups;
mod computer;
mod control;
mod doctor;
mod folders;
mod follow;
mod guests;
mod http;
mod machine;
mod pairing;
mod phone;
mod review;
mod routes;
mod standalone;
mod starting;

use std::{path::PathBuf, sync::Arc};

use futures::future::BoxFuture;
use nudge_agents::Agents;
use nudge_api::{Caller, CallerKind, Link, Result, Window};
use nudge_board::BoardService;
use nudge_companion::{Companion, Feed};
use nudge_runner::{Preferences, Runner};
use nudge_system::Home;
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use apps::connect;
pub use control::{Running, find_running};
pub use doctor::diagnose;
pub use nudge_agents::run_helper_if_asked;
pub use nudge_board::backups::{create as create_backup, restore as restore_backup};
use pairing::{Kind, Pairings};
pub use standalone::{link_for_command, serve_stdio};

/// What only the tray app can do.
pub trait Desktop: Send + Sync {
    fn pick(&self, file: bool) -> BoxFuture<'static, Option<PathBuf>>;
    fn open_window(&self, window: Window, path: Option<String>);
}

#[derive(Default)]
pub struct HostOptions {
    pub roles: Roles,
    /// For this run only; it comes before the saved folder.
    pub workspace: Option<PathBuf>,
    /// Used if no folder is given or saved.
    pub fallback_workspace: Option<PathBuf>,
    pub port: Option<u16>,
    pub concurrency: Option<u8>,
    pub desktop: Option<Arc<dyn Desktop>>,
    pub reset_pairing: bool,
    /// Another page that may call this Nudge.
    pub app_url: Option<String>,
    pub preferred_agent: Option<String>,
}

/// With one role alone, pairings end with the run.
#[derive(Default, PartialEq)]
pub enum Roles {
    #[default]
    All,
    Chat,
    /// It runs beside any other Nudge. Its page is only for answering approvals.
    Runner {
        instance: Option<String>,
    },
}

pub struct Host {
    home: Home,
    port: u16,
    board: Arc<BoardService>,
    companion: Arc<Companion>,
    runner: Arc<Runner>,
    agents: Arc<Agents>,
    feed: Arc<Feed>,
    pairings: Pairings,
    phone: phone::Phone,
    app_origin: Option<String>,
    preferred_agent: Option<String>,
    preferences: watch::Sender<Preferences>,
    desktop: Option<Arc<dyn Desktop>>,
    /// Absent for a runner alone.
    control: Option<control::Claim>,
    /// Absent if this process works no jobs.
    seat: Option<machine::Seat>,
    working: TaskTracker,
    shutdown: CancellationToken,
}

impl Host {
    pub fn url(&self) -> String {
        url_of(self.port)
    }

    /// Absent if this process works no jobs.
    pub fn machine_id(&self) -> Option<String> {
        self.seat.as_ref().map(|_| self.runner.id.clone())
    }

    pub fn owner_link(self: &Arc<Self>) -> Link {
        Link::local(self.clone(), self.owner())
    }

    /// Where one of the tray app's windows goes. Its pairing is not kept past this run.
    pub fn window_url(&self, path: &str) -> String {
        format!("{}{path}#pair={}", self.url(), self.pairings.issue_code(Kind::Window).0)
    }

    /// Opens the page, paired, in the user's browser.
    pub fn open_browser(&self) -> Result<()> {
        let url = format!("{}/#pair={}", self.url(), self.pairings.issue_code(Kind::Browser).0);
        // Other users can read a command line, so the browser gets an owner-only file that leads to the link.
        // Browsers that are sandboxed cannot read it; for those there is the printed link.
        let file = self.home.private().join("open-nudge.html");
        let page = format!("<!doctype html><title>Nudge</title><meta http-equiv=\"refresh\" content=\"0;url={url}\">");
        nudge_system::files::replace(&file, page.as_bytes())?;
        Ok(open::that_detached(file)?)
    }

    pub fn replies_under_way(&self) -> usize {
        self.companion.replies_under_way()
    }

    /// Puts running jobs back in the queue, and returns once no agent is left.
    pub async fn shut_down(&self) {
        self.shutdown.cancel();
        self.working.close();
        tokio::join!(self.working.wait(), self.companion.shut_down(), self.agents.shut_down(), phone::shut_down(self));
        self.control.iter().for_each(control::Claim::withdraw);
        tracing::info!("stopped");
    }

    fn owner(&self) -> Caller {
        Caller::new(CallerKind::Owner, nudge_board::OWNER_ID)
    }

    async fn authenticate(&self, token: &str) -> Result<Option<Caller>> {
        match self.pairings.authenticate(token).or_else(|| self.companion.authenticate(token)) {
            Some(caller) => Ok(Some(caller)),
            None => self.board.authenticate(token).await,
        }
    }
}

fn url_of(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}
