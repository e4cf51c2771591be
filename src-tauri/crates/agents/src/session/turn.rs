use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use agent_client_protocol::v1::schema::{CancelNotification, PromptRequest};
use nudge_api::{Attachment, Billing, EntryBody, Outcome, Problem, Time, Usage, limits};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::{
    Session, failures,
    launch::Restraint,
    listener::{Account, Turn},
    terminals::Terminals,
};
use crate::{Recorder, problems};

/// With the keeper's own grace, Stop takes under three seconds even if the agent ignores it.
const CANCEL_DEADLINE: Duration = Duration::from_millis(1_200);

impl Session {
    /// Sends a prompt and records what the agent does until it is done, fails or is stopped.
    pub async fn turn(
        &self,
        prompt: &str,
        attachments: &[Attachment],
        recorder: &Recorder,
        stop: &CancellationToken,
    ) -> Outcome {
        let blocks =
            [Ok(prompt.into())].into_iter().chain(attachments.iter().map(|attachment| self.attach(attachment)));
        let request = match blocks.collect() {
            _ if stop.is_cancelled() => return Outcome::Stopped,
            Ok(blocks) => PromptRequest::new(self.id.clone(), blocks),
            Err(error) => return Outcome::Failed { problem: problems::ours(error) },
        };
        let started = Instant::now();
        let turn = Arc::new(Turn {
            recorder: recorder.clone(),
            ended: stop.child_token(),
            terminals: Terminals::default(),
            allowed_commands: Mutex::default(),
            blocked: Mutex::default(),
        });
        let end = turn.ended.drop_guard_ref();
        *self.listener.turn.lock() = Some(turn.clone());

        let mut answering = pin!(self.connection.request(request));
        let answer = stop.run_until_cancelled(&mut answering).await;
        drop(end);
        let cancelling = async {
            if answer.is_none() {
                self.connection.notify(CancelNotification::new(self.id.clone()));
                if timeout(CANCEL_DEADLINE, answering).await.is_err() {
                    self.connection.process.stop().await;
                }
            }
        };
        tokio::join!(cancelling, turn.terminals.stop_all());
        *self.listener.turn.lock() = None;

        let (text, used_a_tool) = recorder.end_turn(matches!(answer, Some(Ok(_))));
        if self.listener.plan.restraint == Restraint::Confined {
            turn.report_block(&self.spec().name, self.listener.plan.reach);
        }
        let usage = answer.as_ref().and_then(|answer| usage(answer.as_ref().ok()?));
        let judged =
            answer.map(|answer| self.judge(&answer.map_err(|failure| self.explain(failure))?, text, used_a_tool));
        if let Some(judged) = &judged {
            self.listener.agents.note_turn(&self.spec().id, judged.as_ref().err());
        }
        let milliseconds = started.elapsed().as_millis() as i64;
        recorder.add(EntryBody::TurnEnd { at: Time::now(), milliseconds, usage, billing: self.billing() });
        match judged {
            None => Outcome::Stopped,
            Some(Ok(answer)) => Outcome::Succeeded { answer },
            Some(Err(problem)) => Outcome::Failed { problem },
        }
    }

    fn judge(&self, answer: &Value, reply: String, used_a_tool: bool) -> Result<String, Problem> {
        let what = match answer["stopReason"].as_str() {
            Some("refusal") => "declined to do this",
            Some("max_tokens" | "max_turn_requests") => "reached its limit for one turn before it was done",
            Some("cancelled") => "gave up before it was done",
            _ if reply.is_empty() && !used_a_tool => return Err(self.failed("ended without saying or doing anything")),
            _ => return failures::of_reply(self.spec(), &reply).map_or(Ok(reply), Err),
        };
        Err(problems::failed(&self.spec().name, what, &limits::cut_middle(&reply, 2_000)))
    }

    fn billing(&self) -> Billing {
        if self.spec().uses_key || *self.listener.account.borrow() == Some(Account::ApiKey) {
            Billing::ApiKey
        } else {
            Billing::SignIn
        }
    }
}

fn usage(answer: &Value) -> Option<Usage> {
    let usage = [&answer["usage"], &answer["_meta"]["usage"]].into_iter().find(|usage| usage.is_object())?;
    Some(Usage { input_tokens: usage["inputTokens"].as_i64()?, output_tokens: usage["outputTokens"].as_i64()? })
}
