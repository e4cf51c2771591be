//! From options to a Nudge that listens.

use std::{net::Ipv4Addr, sync::Arc};

use axum::serve::ListenerExt;
use nudge_agents::Agents;
use nudge_api::{Caller, CallerKind, Error, ErrorCode, Keeper, Link, Result, limits};
use nudge_board::{BoardService, OWNER_ID};
use nudge_companion::{Companion, Feed};
use nudge_runner::{Preferences, Runner};
use nudge_system::{Config, Home, expand_tilde};
use tokio::{
    net::TcpListener,
    sync::{oneshot, watch},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Host, HostOptions, Roles, backups, computer, control, folders, http, machine,
    pairing::{Kind, Pairings},
    phone, url_of,
};

impl Host {
    /// Fails with a conflict if another Nudge on the same folder has the same role.
    pub async fn start(home: Home, options: HostOptions) -> Result<Arc<Self>> {
        let (is_runner, instance) = match &options.roles {
            Roles::Runner { instance } => (true, instance.clone()),
            _ => (false, None),
        };
        let control = if is_runner { None } else { Some(control::Claim::take(&home).await?) };
        let config = Config::load(&home)?;
        let concurrency = options.concurrency.or(config.concurrency).unwrap_or(1);
        if !(1..=limits::JOBS_AT_ONCE).contains(&concurrency) {
            return Err(Error::invalid("Nudge can work on 1 to 8 jobs at once. Set concurrency within that limit."));
        }
        let seat = take_seat(&home, &options)?;
        let given = options.workspace.as_deref().map(folders::checked).transpose()?;
        let workspace = given.or(config.workspace.as_ref().map(expand_tilde)).or(options.fallback_workspace.clone());
        let started_with =
            command_like(&options, workspace.as_ref().map(|folder| folder.display().to_string()), concurrency);
        let paused = config.paused && !is_runner;
        let preferences = watch::Sender::new(Preferences { workspace, paused, fallback_agent: config.fallback_agent });

        let app_origin = options.app_url.as_deref().map(origin_of).transpose()?;
        let (pairings, listener) = listen(&home, &options).await?;
        let port = listener.local_addr()?.port();
        let (agents, feed, url) = (Agents::new(home.clone())?, Feed::new(), url_of(port));
        let board = BoardService::open_local(&home.private())?;
        let chosen = preferences.subscribe();
        let companion = Companion::open(nudge_companion::Parts {
            home: home.clone(),
            folder: if is_runner { machine::folder(&home, instance.as_deref())? } else { home.private() },
            feed: feed.clone(),
            agents: agents.clone(),
            board: board.clone(),
            tools_url: url.clone(),
            default_workspace: Box::new(move || chosen.borrow().workspace.clone()),
        })?;
        let runner = Arc::new(Runner {
            id: machine::id(&home, instance.as_deref())?,
            instance,
            kept_alive_by: if options.desktop.is_some() { Keeper::App } else { Keeper::Terminal },
            started_with,
            home: home.clone(),
            board: Link::local(board.clone(), Caller::new(CallerKind::Runner, OWNER_ID)),
            agents: agents.clone(),
            concurrency,
            tools_url: url.clone(),
            preferences: preferences.subscribe(),
        });
        if let Some(control) = &control {
            control.announce(&url, &pairings.issue_token(Kind::Window, "")?, options.desktop.is_some())?;
        }

        let host = Arc::new(Self {
            phone: phone::Phone::load(&home, options.roles == Roles::All)?,
            preferred_agent: options.preferred_agent.map(|name| agents.identify(&name)).transpose()?.map(|(id, _)| id),
            desktop: options.desktop,
            working: TaskTracker::new(),
            shutdown: CancellationToken::new(),
            home,
            port,
            board,
            companion,
            runner,
            agents,
            feed,
            pairings,
            app_origin,
            preferences,
            control,
            seat,
        });
        host.begin(listener).await;
        Ok(host)
    }

    async fn begin(self: &Arc<Self>, listener: TcpListener) {
        let (stop, (registering, registered)) = (|| self.shutdown.clone(), oneshot::channel());
        // Answers are small and awaited, so they should leave at once.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        tokio::spawn(http::serve(listener, self.clone(), CancellationToken::new()));
        tokio::spawn(stop().run_until_cancelled_owned(computer::publish_changes(self.clone())));
        tokio::spawn(stop().run_until_cancelled_owned(backups::keep_up(self.clone())));
        tokio::spawn(stop().run_until_cancelled_owned(phone::keep_open(self.clone())));
        if self.seat.is_some() {
            self.working.spawn(nudge_runner::work_jobs(self.runner.clone(), stop(), registering));
        }
        // For a runner alone, being ready means being on the board.
        if self.control.is_none() {
            registered.await.ok();
        }
        tracing::info!(version = env!("CARGO_PKG_VERSION"), port = self.port, "started");
    }
}

/// The app and `up` leave the jobs to a runner that has them already.
fn take_seat(home: &Home, options: &HostOptions) -> Result<Option<machine::Seat>> {
    match &options.roles {
        Roles::Chat => Ok(None),
        Roles::Runner { instance } => machine::take_seat(home, instance.as_deref(), "nudge-mcp runner").map(Some),
        Roles::All => match machine::take_seat(
            home,
            None,
            if options.desktop.is_some() { "the tray app" } else { "nudge-mcp up" },
        ) {
            Err(error) if error.code == ErrorCode::Conflict => {
                eprintln!("{error}");
                Ok(None)
            }
            seat => seat.map(Some),
        },
    }
}

/// What starts a runner like this one again.
fn command_like(options: &HostOptions, folder: Option<String>, concurrency: u8) -> Option<Vec<String>> {
    let (command, instance) = match &options.roles {
        Roles::Runner { instance } => ("runner", instance.clone()),
        _ => ("up", None),
    };
    let flags = [
        ("--instance", instance),
        ("--cwd", folder),
        ("--concurrency", (concurrency > 1).then(|| concurrency.to_string())),
    ];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
    options.desktop.is_none().then(|| ["nudge-mcp".into(), command.into()].into_iter().chain(flags).collect())
}

/// The port of last time keeps paired browsers working, but is not worth failing to start for.
async fn listen(home: &Home, options: &HostOptions) -> Result<(Pairings, TcpListener)> {
    if options.reset_pairing {
        Pairings::load(home)?.revoke_all()?;
    }
    let pairings = if options.roles == Roles::All { Pairings::load(home)? } else { Pairings::in_memory() };
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match (bind(options.port.unwrap_or(pairings.port())).await, options.port) {
        (Ok(listener), _) => listener,
        (Err(error), Some(port)) => {
            return Err(Error::unavailable(format!(
                "Port {port} cannot be used ({error}). Choose another with --port."
            )));
        }
        (Err(_), None) => {
            // Paired browsers keep calling the old address, so whoever has taken it has their tokens.
            pairings.revoke_browsers()?;
            bind(0).await?
        }
    };
    pairings.remember_port(listener.local_addr()?.port())?;
    Ok((pairings, listener))
}

fn origin_of(address: &str) -> Result<String> {
    let url = url::Url::parse(address.trim()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or_else(|| Error::invalid("--app-url must be a web address, such as http://localhost:5173."))?;
    Ok(url.origin().ascii_serialization())
}
