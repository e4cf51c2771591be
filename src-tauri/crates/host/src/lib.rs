//! Puts the board, the companion and the runner together in one process, behind one loopback listener.

mod agents;
mod apps;
mod backups;
mod computer;
mod control;
mod doctor;
mod folders;
mod follow;
mod http;
mod machine;
mod pairing;
mod routes;
mod standalone;

use std::{net::Ipv4Addr, path::PathBuf, sync::Arc};

use futures::future::BoxFuture;
use nudge_agents::Agents;
use nudge_api::{Caller, CallerKind, Error, Link, Result, Window, limits};
use nudge_board::BoardService;
use nudge_companion::{Companion, Feed};
use nudge_runner::{Preferences, Runner};
use nudge_system::{Config, Home, expand_tilde};
use tokio::{net::TcpListener, sync::watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use apps::connect;
pub use control::{Running, find_running};
pub use doctor::diagnose;
pub use nudge_agents::run_helper_if_asked;
pub use nudge_board::backups::{create as create_backup, restore as restore_backup};
use pairing::{Lifetime, Pairings};
pub use standalone::{link_for_command, serve_stdio};

/// What only the tray app can do.
pub trait Desktop: Send + Sync {
    fn pick(&self, file: bool) -> BoxFuture<'static, Option<PathBuf>>;
    fn open_window(&self, window: Window, path: Option<String>);
}

#[derive(Default)]
pub struct HostOptions {
    /// For this run only; it comes before the saved folder.
    pub workspace: Option<PathBuf>,
    /// Used if no folder is given or saved.
    pub fallback_workspace: Option<PathBuf>,
    pub port: Option<u16>,
    pub concurrency: Option<u8>,
    pub desktop: Option<Arc<dyn Desktop>>,
}

pub struct Host {
    home: Home,
    port: u16,
    board: Arc<BoardService>,
    companion: Arc<Companion>,
    agents: Arc<Agents>,
    feed: Arc<Feed>,
    pairings: Pairings,
    preferences: watch::Sender<Preferences>,
    desktop: Option<Arc<dyn Desktop>>,
    control: control::Claim,
    runner: TaskTracker,
    shutdown: CancellationToken,
}

impl Host {
    /// Fails with a conflict if another Nudge is running on the same folder.
    pub async fn start(home: Home, options: HostOptions) -> Result<Arc<Self>> {
        let control = control::Claim::take(&home).await?;
        let config = Config::load(&home)?;
        let concurrency = options.concurrency.or(config.concurrency).unwrap_or(1);
        if !(1..=limits::JOBS_AT_ONCE).contains(&concurrency) {
            return Err(Error::invalid("Nudge can work on 1 to 8 jobs at once. Set concurrency within that limit."));
        }
        let given = options.workspace.as_deref().map(folders::checked).transpose()?;
        let workspace = given.or(config.workspace.as_ref().map(expand_tilde)).or(options.fallback_workspace);
        let preferences = watch::Sender::new(Preferences { workspace, paused: config.paused });

        let pairings = Pairings::load(&home)?;
        let listener = listen(options.port, pairings.port()).await?;
        let port = listener.local_addr()?.port();
        if options.port.is_none() && port != pairings.port() {
            // Paired browsers keep calling the old address, so whoever has taken it has their tokens.
            pairings.revoke_all()?;
        }
        pairings.remember_port(port)?;

        let (agents, feed, url) = (Agents::new(home.clone())?, Feed::new(), url_of(port));
        let board = BoardService::open_local(&home.private())?;
        let chosen = preferences.subscribe();
        let workspace = move || chosen.borrow().workspace.clone();
        let companion = Companion::open(&home.private(), feed.clone(), agents.clone(), url.clone(), workspace)?;
        let runner = Runner {
            id: machine::id(&home)?,
            board: Link::local(board.clone(), Caller::new(CallerKind::Runner, nudge_board::OWNER_ID)),
            agents: agents.clone(),
            concurrency: concurrency.into(),
            tools_url: url.clone(),
            preferences: preferences.subscribe(),
        };
        control.announce(&url, &pairings.issue_token(Lifetime::ThisRun)?, options.desktop.is_some())?;

        let (desktop, shutdown) = (options.desktop, CancellationToken::new());
        let host = Arc::new(Self {
            home,
            port,
            board,
            companion,
            agents,
            feed,
            pairings,
            preferences,
            desktop,
            control,
            runner: TaskTracker::new(),
            shutdown,
        });
        host.runner.spawn(nudge_runner::work_jobs(runner, host.shutdown.clone()));
        tokio::spawn(host.shutdown.clone().run_until_cancelled_owned(computer::publish_changes(host.clone())));
        tokio::spawn(host.shutdown.clone().run_until_cancelled_owned(backups::keep_up(host.clone())));
        tokio::spawn(http::serve(listener, host.clone()));
        tracing::info!(version = env!("CARGO_PKG_VERSION"), port, "started");
        Ok(host)
    }

    pub fn url(&self) -> String {
        url_of(self.port)
    }

    pub fn owner_link(self: &Arc<Self>) -> Link {
        Link::local(self.clone(), self.owner())
    }

    /// Where one of the tray app's windows goes. Its pairing is not kept past this run.
    pub fn window_url(&self, path: &str) -> String {
        format!("{}{path}#pair={}", self.url(), self.pairings.issue_code(Lifetime::ThisRun).0)
    }

    /// Opens the page, paired, in the user's browser.
    pub fn open_browser(&self) -> Result<()> {
        let url = format!("{}/#pair={}", self.url(), self.pairings.issue_code(Lifetime::Lasting).0);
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
        self.runner.close();
        tokio::join!(self.runner.wait(), self.companion.shut_down(), self.agents.shut_down());
        self.control.withdraw();
        tracing::info!("stopped");
    }

    fn owner(&self) -> Caller {
        Caller::new(CallerKind::Owner, nudge_board::OWNER_ID)
    }

    async fn authenticate(&self, token: &str) -> Result<Option<Caller>> {
        if self.pairings.knows(token) {
            return Ok(Some(self.owner()));
        }
        match self.companion.authenticate(token) {
            Some(caller) => Ok(Some(caller)),
            None => self.board.authenticate(token).await,
        }
    }
}

fn url_of(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}

/// The port of last time keeps paired browsers working, but is not worth failing to start for.
async fn listen(asked: Option<u16>, remembered: u16) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match (bind(asked.unwrap_or(remembered)).await, asked) {
        (Ok(listener), _) => Ok(listener),
        (Err(error), Some(port)) => {
            Err(Error::unavailable(format!("Port {port} cannot be used ({error}). Choose another with --port.")))
        }
        (Err(_), None) => Ok(bind(0).await?),
    }
}
