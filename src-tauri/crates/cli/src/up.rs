use std::{env, path::PathBuf};

use nudge_api::{CreatePairing, Result};
use nudge_host::{Host, HostOptions};
use nudge_system::{Home, asked_to_quit, expand_tilde, start_logging};
use serde_json::json;

#[derive(clap::Args)]
pub struct Up {
    /// The folder that agents work in [default: the one chosen last, else the current folder]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// The port on this computer [default: the same as last time]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// How many jobs run at once, 1 to 8 [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<u8>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Print one line of JSON when ready
    #[arg(long)]
    json: bool,
}

impl Up {
    pub async fn run(self) -> Result<()> {
        let quit = asked_to_quit()?;
        let home = Home::from_environment()?;
        start_logging(&home)?;
        let options = HostOptions {
            workspace: self.cwd,
            // Starting from the home folder, or above it, is no decision to let agents change all of it.
            fallback_workspace: env::current_dir().ok().filter(|folder| !expand_tilde("~").starts_with(folder)),
            port: self.port,
            concurrency: self.concurrency,
            desktop: None,
        };
        let host = Host::start(home, options).await?;
        let pairing_url = host.owner_link().call(CreatePairing {}).await?.url;
        if self.json {
            println!("{}", json!({ "url": host.url(), "pairingUrl": pairing_url }));
        } else {
            println!("Nudge is running at {}. Press Ctrl-C to stop it.", host.url());
            println!("To pair a browser, open this link. It works once, for 10 minutes.\n\n  {pairing_url}\n");
        }
        if !self.no_open
            && let Err(error) = host.open_browser()
        {
            eprintln!("No browser could be opened ({error}). Open the link yourself.");
        }
        quit.await;
        host.shut_down().await;
        Ok(())
    }
}
