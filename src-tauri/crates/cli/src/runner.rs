//! `runner`: works jobs, and nothing else.

use std::path::PathBuf;

use nudge_api::{CreatePairing, GetComputer, Result};
use nudge_host::{Host, HostOptions, Roles};
use nudge_system::{Config, Home, asked_to_quit, expand_tilde, start_logging};

use crate::up::{current_folder, report_agents};

#[derive(clap::Args)]
pub struct Runner {
    /// The folder that agents work in [default: the saved one, else the current folder]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// How many jobs run at once, 1 to 8 [default: the saved number, else 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<u8>,
    /// Keep the folder and the number for next time
    #[arg(long)]
    save: bool,
    /// Run as another machine, beside the first
    #[arg(long, value_name = "NAME", value_parser = instance_name)]
    instance: Option<String>,
    /// Print one line of JSON when ready
    #[arg(long)]
    json: bool,
}

impl Runner {
    pub async fn run(self) -> Result<()> {
        let (quit, home) = (asked_to_quit()?, Home::from_environment()?);
        start_logging(&home)?;
        let name = self.instance.as_deref().unwrap_or("default");
        let saved = Config::load(&home)?.runners.remove(name).unwrap_or_default();
        let concurrency = self.concurrency.or(saved.concurrency).unwrap_or(1);
        let options = HostOptions {
            roles: Roles::Runner { instance: self.instance.clone().filter(|name| name != "default") },
            workspace: self.cwd.or(saved.cwd.map(expand_tilde)).or_else(current_folder),
            concurrency: Some(concurrency),
            ..HostOptions::default()
        };
        let host = Host::start(home.clone(), options).await?;
        let link = host.owner_link();
        let folder = link.call(GetComputer { check: None }).await?.computer.workspace.map(|workspace| workspace.path);
        if self.save {
            Config::save_or_remove(&home, &["runners", name, "cwd"], folder.clone())?;
            Config::save(&home, &["runners", name, "concurrency"], i64::from(concurrency))?;
        }
        if self.json {
            println!("{}", serde_json::json!({ "machineId": host.machine_id() }));
        } else {
            let place = folder.as_deref().unwrap_or("each board's own folder");
            println!("Working jobs in {place}, up to {concurrency} at once. Press Ctrl-C to stop.");
        }
        tokio::spawn(async move {
            report_agents(link.clone()).await?;
            if !link.call(GetComputer { check: None }).await?.computer.confined {
                let url = link.call(CreatePairing::default()).await?.url;
                eprintln!("Agents cannot be fenced in here, so they ask before each command. Answer them at {url}");
            }
            Result::<()>::Ok(())
        });
        quit.await;
        host.shut_down().await;
        Ok(())
    }
}

fn instance_name(name: &str) -> Result<String, &'static str> {
    let is_plain =
        (1..=40).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it));
    is_plain.then(|| name.to_lowercase()).ok_or("use up to 40 letters, digits, - and _")
}
