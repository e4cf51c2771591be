//! A chat's running agent. It starts before the first message, and ends when the chat has been idle a while.

use std::{sync::Arc, time::Duration};

use futures::{
    FutureExt,
    future::{BoxFuture, MaybeDone, maybe_done},
};
use nudge_agents::{Reach, Recorder, Session, SessionSetup, ToolServer};
use nudge_api::{Caller, Change, Chat, Outcome, Problem, ProblemKind, Result, SendMessage};
use nudge_store::{blocking, transcripts, with};
use nudge_system::secret;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::{Companion, history};

const IDLE_TIME: Duration = Duration::from_secs(180);

pub struct Handle {
    questions: mpsc::UnboundedSender<Question>,
    /// Set while a reply is under way.
    pub stop: Option<CancellationToken>,
}

struct Question {
    message: SendMessage,
    next_index: i64,
    stop: CancellationToken,
}

struct Conversation {
    companion: Arc<Companion>,
    chat: Chat,
    token: String,
    /// A start that is under way, or its result; taken for the length of a turn.
    session: MaybeDone<BoxFuture<'static, Result<Session, Problem>>>,
}

pub fn start(companion: &Arc<Companion>, chat: &Chat, person: &Caller) -> Handle {
    let token = secret::new_token("nchat_");
    companion.callers.lock().insert(secret::fingerprint(&token), person.as_agent(Some(chat.agent_name.clone())));
    let mut conversation =
        Conversation { companion: companion.clone(), chat: chat.clone(), token, session: MaybeDone::Gone };
    conversation.start_agent();
    let (questions, asked) = mpsc::unbounded_channel();
    companion.tasks.spawn(conversation.run(asked));
    Handle { questions, stop: None }
}

impl Handle {
    pub fn ask(&mut self, message: SendMessage, next_index: i64, stop: CancellationToken) {
        self.stop = Some(stop.clone());
        // The conversation listens for as long as its handle is listed.
        self.questions.send(Question { message, next_index, stop }).ok();
    }
}

impl Conversation {
    async fn run(mut self, mut asked: mpsc::UnboundedReceiver<Question>) {
        loop {
            let starting = matches!(self.session, MaybeDone::Future(_));
            tokio::select! {
                biased;
                Some(question) = asked.recv() => self.reply(question).await,
                () = self.companion.shutdown.cancelled() => break,
                () = &mut self.session, if starting => {}
                () = tokio::time::sleep(IDLE_TIME) => {
                    let mut conversations = self.companion.conversations.lock();
                    if asked.is_empty() {
                        conversations.remove(&self.chat.id);
                        break;
                    }
                }
            }
        }
        self.companion.callers.lock().remove(&secret::fingerprint(&self.token));
        if let MaybeDone::Done(Ok(session)) = self.session {
            session.close().await;
        }
    }

    fn start_agent(&mut self) {
        let (companion, chat) = (self.companion.clone(), self.chat.clone());
        let tools = ToolServer { url: companion.tools_url.clone(), token: self.token.clone() };
        let opening = async move {
            let query = "SELECT conversation_id FROM chats WHERE id = ?1";
            let resume = blocking(&companion, move |it| it.store.read(|sql| sql.value(query, with![chat.id]))).await;
            let setup = SessionSetup {
                tools: Some(tools),
                resume: resume.map_err(unsaved)?,
                model: chat.model,
                effort: chat.effort,
                ..SessionSetup::new(&chat.agent, Some(chat.workspace.into()), Reach::ReadOnly)
            };
            companion.agents.open(&setup).await
        };
        self.session = maybe_done(opening.boxed());
    }

    async fn reply(&mut self, question: Question) {
        let (companion, id) = (self.companion.clone(), self.chat.id.clone());
        let recorder = Recorder::new(question.next_index);
        let save = |entries: Vec<_>| {
            let chat_id = id.clone();
            blocking(&companion, move |companion| {
                companion.store.write(|sql| transcripts::save(sql, &chat_id, &entries))?;
                companion.feed.publish(Change::ChatTranscript { chat_id });
                Ok(())
            })
        };
        let turn = async {
            let outcome = match self.turn(&question, &recorder).await {
                Ok(Outcome::Stopped) if companion.shutdown.is_cancelled() => Outcome::Interrupted,
                outcome => outcome.unwrap_or_else(|problem| Outcome::Failed { problem }),
            };
            recorder.outcome(&outcome);
        };
        let saved = recorder.save_during(save, turn).await;

        let ended = blocking(&companion, move |companion| {
            let mut conversations = companion.conversations.lock();
            conversations.entry(id.clone()).and_modify(|handle| handle.stop = None);
            companion.feed.publish(Change::Chat { chat: companion.store.write(|sql| history::set_idle(sql, &id))? });
            Ok(())
        });
        if let Err(error) = saved.and(ended.await) {
            tracing::error!(chat = self.chat.id, "a reply was not saved: {error}");
        }
    }

    async fn turn(&mut self, question: &Question, recorder: &Recorder) -> Result<Outcome, Problem> {
        match &self.session {
            MaybeDone::Future(_) => {}
            MaybeDone::Done(Ok(session)) if session.is_alive() => {}
            // Whatever went wrong earlier may have been put right since.
            _ => self.start_agent(),
        }
        question.stop.run_until_cancelled(&mut self.session).await;
        let Some(session) = std::pin::Pin::new(&mut self.session).take_output() else { return Ok(Outcome::Stopped) };
        let session = session?;

        let (id, conversation_id) = (self.chat.id.clone(), session.conversation_id().to_owned());
        let earlier: Option<String> = blocking(&self.companion, move |companion| {
            companion.store.write(|sql| {
                let earlier = sql.value("SELECT conversation_id FROM chats WHERE id = ?1", with![&id])?;
                sql.execute("UPDATE chats SET conversation_id = ?2 WHERE id = ?1", with![&id, conversation_id])?;
                Ok(earlier)
            })
        })
        .await
        .map_err(unsaved)?;
        let is_new = earlier.as_deref() != Some(session.conversation_id());
        if is_new && earlier.is_some() {
            recorder.notice(format!("{} no longer remembers the messages above.", self.chat.agent_name));
        }

        let attachments = question.message.attachments.as_deref().unwrap_or_default();
        let outcome = session.turn(&prompt(&question.message, is_new), attachments, recorder, &question.stop).await;
        // An agent reads its sign-in when it starts, so one that was signed out is of no further use.
        if !matches!(&outcome, Outcome::Failed { problem } if problem.kind == ProblemKind::SignedOut) {
            self.session = MaybeDone::Done(Ok(session));
        }
        Ok(outcome)
    }
}

/// The user's words come first, so that a slash command stays one.
fn prompt(message: &SendMessage, is_first: bool) -> String {
    let mut context = Vec::new();
    if is_first {
        context.push(
            "This is a chat in Nudge. You can read the current folder but not change it; for changes, offer to \
             make a card, which the person can then give to an agent. The MCP server \"nudge\" is their board: \
             list_boards, list_cards, get_card, create_card, update_card, move_card, add_comment."
                .to_owned(),
        );
    }
    context.extend(message.board_id.iter().map(|id| format!("They are looking at the board with boardId {id}.")));
    if context.is_empty() {
        return message.text.clone();
    }
    format!("{}\n\n<nudge-context>\n{}\n</nudge-context>", message.text, context.join("\n"))
}

fn unsaved(error: nudge_api::Error) -> Problem {
    Problem::new(ProblemKind::AgentFailed, error.message)
}
