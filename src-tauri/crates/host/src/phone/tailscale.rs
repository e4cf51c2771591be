//! Tailscale ends TLS with a certificate that browsers trust, and passes requests to our loopback listener.

use std::time::Duration;

use nudge_api::{Error, Result, limits};
use serde_json::Value;

use super::{Route, Way};
use crate::Host;

const MAC_APP: &str = "/Applications/Tailscale.app/Contents/MacOS/Tailscale";
const PATIENCE: Duration = Duration::from_secs(10);

/// Absent unless it is connected, with HTTPS certificates turned on.
pub async fn route(host: &Host) -> Option<Route> {
    let status: Value = serde_json::from_slice(&run(host, &["status", "--json"]).await.ok()?).ok()?;
    let domain = status["CertDomains"][0].as_str().filter(|_| status["BackendState"] == "Running")?;
    Some(Route {
        id: "tailscale".into(),
        name: format!("Tailscale ({domain})"),
        way: Way::Tailscale { domain: domain.into() },
    })
}

/// On a port of our own, so that what the user serves on 443 stays.
pub async fn serve(host: &Host, port: u16) -> Result<()> {
    run(host, &["serve", "--bg", &format!("--https={port}"), &host.url()]).await.map(drop).map_err(|words| {
        Error::unavailable(format!(
            "Tailscale would not pass phones on. Put that right, or choose another network.\n{words}"
        ))
    })
}

pub async fn stop_serving(host: &Host, port: u16) {
    if let Err(words) = run(host, &["serve", &format!("--https={port}"), "off"]).await {
        tracing::warn!("Tailscale still passes requests on, which are refused: {words}");
    }
}

async fn run(host: &Host, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let mut command = match host.agents.users_program("tailscale").await {
        Some(command) => command,
        None => host.agents.users_program(MAC_APP).await.ok_or("It is not installed.")?,
    };
    let output =
        tokio::time::timeout(PATIENCE, command.args(arguments).output()).await.map_err(|_| "It did not answer.")?;
    match output.map_err(|error| error.to_string())? {
        output if output.status.success() => Ok(output.stdout),
        output => Err(limits::excerpt(&String::from_utf8_lossy(&output.stderr), 500)),
    }
}
