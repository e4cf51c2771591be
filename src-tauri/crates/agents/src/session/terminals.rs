//! Runs commands for an agent that leaves this to its client, under the agent's own limits. They end with the turn.

use std::{collections::HashMap, ffi::OsString, process::ExitStatus, sync::Arc};

use agent_client_protocol::{Error, v1::schema::CreateTerminalRequest};
use futures::future::{FutureExt, Shared, join_all};
use nudge_api::{ApprovalState, limits};
use nudge_system::secret::new_id;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{
    launch::Restraint,
    listener::{Listener, Turn, refusal},
};
use crate::process::{Launch, Process, Tail};

#[derive(Default)]
pub struct Terminals {
    open: Mutex<HashMap<String, Arc<Terminal>>>,
    /// The tool call in which each is shown.
    pub shown_in: Mutex<HashMap<String, String>>,
}

struct Terminal {
    process: Process,
    output: Tail,
    all_read: Shared<futures::future::BoxFuture<'static, ()>>,
}

impl Listener {
    pub async fn create_terminal(&self, turn: &Turn, request: CreateTerminalRequest) -> Result<Value, Error> {
        let elsewhere = request.cwd.as_ref().filter(|folder| **folder != self.plan.launch.folder);
        let as_announced = elsewhere.is_none() && request.env.is_empty();
        if self.plan.restraint == Restraint::Asking && !(as_announced && was_allowed(turn, &request)) {
            let folder = elsewhere.map(|folder| format!("cd {} &&", folder.display()));
            let variables = request.env.iter().map(|variable| format!("{}={}", variable.name, variable.value));
            let words =
                folder.into_iter().chain(variables).chain([request.command.clone()]).chain(request.args.clone());
            let line = words.collect::<Vec<_>>().join(" ");
            if self.ask_user(turn, "Run a command", &line).await != ApprovalState::Allowed {
                return Err(refusal("The user did not allow this command."));
            }
        }
        turn.recorder.mention([[std::slice::from_ref(&request.command), &request.args].concat().join(" ")]);
        let (process, pipes) = Process::start(&launch_for(&self.plan.launch, &request)).map_err(refusal)?;
        let output =
            Tail::new(request.output_byte_limit.unwrap_or(u64::MAX).min(limits::TOOL_OUTPUT_BYTES as u64) as usize);
        let all_read = tokio::spawn(output.clone().fill_from(pipes.output)).map(drop).boxed().shared();
        let id = new_id("terminal");
        turn.terminals.open.lock().insert(id.clone(), Arc::new(Terminal { process, output, all_read }));
        Ok(json!({ "terminalId": id }))
    }
}

impl Turn {
    pub async fn terminal_request(&self, method: &str, parameters: &Value) -> Result<Value, Error> {
        let id = parameters["terminalId"].as_str().unwrap_or_default();
        let terminal =
            self.terminals.open.lock().get(id).cloned().ok_or_else(|| refusal("There is no such terminal."))?;
        match method {
            "terminal/wait_for_exit" => Ok(describe(terminal.finished().await)),
            "terminal/output" => {
                let exit = if terminal.process.has_exited() { Some(describe(terminal.finished().await)) } else { None };
                let output = terminal.output.text() + &terminal.process.last_words().text();
                self.look_for_block(&output);
                if let Some(tool_call) = self.terminals.shown_in.lock().get(id) {
                    self.recorder.tool(tool_call, |tool| tool.output = output.clone());
                }
                Ok(json!({ "output": output, "truncated": terminal.output.is_full(), "exitStatus": exit }))
            }
            "terminal/kill" | "terminal/release" => {
                terminal.process.stop().await;
                if method == "terminal/release" {
                    self.terminals.open.lock().remove(id);
                }
                Ok(json!({}))
            }
            _ => Err(Error::method_not_found()),
        }
    }
}

impl Terminals {
    pub async fn stop_all(&self) {
        let open = std::mem::take(&mut *self.open.lock());
        join_all(open.values().map(|terminal| terminal.process.stop())).await;
    }
}

impl Terminal {
    async fn finished(&self) -> ExitStatus {
        self.all_read.clone().await;
        self.process.exited().await
    }
}

fn describe(status: ExitStatus) -> Value {
    json!({ "exitCode": status.code().map(i32::cast_unsigned), "signal": null })
}

/// One yes covers one run of exactly that command, bare or as a shell's `-c` argument.
fn was_allowed(turn: &Turn, request: &CreateTerminalRequest) -> bool {
    let command = match &request.args[..] {
        [] => &request.command,
        [flag, script] if flag == "-c" || flag == "-lc" => script,
        _ => return false,
    };
    let mut allowed = turn.allowed_commands.lock();
    allowed.iter().position(|it| it == command).map(|index| allowed.remove(index)).is_some()
}

/// The agent's variables and folder take effect only inside the confinement: outside, LD_PRELOAD would be a way out.
#[cfg(unix)]
fn launch_for(agent: &Launch, request: &CreateTerminalRequest) -> Launch {
    let exports: String = (0..request.env.len())
        .map(|number| format!(r#"export "$NUDGE_SET_{number}"; unset NUDGE_SET_{number}; "#))
        .collect();
    let script = format!(r#"exec </dev/null 2>&1; cd -- "$1" || exit; shift; {exports}exec "$@""#);
    let folder = request.cwd.as_ref().unwrap_or(&agent.folder);
    // Without arguments, the command is a whole shell line.
    let shell = if std::path::Path::new("/bin/bash").exists() { "/bin/bash" } else { "/bin/sh" };
    let prefix = if request.args.is_empty() { &[shell, "-c"][..] } else { &[] };
    let words = prefix.iter().copied().chain([request.command.as_str()]).chain(request.args.iter().map(String::as_str));
    let mut launch =
        agent.script(&script, &[folder.as_os_str()].into_iter().chain(words.map(AsRef::as_ref)).collect::<Vec<_>>());
    for (number, variable) in request.env.iter().enumerate() {
        launch.variables.push((
            OsString::from(format!("NUDGE_SET_{number}")),
            format!("{}={}", variable.name, variable.value).into(),
        ));
    }
    launch
}

#[cfg(windows)]
fn launch_for(agent: &Launch, request: &CreateTerminalRequest) -> Launch {
    let prefix = if request.args.is_empty() {
        &["powershell.exe", "-NoProfile", "-NonInteractive", "-Command"][..]
    } else {
        &[]
    };
    let words = prefix.iter().copied().chain([request.command.as_str()]).chain(request.args.iter().map(String::as_str));
    let given = request.env.iter().map(|variable| (OsString::from(&variable.name), OsString::from(&variable.value)));
    let variables = agent.variables.iter().cloned().chain(given).collect();
    Launch::new(words.map(Into::into).collect(), variables, request.cwd.as_ref().unwrap_or(&agent.folder))
}
