//! Checks everything that Nudge depends on, whether or not it is running.

use std::{net::Ipv4Addr, sync::Arc};

use nudge_agents::Agents;
use nudge_api::{AgentStatus, Caller, Check, Checks, Error, Readiness, Result, RunChecks, Verdict};
use nudge_board::BoardService;
use nudge_system::Home;

use crate::{Host, find_running, pairing::Pairings};

pub async fn run_checks(host: &Arc<Host>, _: &Caller, _: RunChecks) -> Result<Checks> {
    check_all(&host.home, &host.agents).await
}

pub async fn diagnose(home: &Home) -> Result<Checks> {
    match (find_running(home)?, Agents::new(home.clone())) {
        (_, Err(problem)) => Ok(Checks { checks: vec![check("Settings", Verdict::Failed, problem.message)] }),
        // The running app sees its own PATH and session, which may differ from this terminal's.
        (Some(running), _) => running.link()?.call(RunChecks {}).await,
        (None, Ok(agents)) => check_all(home, &agents).await,
    }
}

async fn check_all(home: &Home, agents: &Arc<Agents>) -> Result<Checks> {
    let folder = home.private();
    let store = tokio::task::spawn_blocking(move || BoardService::open_local(&folder)?.check_store());
    let (statuses, keychain, store) = tokio::join!(agents.checked(None), agents.keychain.check(), store);
    let statuses = statuses?;

    let mut checks = check_agents(&statuses);
    checks.push(match keychain {
        Ok(()) => check("Keychain", Verdict::Good, "It can keep API keys."),
        Err(error) if statuses.iter().any(|status| status.uses_api_key) => check("Keychain", Verdict::Failed, error),
        Err(error) => check("Keychain", Verdict::Limited, format!("It is needed only for API keys. {error}")),
    });
    checks.push(agents.check_confinement().await);
    checks.push(check_port(home)?);
    checks.push(match store.map_err(Error::internal)? {
        Ok(()) => check("Saved data", Verdict::Good, "The board is whole and can be written to."),
        Err(error) => check("Saved data", Verdict::Failed, error),
    });
    Ok(Checks { checks })
}

fn check_agents(statuses: &[AgentStatus]) -> Vec<Check> {
    let present: Vec<_> = statuses.iter().filter(|status| status.readiness != Readiness::NotInstalled).collect();
    if present.is_empty() {
        return vec![check(
            "Agents",
            Verdict::Failed,
            "No agent is installed. Press Install beside one in Nudge's panel.",
        )];
    }
    let trouble = if present.iter().any(|status| status.readiness == Readiness::Ready) {
        Verdict::Limited
    } else {
        Verdict::Failed
    };
    let one = |status: &AgentStatus| match (&status.advice, &status.version) {
        (Some(advice), _) => check(&status.name, trouble, advice),
        (None, Some(version)) => check(&status.name, Verdict::Good, format!("Ready, version {version}.")),
        (None, None) => check(&status.name, Verdict::Good, "Ready."),
    };
    present.into_iter().map(one).collect()
}

fn check_port(home: &Home) -> Result<Check> {
    if let Some(running) = find_running(home)? {
        return Ok(check("Address", Verdict::Good, format!("Nudge is running at {}.", running.url)));
    }
    let bind = |port| std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let port = Pairings::load(home)?.port();
    Ok(match (bind(port), bind(0)) {
        (Ok(_), _) => check("Address", Verdict::Good, "Nudge is not running, and its port is free."),
        (_, Ok(_)) => check(
            "Address",
            Verdict::Limited,
            format!("Another program has port {port}. Close it, or pair your browsers again."),
        ),
        (_, Err(error)) => {
            check("Address", Verdict::Failed, format!("No port can be opened ({error}). Allow Nudge in your firewall."))
        }
    })
}

fn check(name: &str, verdict: Verdict, detail: impl ToString) -> Check {
    Check { name: name.into(), verdict, detail: detail.to_string() }
}
