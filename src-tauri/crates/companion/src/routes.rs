use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use nudge_api::{Caller, Error, MakeTask, Operation, Result, Service, decode, encode};
use serde_json::Value;

use crate::{Companion, chats, messages, results};

type Handler<O> = fn(&Arc<Companion>, &Caller, O) -> Result<<O as Operation>::Output>;

impl Service for Companion {
    fn serve(self: Arc<Self>, caller: Caller, name: &'static str, input: Value) -> BoxFuture<'static, Result<Value>> {
        async move {
            if name == MakeTask::SPEC.name {
                return encode(results::make_task(&self, &caller, decode(&caller, input)?).await?);
            }
            tokio::task::spawn_blocking(move || route(&self, &caller, name, input)).await.map_err(Error::internal)?
        }
        .boxed()
    }
}

fn route(companion: &Arc<Companion>, caller: &Caller, name: &str, input: Value) -> Result<Value> {
    macro_rules! routes {
        ($($handler:path),* $(,)?) => {
            $(if name == name_of($handler) {
                return encode($handler(companion, caller, decode(caller, input)?)?);
            })*
        };
    }
    routes! {
        chats::create_chat, chats::list_chats, chats::get_chat, chats::get_chat_transcript, chats::wake_chat,
        chats::rename_chat, chats::delete_chat, messages::send_message, messages::unqueue_message, messages::stop_chat,
    }
    Err(Error::not_found(format!("The companion does not answer {name}.")))
}

fn name_of<O: Operation>(_: Handler<O>) -> &'static str {
    O::SPEC.name
}
