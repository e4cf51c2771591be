//! The line to a running agent: JSON-RPC over its standard streams.

use std::{io, sync::Arc};

use agent_client_protocol::{
    Agent, Client, Error, JsonRpcMessage, Lines, UntypedMessage, on_receive_notification, on_receive_request,
    v1::{ConnectionTo, Responder},
};
use futures::{StreamExt, future::ready};
use nudge_api::limits;
use serde_json::Value;
use tokio::sync::oneshot;
use tokio_util::codec::{AnyDelimiterCodec, FramedRead};

use super::listener::Listener;
use crate::process::{Pipes, Process};

pub struct Connection {
    pub process: Process,
    agent: ConnectionTo<Agent>,
}

pub enum Failure {
    /// The agent answered with an error.
    Refused(Error),
    /// The agent is gone, and so is all that it started.
    Ended(std::process::ExitStatus),
}

impl Connection {
    pub async fn open(listener: Arc<Listener>) -> io::Result<Self> {
        let (process, Pipes { input, output }) = Process::start(&listener.plan.launch)?;
        let outgoing = futures::sink::unfold(input, |input, line: String| {
            // If the agent is gone, whoever waits for an answer hears of it from the process.
            input.send((line + "\n").into_bytes()).ok();
            ready(Ok::<_, io::Error>(input))
        });

        let last_words = process.last_words().clone();
        let lines = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), limits::AGENT_MESSAGE_BYTES);
        let incoming = FramedRead::with_capacity(output, lines, 64 << 10).filter_map(move |line| {
            ready(match line {
                Ok(line) if line.trim_ascii_start().starts_with(b"{") => {
                    Some(Ok(String::from_utf8_lossy(&line).into_owned()))
                }
                // Banners and warnings on the wrong stream are no reason to fail, but may explain a failure.
                Ok(noise) => {
                    last_words.push(&[&noise, &b"\n"[..]].concat());
                    None
                }
                Err(error) => {
                    last_words.push(b"It sent a message larger than the limit of 64 MiB.\n");
                    Some(Err(io::Error::other(error)))
                }
            })
        });

        let (connected, agent) = oneshot::channel();
        let notified = listener.clone();
        let client = Client
            .v1()
            .on_receive_notification(
                async move |message: UntypedMessage, _| {
                    notified.notification(&message.method, message.params);
                    Ok(())
                },
                on_receive_notification!(),
            )
            .on_receive_request(
                async move |message: UntypedMessage, responder: Responder, _| {
                    // An answer may take long, and a handler that waits stalls the whole connection.
                    let answer = listener.clone().request(message.method, message.params);
                    tokio::spawn(async move { responder.respond_with_result(answer.await) });
                    Ok(())
                },
                on_receive_request!(),
            );
        tokio::spawn(client.connect_with(Lines::new(outgoing, incoming), async move |agent: ConnectionTo<Agent>| {
            connected.send(agent.clone()).ok();
            agent.incoming_closed().await;
            Ok(())
        }));
        Ok(Self { process, agent: agent.await.map_err(io::Error::other)? })
    }

    /// Answers are left as JSON: agents add fields that we need and omit some that the schema requires.
    pub async fn request(&self, request: impl JsonRpcMessage) -> Result<Value, Failure> {
        let request = request.to_untyped_message().map_err(Failure::Refused)?;
        match self.agent.send_request(request).block_task().await {
            Ok(answer) => Ok(answer),
            Err(error) if is_lost(&error) => Err(Failure::Ended(self.process.stop().await)),
            Err(error) => Err(Failure::Refused(error)),
        }
    }

    pub fn notify(&self, notification: impl JsonRpcMessage) {
        if let Err(error) = notification.to_untyped_message().and_then(|message| self.agent.send_notification(message))
        {
            tracing::info!("an agent was gone before it could be told: {}", error.message);
        }
    }
}

fn is_lost(error: &Error) -> bool {
    agent_client_protocol::is_incoming_transport_closed(error) || agent_client_protocol::is_connection_terminated(error)
}
