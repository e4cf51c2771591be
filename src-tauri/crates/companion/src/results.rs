//! What comes of a chat: the things that its agent makes, and the task that it is turned into.

use std::sync::Arc;

use nudge_api::{
    Caller, Card, CreateCard, Created, Entity, EntityKind, EntryBody, Error, GetCard, JobResult, Link, MakeTask,
    Message, Operation, ProposeJob, Result, Speaker, StartJob, limits,
};
use nudge_store::blocking;
use serde_json::Value;

use crate::{Companion, history};

const CONVERSATION_BYTES: usize = 64 << 10;

impl Companion {
    /// Told of each operation of a chat's agent that succeeded. What the agent says it did is not consulted.
    pub async fn note_result(self: &Arc<Self>, chat_id: String, operation: &str, output: &Value) {
        let proposed = operation == ProposeJob::SPEC.name;
        let entities = if proposed {
            serde_json::from_value(output["card"].clone()).map(|card| entities_of(&card))
        } else {
            serde_json::from_value(output["entities"].clone())
        };
        if let Ok(entities) = entities {
            self.show(chat_id, entities, proposed).await;
        }
    }

    async fn show(self: &Arc<Self>, chat_id: String, entities: Vec<Entity>, proposed: bool) {
        let shown = blocking(self, move |companion| {
            let mut conversations = companion.conversations.lock();
            for entity in entities {
                let mut handle = conversations.get_mut(&chat_id);
                if handle.as_mut().is_some_and(|handle| !handle.shown.insert((entity.id.clone(), proposed))) {
                    continue;
                }
                let entry = EntryBody::Created { entity, proposed };
                match handle.and_then(|handle| handle.reply.as_ref()) {
                    Some(reply) => reply.recorder.add(entry),
                    None => _ = companion.store.write(|sql| history::append(sql, &chat_id, entry))?,
                }
            }
            companion.announce_transcript(&chat_id);
            Ok(())
        });
        if let Err(error) = shown.await {
            tracing::warn!("a chat's result was not recorded: {error}");
        }
    }
}

pub async fn make_task(companion: &Arc<Companion>, caller: &Caller, input: MakeTask) -> Result<JobResult> {
    let asker = caller.clone();
    let (chat, messages) = blocking(companion, move |companion| {
        Ok((
            companion.enter(&asker, &input.chat_id)?,
            companion.store.read(|sql| history::messages(sql, &input.chat_id))?,
        ))
    })
    .await?;
    nudge_agents::check_may_be_changed(
        nudge_agents::existing_folder(Some(chat.workspace.as_ref()))?,
        &companion.parts.home,
    )?;

    let board = Link::local(companion.parts.board.clone(), caller.clone());
    let card = match input.card_id {
        card_id @ Some(_) => board.call(GetCard { card_id }).await?.card,
        None if messages.is_empty() => return Err(Error::invalid("This chat is empty. Say what you want first.")),
        None => {
            let (title, description) = (chat.title, Some(retell(&messages, &chat.agent_name)));
            board.call(CreateCard { title, description, board_id: input.board_id, ..CreateCard::default() }).await?.card
        }
    };
    if card.job.as_ref().is_none_or(|job| !job.state.is_open()) {
        companion.parts.home.set_card_folder(&card.id, &chat.workspace)?;
    }
    companion.show(chat.id, entities_of(&card), false).await;
    board.call(StartJob { card_id: card.id, agent: Some(chat.agent), model: chat.model, effort: chat.effort }).await
}

fn retell(messages: &[Message], agent_name: &str) -> String {
    let told = messages.iter().filter_map(|Message { role, text }| match role {
        Speaker::User => Some(format!("\n\n**Asked:**\n\n{text}")),
        Speaker::Assistant => Some(format!("\n\n**{agent_name}:**\n\n{text}")),
        Speaker::System => None,
    });
    let conversation = limits::cut_middle(&told.collect::<String>(), CONVERSATION_BYTES).replace('\0', "");
    format!("Make the changes that were asked for or agreed in this chat.{conversation}")
}

fn entities_of(card: &Card) -> Vec<Entity> {
    Created::one(EntityKind::Card, &card.id, &card.title, &card.board_id).entities
}
