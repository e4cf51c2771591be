//! Reads and writes files for an agent that leaves this to its client.
//!
//! For a confined agent a small program does it under the same confinement, since a check of ours could be
//! outrun by a link that the agent swaps in.

use std::{ffi::OsStr, path::Path};

use agent_client_protocol::{
    Error, ErrorCode,
    v1::schema::{ReadTextFileRequest, WriteTextFileRequest},
};
use nudge_api::limits;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use super::{
    launch::Restraint,
    listener::{Listener, refusal},
};
use crate::{confinement::Access, process::Process};

const MISSING: i32 = 44;
const READ: &str = r#"[ -e "$1" ] || exit 44; exec cat -- "$1""#;
/// It counts bytes because its input stays open: closing that is the order to stop.
const WRITE: &str = r#"mkdir -p -- "${1%/*}/" && : >"$1" && { [ "$2" = 0 ] || head -c "$2" >"$1"; }"#;

impl Listener {
    pub async fn read_file(&self, request: ReadTextFileRequest) -> Result<Value, Error> {
        let path = &self.plan.launch.folder.join(&request.path);
        let bytes = match self.plan.restraint {
            Restraint::Confined => self.confined(READ, &[path.as_ref()], Vec::new()).await?,
            Restraint::Asking if self.plan.rules.access_to(path) == Access::Hidden => return Err(denied(path)),
            _ if !path.exists() => None,
            _ => Some(read_bounded(tokio::fs::File::open(path).await.map_err(refusal)?).await?),
        };
        let Some(bytes) = bytes.or(self.spec.reads_before_creating.then(Vec::new)) else {
            return Err(Error::new(ErrorCode::RESOURCE_NOT_FOUND, format!("{}: No such file", path.display())));
        };
        let text = String::from_utf8(bytes).map_err(|_| refusal(format!("{} is not UTF-8 text.", path.display())))?;
        let lines = text.split_inclusive('\n').skip(request.line.unwrap_or(1).saturating_sub(1) as usize);
        Ok(
            json!({ "content": lines.take(request.limit.map_or(usize::MAX, |limit| limit as usize)).collect::<String>() }),
        )
    }

    pub async fn write_file(&self, request: WriteTextFileRequest) -> Result<Value, Error> {
        let (path, content) = (&self.plan.launch.folder.join(&request.path), request.content);
        match self.plan.restraint {
            Restraint::Confined => {
                _ = self.confined(WRITE, &[path.as_ref(), content.len().to_string().as_ref()], content.into()).await?
            }
            Restraint::Asking if self.plan.rules.access_to(path) != Access::Write => return Err(denied(path)),
            _ => {
                tokio::fs::create_dir_all(path.parent().unwrap_or(path)).await.map_err(refusal)?;
                tokio::fs::write(path, content).await.map_err(refusal)?;
            }
        }
        Ok(json!({}))
    }

    /// Gives the script's output, or nothing if it found no file.
    async fn confined(&self, script: &str, arguments: &[&OsStr], input: Vec<u8>) -> Result<Option<Vec<u8>>, Error> {
        let (process, pipes) = Process::start(&self.plan.launch.script(script, arguments)).map_err(refusal)?;
        pipes.input.send(input).map_err(refusal)?;
        let output = read_bounded(pipes.output).await?;
        match process.exited().await.code() {
            Some(0) => Ok(Some(output)),
            Some(MISSING) => Ok(None),
            _ => {
                let words = process.last_words().text();
                self.turn.lock().iter().for_each(|turn| turn.look_for_block(&words));
                Err(refusal(words.trim()))
            }
        }
    }
}

async fn read_bounded(source: impl tokio::io::AsyncRead + Unpin) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source.take(limits::AGENT_MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes).await.map_err(refusal)?;
    if bytes.len() > limits::AGENT_MESSAGE_BYTES {
        Err(refusal("The file is larger than the limit of 64 MiB."))
    } else {
        Ok(bytes)
    }
}

fn denied(path: &Path) -> Error {
    refusal(format!("{}: Permission denied", path.display()))
}
