//! `up`, `agent` and `codex`: Nudge in a browser.

use std::{collections::HashSet, env, path::PathBuf};

use nudge_api::{
    Change, CreatePairing, Error, Follow, GetComputer, Link, Readiness, Result, SetFolderShared, SetPhoneAccess,
};
use nudge_host::{Host, HostOptions, Roles};
use nudge_system::{Home, asked_to_quit, expand_tilde, start_logging};
use qrcode::{QrCode, render::unicode::Dense1x2};
use serde_json::json;

#[derive(clap::Args)]
pub struct Up {
    #[command(flatten)]
    page: Page,
    /// How many jobs run at once, 1 to 8 [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<u8>,
}

#[derive(clap::Args)]
pub struct Page {
    /// The folder that agents work in [default: the one chosen last, else the current folder]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// The port on this computer [default: for up, the same as last time]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The agent that new chats start with
    #[arg(long, value_name = "AGENT")]
    provider: Option<String>,
    /// Let the page at this exact address call Nudge too
    #[arg(long, value_name = "URL")]
    app_url: Option<String>,
    /// Turn on "Use on my phone", share the folder, and draw the QR code
    #[arg(long)]
    phone: bool,
    /// Keep the key for phones in an owner-only file, not in the keychain
    #[arg(long)]
    insecure_storage: bool,
    /// Unpair every browser and phone
    #[arg(long)]
    reset_pairing: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Print one line of JSON when ready
    #[arg(long)]
    json: bool,
}

impl Up {
    pub async fn run(self) -> Result<()> {
        self.page.serve(HostOptions { concurrency: self.concurrency, ..HostOptions::default() }).await
    }
}

impl Page {
    pub async fn run_chat(mut self, provider: Option<&str>) -> Result<()> {
        // It is started from the folder to talk about.
        self.cwd = self.cwd.or_else(current_folder);
        self.provider = self.provider.or(provider.map(str::to_owned));
        self.serve(HostOptions { roles: Roles::Chat, ..HostOptions::default() }).await
    }

    async fn serve(self, options: HostOptions) -> Result<()> {
        let (quit, chat_only) = (asked_to_quit()?, options.roles == Roles::Chat);
        let home = Home::from_environment()?;
        start_logging(&home)?;
        let options = HostOptions {
            workspace: self.cwd.clone(),
            fallback_workspace: current_folder(),
            port: self.port,
            reset_pairing: self.reset_pairing,
            app_url: self.app_url.clone(),
            preferred_agent: self.provider.clone(),
            ..options
        };
        let host = Host::start(home, options).await?;
        let announced = self.announce(&host).await;
        if announced.is_ok() {
            if chat_only {
                tokio::spawn(report_agents(host.owner_link()));
            }
            quit.await;
        }
        host.shut_down().await;
        announced
    }

    async fn announce(&self, host: &std::sync::Arc<Host>) -> Result<()> {
        let link = host.owner_link();
        let phone = if self.phone { Some(self.open_to_phones(&link).await?) } else { None };
        let pairing_url = link.call(CreatePairing::default()).await?.url;
        if self.json {
            let mut line = json!({ "url": host.url(), "pairingUrl": pairing_url });
            phone.iter().for_each(|(url, _)| line["phoneUrl"] = json!(url));
            println!("{line}");
        } else {
            println!("Nudge is running at {}. Press Ctrl-C to stop it.", host.url());
            println!("To pair a browser, open this link. It works once, for 10 minutes.\n\n  {pairing_url}\n");
            if let Some((url, fingerprint)) = phone {
                print_for_phone(&url, fingerprint)?;
            }
        }
        if !self.no_open
            && let Err(error) = host.open_browser()
        {
            eprintln!("No browser could be opened ({error}). Open the link yourself.");
        }
        Ok(())
    }

    /// Returns a phone's link, and the fingerprint of our certificate if that is used.
    async fn open_to_phones(&self, link: &Link) -> Result<(String, Option<String>)> {
        let request = SetPhoneAccess { enabled: true, route_id: None, insecure_storage: Some(self.insecure_storage) };
        let access = link.call(request).await.map_err(|mut error| {
            if error.message.contains("keychain") {
                error.message += "\nTo use the file, add --insecure-storage.";
            }
            error
        })?;
        if let Some(workspace) = link.call(GetComputer { check: Some(false) }).await?.computer.workspace {
            link.call(SetFolderShared { path: workspace.path, shared: true }).await?;
        }
        Ok((link.call(CreatePairing { phone: Some(true) }).await?.url, access.phone.fingerprint))
    }
}

/// Starting from the home folder, or above it, is no decision to let agents at all of it.
pub fn current_folder() -> Option<PathBuf> {
    env::current_dir().ok().filter(|folder| !expand_tilde("~").starts_with(folder))
}

fn print_for_phone(url: &str, fingerprint: Option<String>) -> Result<()> {
    let code = QrCode::new(url).map_err(Error::internal)?.render::<Dense1x2>().build();
    println!("To pair a phone, scan this, or open {url}\n");
    // Black on white, whatever the terminal's colours.
    code.lines().for_each(|line| println!("  \x1b[30;107m{line}\x1b[0m"));
    if let Some(fingerprint) = fingerprint {
        println!("\nIt works on this network only, while this computer is awake. The phone's browser will warn you.");
        println!("Go on only if the certificate's SHA-256 fingerprint is\n\n  {fingerprint}\n");
    }
    Ok(())
}

/// Names each installed agent as its check ends.
pub async fn report_agents(link: Link) -> Result<()> {
    let mut cursor = Some(link.call(Follow::default()).await?.cursor);
    let mut agents = link.call(GetComputer { check: None }).await?.computer.agents;
    let mut named = HashSet::new();
    loop {
        let checked = agents.iter().filter(|agent| !agent.checking && agent.readiness != Readiness::NotInstalled);
        for agent in checked.filter(|agent| named.insert(agent.id.clone())) {
            eprintln!(
                "{}",
                agent.advice.as_ref().and_then(|it| it.lines().next()).unwrap_or(&format!("{} is ready.", agent.name))
            );
        }
        if agents.iter().all(|agent| !agent.checking) {
            break;
        }
        let found = link.call(Follow { cursor }).await?;
        cursor = Some(found.cursor);
        for change in found.changes {
            if let Change::Computer { computer } = change {
                agents = computer.agents;
            }
        }
    }
    if agents.iter().all(|agent| agent.readiness != Readiness::Ready) {
        eprintln!("No agent is ready. Install one or sign in, in Nudge's panel.");
    }
    Ok(())
}
