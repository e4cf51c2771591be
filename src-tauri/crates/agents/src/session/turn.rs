use std::{
    pin::pin,
    time::{Duration, Instant},
};

use agent_client_protocol::v1::schema::{CancelNotification, PromptRequest};
use nudge_api::{EntryBody, Outcome, Time, Usage};
use serde_json::Value;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::{Session, listener::Turn};
use crate::{Recorder, problems};

/// With the keeper's own grace, Stop takes under three seconds even if the agent ignores it.
const CANCEL_DEADLINE: Duration = Duration::from_millis(1_200);

impl Session {
    /// Sends a prompt and records what the agent does until it is done, fails or is stopped.
    pub async fn turn(&self, prompt: &str, recorder: &Recorder, stop: &CancellationToken) -> Outcome {
        if stop.is_cancelled() {
            return Outcome::Stopped;
        }
        let started = Instant::now();
        *self.listener.turn.lock() = Some(Turn { recorder: recorder.clone(), stop: stop.clone() });
        let mut answering = pin!(self.connection.request(PromptRequest::new(self.id.clone(), vec![prompt.into()])));
        let answer = stop.run_until_cancelled(&mut answering).await;
        if answer.is_none() {
            self.connection.notify(CancelNotification::new(self.id.clone()));
            if timeout(CANCEL_DEADLINE, answering).await.is_err() {
                self.connection.process.stop().await;
            }
        }
        *self.listener.turn.lock() = None;

        let (text, used_a_tool) = recorder.end_turn(matches!(answer, Some(Ok(_))));
        let usage = answer.as_ref().and_then(|answer| usage(answer.as_ref().ok()?));
        let outcome = match answer {
            None => Outcome::Stopped,
            Some(Err(failure)) => Outcome::Failed { problem: self.explain(failure) },
            Some(Ok(answer)) => self.judge(answer["stopReason"].as_str(), text, used_a_tool),
        };
        if let Outcome::Failed { problem } = &outcome {
            self.agents.note_problem(&self.spec.id, problem);
        }
        recorder.add(EntryBody::TurnEnd { at: Time::now(), milliseconds: started.elapsed().as_millis() as i64, usage });
        outcome
    }

    fn judge(&self, stop_reason: Option<&str>, answer: String, used_a_tool: bool) -> Outcome {
        let what = match stop_reason {
            Some("refusal") => "declined to do this",
            Some("max_tokens" | "max_turn_requests") => "reached its limit for one turn before it was done",
            Some("cancelled") => "gave up before it was done",
            _ if answer.is_empty() && !used_a_tool => {
                return Outcome::Failed { problem: self.failed("ended without saying or doing anything") };
            }
            _ => return Outcome::Succeeded { answer },
        };
        Outcome::Failed {
            problem: problems::failed(&self.spec.name, what, &nudge_api::limits::cut_middle(&answer, 2_000)),
        }
    }
}

fn usage(answer: &Value) -> Option<Usage> {
    let usage = [&answer["usage"], &answer["_meta"]["usage"]].into_iter().find(|usage| usage.is_object())?;
    Some(Usage { input_tokens: usage["inputTokens"].as_i64()?, output_tokens: usage["outputTokens"].as_i64()? })
}
