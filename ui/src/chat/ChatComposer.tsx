import { ArrowUp, ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { AgentChoices } from "../agents/AgentChoices";
import { type AgentChoice, describeAgent } from "../agents/choice";
import { StopButton } from "../agents/StopButton";
import { call } from "../api/client";
import type { Chat } from "../api/types";
import { Button } from "../design/Button";
import { Menu } from "../design/Menu";
import { TextField } from "../design/TextField";
import { ensureFolder } from "../folder/chooseFolder";
import { draftOf, sendDraft } from "../state/drafts";
import { chatChoice, newChatAgent, openChatId, sendMessage, warmUp } from "./conversation";

const draft = draftOf("chat");

export function ChatComposer({ boardId, chat }: { boardId: string; chat?: Chat }): VNode {
  const [sending, setSending] = useState(false);
  const answering = chat !== undefined && chat.state !== "idle";
  const canSend = draft.value.trim() !== "" && !answering && !sending;
  const fresh = newChatAgent();
  const choice = chat
    ? { agent: chat.agent, model: chat.model ?? undefined }
    : { agent: fresh.agent?.id, model: fresh.model };
  const agentName = chat?.agentName ?? fresh.agent?.name;

  function type(text: string): void {
    draft.value = text;
    warmUp();
  }

  async function send(): Promise<void> {
    if (!canSend) return;
    setSending(true);
    try {
      if (chat || (await ensureFolder())) await sendDraft(draft, (text) => sendMessage(text, boardId));
    } finally {
      setSending(false);
    }
  }

  // A chat keeps its agent and model for life, so choosing others starts a new one.
  function choose(chosen: AgentChoice): void {
    chatChoice.value = chosen;
    if (chosen.agent !== choice.agent || chosen.model !== choice.model) openChatId.value = null;
    if (draft.value) warmUp();
  }

  return (
    <div class="composer">
      <TextField
        look="bare"
        label="Message"
        placeholder={`Ask ${agentName ?? "an agent"}`}
        rows={2}
        value={draft.value}
        onInput={type}
        onSubmit={send}
      />
      <div class="chat-controls row">
        <Menu look="quiet" small items={() => <AgentChoices choice={choice} onChoose={choose} />}>
          <span class="unseen">Chat with </span>
          <span class="one-line">{describeAgent(choice.agent ?? null, agentName ?? "No agent", choice.model)}</span>
          <ChevronDown />
        </Menu>
        {answering ? (
          <StopButton stopping={chat.stopping} onStop={() => call("stop_chat", { chatId: chat.id })} />
        ) : (
          <Button look="primary" small icon={ArrowUp} label="Send" busy={sending} disabled={!canSend} onPress={send} />
        )}
      </div>
    </div>
  );
}
