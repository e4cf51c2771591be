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
use pairing::{Kind, Pairings};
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
    /// Works no jobs, and forgets its pairings when it ends.
    pub chat_only: bool,
    pub reset_pairing: bool,
    /// Another page that may call this Nudge.
    pub app_url: Option<String>,
    pub preferred_agent: Option<String>,
}

pub struct Host {
    home: Home,
    port: u16,
    board: Arc<BoardService>,
    companion: Arc<Companion>,
    agents: Arc<Agents>,
    feed: Arc<Feed>,
    pairings: Pairings,
    phone: phone::Phone,
    app_origin: Option<String>,
    preferred_agent: Option<String>,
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

        let app_origin = options.app_url.as_deref().map(origin_of).transpose()?;
        if options.reset_pairing {
            Pairings::load(&home)?.revoke_all()?;
        }
        let pairings = if options.chat_only { Pairings::in_memory() } else { Pairings::load(&home)? };
        let phone = phone::Phone::load(&home, !options.chat_only)?;
        let listener = listen(options.port, pairings.port()).await?;
        let port = listener.local_addr()?.port();
        if options.port.is_none() && ![0, port].contains(&pairings.port()) {
            // Paired browsers keep calling the old address, so whoever has taken it has their tokens.
            pairings.revoke_browsers()?;
        }
        pairings.remember_port(port)?;

        let (agents, feed, url) = (Agents::new(home.clone())?, Feed::new(), url_of(port));
        let board = BoardService::open_local(&home.private())?;
        let chosen = preferences.subscribe();
        let companion = Companion::open(nudge_companion::Parts {
            home: home.clone(),
            feed: feed.clone(),
            agents: agents.clone(),
            board: board.clone(),
            tools_url: url.clone(),
            default_workspace: Box::new(move || chosen.borrow().workspace.clone()),
        })?;
        let preferred_agent = options.preferred_agent.map(|name| agents.identify(&name)).transpose()?.map(|(id, _)| id);
        let runner = Runner {
            id: machine::id(&home)?,
            home: home.clone(),
            board: Link::local(board.clone(), Caller::new(CallerKind::Runner, nudge_board::OWNER_ID)),
            agents: agents.clone(),
            concurrency: concurrency.into(),
            tools_url: url.clone(),
            preferences: preferences.subscribe(),
        };
        control.announce(&url, &pairings.issue_token(Kind::Window, "")?, options.desktop.is_some())?;

        let (desktop, shutdown) = (options.desktop, CancellationToken::new());
        let host = Arc::new(Self {
            home,
            port,
            board,
            companion,
            agents,
            feed,
            pairings,
            phone,
            app_origin,
            preferred_agent,
            preferences,
            desktop,
            control,
            runner: TaskTracker::new(),
            shutdown,
        });
        if !options.chat_only {
            host.runner.spawn(nudge_runner::work_jobs(runner, host.shutdown.clone()));
        }
        tokio::spawn(host.shutdown.clone().run_until_cancelled_owned(phone::keep_open(host.clone())));
        tokio::spawn(host.shutdown.clone().run_until_cancelled_owned(computer::publish_changes(host.clone())));
        tokio::spawn(host.shutdown.clone().run_until_cancelled_owned(backups::keep_up(host.clone())));
        // Answers are small and awaited, so they should leave at once.
        let listener = axum::serve::ListenerExt::tap_io(listener, |stream| _ = stream.set_nodelay(true));
        tokio::spawn(http::serve(listener, host.clone(), CancellationToken::new()));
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
        self.runner.close();
        tokio::join!(self.runner.wait(), self.companion.shut_down(), self.agents.shut_down(), phone::shut_down(self));
        self.control.withdraw();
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

fn origin_of(address: &str) -> Result<String> {
    let url = url::Url::parse(address.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or_else(|| Error::invalid("--app-url must be a web address, such as http://localhost:5173."))?;
    Ok(url.origin().ascii_serialization())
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
