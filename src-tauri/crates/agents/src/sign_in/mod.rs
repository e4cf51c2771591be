//! Runs an agent's own sign-in where the user can see it. The credentials go from the provider to the agent.

mod terminal;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use nudge_api::{Choice, Error, Problem, Readiness, Result, SignIn, SignInState};
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use crate::{Agents, Session, catalog::AgentSpec, problems, session};

const DEADLINE: Duration = Duration::from_secs(900);
const LONGEST_WAIT: Duration = Duration::from_secs(50);

pub struct Method {
    pub choice: Choice,
    /// Absent if the agent runs the sign-in itself when asked to.
    terminal: Option<Interactive>,
}

struct Interactive {
    /// In place of the agent's usual arguments.
    arguments: Vec<String>,
    variables: BTreeMap<String, String>,
}

pub struct Handle {
    view: View,
    keys: mpsc::UnboundedSender<String>,
    cancel: CancellationToken,
}

#[derive(Clone, Default)]
struct View(watch::Sender<SignIn>);

/// From the agent's answer to `initialize`.
pub fn methods(spec: &AgentSpec, abilities: &Value) -> Vec<Method> {
    if let Some(arguments) = spec.sign_in.arguments.clone() {
        let choice = Choice { id: "own".into(), name: format!("Sign in to {}", spec.name) };
        return vec![Method { choice, terminal: Some(Interactive { arguments, variables: BTreeMap::new() }) }];
    }
    let read = |method: &Value| {
        let id = method["id"].as_str().filter(|id| !spec.sign_in.hidden.iter().any(|hidden| hidden == id))?;
        let more: Vec<String> = serde_json::from_value(method["args"].clone()).unwrap_or_default();
        let terminal = (method["type"] == "terminal").then(|| Interactive {
            arguments: [spec.arguments(), &more].concat(),
            variables: serde_json::from_value(method["env"].clone()).unwrap_or_default(),
        });
        Some(Method { choice: Choice { id: id.into(), name: method["name"].as_str().unwrap_or(id).into() }, terminal })
    };
    abilities["authMethods"].as_array().into_iter().flatten().filter_map(read).collect()
}

impl Agents {
    pub fn start_sign_in(self: &Arc<Self>, agent: &str, method: Option<String>) -> Result<SignIn> {
        let spec = AgentSpec { uses_key: false, ..self.spec(agent)? };
        let (view, (keys, typed), cancel) = (View::default(), mpsc::unbounded_channel(), self.closing.child_token());
        let handle = Handle { view: view.clone(), keys, cancel: cancel.clone() };
        if let Some(earlier) = self.sign_ins.lock().insert(spec.id.clone(), handle) {
            earlier.cancel.cancel();
        }
        let agents = self.clone();
        self.tasks.spawn(async move {
            let flow = tokio::time::timeout(DEADLINE, agents.sign_in(&spec, method, &view, typed));
            let error = match cancel.run_until_cancelled(flow).await {
                Some(Ok(result)) => result.err().map(|problem| problem.message),
                Some(Err(_)) => Some("The sign-in was not finished within 15 minutes. Start it again.".into()),
                None => Some("The sign-in was cancelled.".into()),
            };
            view.change(|view| {
                view.state = if error.is_some() { SignInState::Failed } else { SignInState::Succeeded };
                (view.error, view.takes_input) = (error, false);
            });
        });
        Ok(SignIn::default())
    }

    pub async fn sign_in_after(&self, agent: &str, revision: Option<i64>) -> Result<SignIn> {
        let mut view = self.with_sign_in(agent, |handle| handle.view.0.subscribe())?;
        tokio::time::timeout(LONGEST_WAIT, async {
            view.wait_for(|view| Some(view.revision) != revision).await.map(drop)
        })
        .await
        .ok();
        Ok(view.borrow().clone())
    }

    pub fn type_in_sign_in(&self, agent: &str, keys: String) -> Result<()> {
        self.with_sign_in(agent, |handle| handle.keys.send(keys))?
            .map_err(|_| Error::conflict("That sign-in is over. Start it again."))
    }

    pub fn cancel_sign_in(&self, agent: &str) -> Result<()> {
        self.with_sign_in(agent, |handle| handle.cancel.cancel())
    }

    fn with_sign_in<T>(&self, agent: &str, work: impl FnOnce(&Handle) -> T) -> Result<T> {
        let id = self.spec(agent)?.id;
        self.sign_ins.lock().get(&id).map(work).ok_or_else(|| Error::not_found("No sign-in is under way. Start one."))
    }

    async fn sign_in(
        self: &Arc<Self>,
        spec: &AgentSpec,
        wanted: Option<String>,
        view: &View,
        typed: mpsc::UnboundedReceiver<String>,
    ) -> Result<(), Problem> {
        // Unconfined, to open a browser and save the sign-in. No model runs and no folder of the user's is involved.
        let around = self.surroundings().await;
        let mut plan = session::plan(spec, &self.trial_setup(spec)?, &around, session::Purpose::SignIn, None)?;
        plan.launch.spares_descendants = true;
        let mut launch = plan.launch.clone();
        let session = Session::start(self.clone(), spec.clone(), plan, &around).await?;
        let method = methods(spec, session.abilities())
            .into_iter()
            .find(|it| wanted.as_ref().is_none_or(|id| it.choice.id == *id));
        let method = method.ok_or_else(|| {
            problems::plain(format!("{} does not offer that way to sign in. Choose another.", spec.name))
        })?;

        match method.terminal {
            Some(interactive) => {
                launch.command.truncate(launch.command.len() - spec.arguments().len());
                launch.command.extend(interactive.arguments.into_iter().map(Into::into));
                launch
                    .variables
                    .extend(interactive.variables.into_iter().map(|(name, value)| (name.into(), value.into())));
                view.change(|view| view.takes_input = true);
                if !terminal::run(&launch, view, typed).await.map_err(problems::plain)? {
                    return Err(problems::plain(format!("{} did not sign in. Its own words are above.", spec.name)));
                }
            }
            None => {
                // It prints the address to open, in case no browser appears.
                let (output, mut printed) = (session.last_words(), session.last_words().changes());
                let showing = async {
                    while printed.changed().await.is_ok() {
                        view.show(output.text());
                    }
                    std::future::pending().await
                };
                tokio::select! { result = session.authenticate(&method.choice.id) => result?, () = showing => {} }
            }
        }
        session.close().await;
        match self.checked(Some(&spec.id)).await?.pop() {
            Some(status)
                if !matches!(status.readiness, Readiness::Ready | Readiness::OutOfUsage | Readiness::NeedsTrust) =>
            {
                Err(problems::plain(status.advice.unwrap_or_default()))
            }
            _ => Ok(()),
        }
    }
}

impl View {
    fn change(&self, change: impl FnOnce(&mut SignIn)) {
        self.0.send_modify(|view| {
            change(view);
            view.revision += 1;
        });
    }

    fn show(&self, screen: String) {
        let words = screen.split(|letter: char| letter.is_whitespace() || "\"'<>│".contains(letter));
        let addresses = words.filter(|word| word.starts_with("https://") || word.starts_with("http://"));
        let mut links: Vec<_> = addresses.map(|link| link.trim_end_matches(['.', ',', ')']).to_owned()).collect();
        links.dedup();
        self.change(|view| (view.screen, view.links) = (screen.trim_end().to_owned(), links));
    }
}
