//! A chat's running agent. It starts before the first message, and ends when the chat has been idle a while.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{
    FutureExt,
    future::{BoxFuture, MaybeDone, maybe_done},
};
use nudge_agents::{Reach, Recorder, Session, SessionSetup, ToolServer};
use nudge_api::{
    ApprovalState, Caller, CallerKind, Chat, Entry, EntryBody, ErrorCode, Link, Outcome, Problem, ProblemKind, Result,
    SendMessage, SlashCommand,
};
use nudge_store::{blocking, with};
use nudge_system::secret;
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use crate::{Companion, history, messages, prompt};

const IDLE_TIME: Duration = Duration::from_secs(180);
/// An agent takes hundreds of megabytes, and one starts for every chat that is typed in.
const IDLE_AGENTS: usize = 3;

pub type Running = HashMap<String, Handle>;

/// The agent ends when this is dropped.
pub struct Handle {
    questions: mpsc::UnboundedSender<Question>,
    pub reply: Option<Reply>,
    /// The results that the chat has, and whether as a proposal.
    pub shown: HashSet<(String, bool)>,
    used_at: Instant,
}

#[derive(Clone)]
pub struct Reply {
    pub stop: CancellationToken,
    pub recorder: Recorder,
}

struct Question {
    message: SendMessage,
    for_guest: bool,
    reply: Reply,
}

struct Conversation {
    companion: Arc<Companion>,
    chat: Chat,
    token: String,
    board: Link,
    /// Whether the agent was confined for a phone's turn.
    for_guest: bool,
    /// A start that is under way, or its result; taken for the length of a turn.
    session: MaybeDone<BoxFuture<'static, Result<Session, Problem>>>,
    is_briefed: bool,
}

/// Starts the chat's agent unless it is running.
pub fn wake<'a>(companion: &Arc<Companion>, running: &'a mut Running, chat: &Chat, person: &Caller) -> &'a mut Handle {
    let mut idle: Vec<_> = running
        .iter()
        .filter(|(id, it)| it.reply.is_none() && **id != chat.id)
        .map(|(id, it)| (it.used_at, id.clone()))
        .collect();
    idle.sort();
    idle.iter().rev().skip(IDLE_AGENTS - 1).for_each(|(_, id)| _ = running.remove(id));

    running.entry(chat.id.clone()).or_insert_with(|| {
        let token = secret::new_token("nchat_");
        let agent = Caller {
            chat_id: Some(chat.id.clone()),
            device_id: None,
            ..person.as_agent(Some(chat.agent_name.clone()))
        };
        companion.callers.lock().insert(secret::fingerprint(&token), agent.clone());
        let mut conversation = Conversation {
            companion: companion.clone(),
            chat: chat.clone(),
            token,
            board: Link::local(companion.parts.board.clone(), agent),
            for_guest: person.kind == CallerKind::Device,
            session: MaybeDone::Gone,
            is_briefed: false,
        };
        conversation.start_agent();
        let (questions, asked) = mpsc::unbounded_channel();
        companion.tasks.spawn(conversation.run(asked));
        Handle { questions, reply: None, shown: HashSet::new(), used_at: Instant::now() }
    })
}

impl Handle {
    pub fn ask(&mut self, companion: &Companion, message: SendMessage, for_guest: bool, next_index: i64) {
        let reply = Reply { stop: companion.shutdown.child_token(), recorder: Recorder::new(next_index) };
        (self.reply, self.used_at) = (Some(reply.clone()), Instant::now());
        // The conversation listens for as long as its handle is listed.
        self.questions.send(Question { message, for_guest, reply }).ok();
    }
}

impl Conversation {
    async fn run(mut self, mut asked: mpsc::UnboundedReceiver<Question>) {
        loop {
            let starting = matches!(self.session, MaybeDone::Future(_));
            tokio::select! {
                biased;
                question = asked.recv() => match question {
                    Some(question) => self.reply(question).await,
                    None => break,
                },
                () = self.companion.shutdown.cancelled() => break,
                () = &mut self.session, if starting => {}
                () = tokio::time::sleep(IDLE_TIME) => {
                    let mut conversations = self.companion.conversations.lock();
                    if asked.is_empty() && !asked.is_closed() {
                        conversations.remove(&self.chat.id);
                    }
                }
            }
        }
        self.companion.callers.lock().remove(&secret::fingerprint(&self.token));
        self.end_agent().await;
    }

    fn start_agent(&mut self) {
        let (companion, chat, for_guest) = (self.companion.clone(), self.chat.clone(), self.for_guest);
        let tools = ToolServer { url: companion.parts.tools_url.clone(), token: self.token.clone() };
        let opening = async move {
            let (query, id) = ("SELECT conversation_id FROM chats WHERE id = ?1", chat.id.clone());
            let resume = blocking(&companion, move |it| it.store.read(|sql| sql.value(query, with![id]))).await;
            let setup = SessionSetup {
                tools: Some(tools),
                resume: resume.map_err(unsaved)?,
                model: chat.model,
                effort: chat.effort,
                for_guest,
                ..SessionSetup::new(&chat.agent, Some(chat.workspace.into()), Reach::ReadOnly)
            };
            let session = companion.parts.agents.open(&setup).await?;
            tokio::spawn(keep_commands(companion, chat.id, session.commands()));
            Ok(session)
        };
        self.session = maybe_done(opening.boxed());
    }

    async fn end_agent(&mut self) {
        if let MaybeDone::Done(Ok(session)) = std::mem::replace(&mut self.session, MaybeDone::Gone) {
            session.close().await;
        }
    }

    async fn reply(&mut self, question: Question) {
        let (companion, id, recorder) = (self.companion.clone(), self.chat.id.clone(), &question.reply.recorder);
        let open_approvals = Arc::new(Mutex::new(HashSet::new()));
        let save = |entries| {
            let (id, open_approvals) = (id.clone(), open_approvals.clone());
            blocking(&companion, move |companion| save(companion, &id, entries, &mut open_approvals.lock()))
        };
        let turn = async {
            let outcome = match self.turn(&question).await {
                Ok(Outcome::Stopped) if companion.shutdown.is_cancelled() => Outcome::Interrupted,
                outcome => outcome.unwrap_or_else(|problem| Outcome::Failed { problem }),
            };
            recorder.outcome(&outcome);
        };
        let saved = recorder.save_during(save, turn).await;
        let ended = blocking(&companion, move |companion| messages::end_turn(companion, &id)).await;
        if let Some(error) = saved.and(ended).err().filter(|error| error.code != ErrorCode::NotFound) {
            tracing::error!(chat = self.chat.id, "a reply was not saved: {error}");
        }
    }

    async fn turn(&mut self, Question { message, for_guest, reply }: &Question) -> Result<Outcome, Problem> {
        if std::mem::replace(&mut self.for_guest, *for_guest) != *for_guest {
            self.end_agent().await;
        }
        match &self.session {
            MaybeDone::Future(_) => {}
            MaybeDone::Done(Ok(session)) if session.is_alive() => {}
            // Whatever went wrong earlier may have been put right since.
            _ => self.start_agent(),
        }
        reply.stop.run_until_cancelled(&mut self.session).await;
        let Some(session) = std::pin::Pin::new(&mut self.session).take_output() else { return Ok(Outcome::Stopped) };
        let session = session?;

        let earlier = self.remember(session.conversation_id().to_owned()).await.map_err(unsaved)?;
        if earlier.is_some_and(|earlier| earlier != session.conversation_id()) {
            self.is_briefed = false;
            reply.recorder.notice(format!("{} no longer remembers the messages above.", self.chat.agent_name));
        }
        // Anything after a command would be taken for its argument.
        let name = message.text.strip_prefix('/').and_then(|rest| rest.split_whitespace().next());
        let prompt = if session.commands().borrow().iter().any(|command| Some(&*command.name) == name) {
            message.text.clone()
        } else {
            prompt::compose(&self.board, message, !std::mem::replace(&mut self.is_briefed, true)).await
        };
        let attachments = message.attachments.as_deref().unwrap_or_default();
        let outcome = session.turn(&prompt, attachments, &reply.recorder, &reply.stop).await;
        // An agent reads its sign-in when it starts, so one that was signed out is of no further use.
        if !matches!(&outcome, Outcome::Failed { problem } if problem.kind == ProblemKind::SignedOut) {
            self.session = MaybeDone::Done(Ok(session));
        }
        Ok(outcome)
    }

    /// Returns the conversation that the chat had before.
    async fn remember(&mut self, conversation_id: String) -> Result<Option<String>> {
        let id = self.chat.id.clone();
        blocking(&self.companion, move |companion| {
            companion.store.write(|sql| {
                let earlier = sql.value("SELECT conversation_id FROM chats WHERE id = ?1", with![&id])?;
                let update = "UPDATE chats SET conversation_id = ?2 WHERE id = ?1 AND conversation_id IS NOT ?2";
                sql.execute(update, with![&id, conversation_id])?;
                Ok(earlier)
            })
        })
        .await
    }
}

/// The chat is waiting for as long as one of its agent's questions is open.
fn save(companion: &Companion, id: &str, entries: Vec<Entry>, open_approvals: &mut HashSet<i64>) -> Result<()> {
    let was_waiting = !open_approvals.is_empty();
    for Entry { index, body } in &entries {
        match body {
            EntryBody::Approval(approval) if approval.state == ApprovalState::Open => open_approvals.insert(*index),
            _ => open_approvals.remove(index),
        };
    }
    companion.store.write(|sql| history::save(sql, id, &entries))?;
    companion.announce_transcript(id);
    if was_waiting == open_approvals.is_empty() {
        let _in_step = companion.conversations.lock();
        companion.announce(companion.store.write(|sql| {
            history::set_state(sql, id, if was_waiting { "running" } else { "waiting" })?;
            history::load(sql, id)
        })?);
    }
    Ok(())
}

async fn keep_commands(
    companion: Arc<Companion>,
    id: String,
    mut commands: watch::Receiver<Vec<SlashCommand>>,
) -> Result<()> {
    commands.mark_changed();
    while commands.changed().await.is_ok() {
        let (id, offered) = (id.clone(), commands.borrow_and_update().clone());
        if offered.is_empty() {
            continue;
        }
        blocking(&companion, move |companion| {
            let _in_step = companion.conversations.lock();
            companion.announce(companion.store.write(|sql| {
                sql.execute(
                    "UPDATE chats SET commands = ?2 WHERE id = ?1",
                    with![&id, serde_json::to_string(&offered)?],
                )?;
                history::load(sql, &id)
            })?);
            Ok(())
        })
        .await?;
    }
    Ok(())
}

fn unsaved(error: nudge_api::Error) -> Problem {
    Problem::new(ProblemKind::AgentFailed, error.message)
}
