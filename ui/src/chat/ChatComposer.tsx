import "./ChatComposer.css";
import { useSignal } from "@preact/signals";
import { ArrowUp, SquareKanban, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { StopButton } from "../agents/StopButton";
import { call } from "../api/client";
import type { Chat } from "../api/types";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { TextField } from "../design/TextField";
import { ensureFolder } from "../folder/chooseFolder";
import { computer, findAgent } from "../state/computer";
import { sendDraft } from "../state/drafts";
import { AttachButton, AttachedFiles } from "./AttachedFiles";
import { attach, attached, pastedFiles, sendAttached } from "./attachments";
import { currentSettings, sendMessage, warmUp } from "./conversation";
import { aboutCard, draft, focusMessage, focusRequests, passFocusOn } from "./draft";
import { AgentMenu } from "./SettingsMenus";
import { useSlashCommands } from "./useSlashCommands";

/** A message needs words. */
const WITH_FILES_ALONE = "Have a look at this.";

interface ChatComposerProps {
  boardId: string;
  canvasId?: string;
  chat?: Chat;
}

export function ChatComposer({ boardId, canvasId, chat }: ChatComposerProps): VNode {
  const sending = useSignal(false);
  const [earlierRequests] = useState(focusRequests.value);
  const slash = useSlashCommands();
  const settings = currentSettings.value;
  const agentName = chat?.agentName ?? findAgent(settings.agent ?? null)?.name;
  const card = aboutCard.value?.boardId === boardId ? aboutCard.value : null;
  const answering = chat !== undefined && chat.state !== "idle";
  const hasMessage = draft.value.trim() !== "" || attached.value.length > 0;
  const hasNowhere = !computer.value.isOwner && !settings.workspace;

  // A draft that is only left over from an earlier visit starts no agent.
  const [leftOver] = useState(draft.value);
  useEffect(() => {
    if (draft.value && draft.value !== leftOver && !sending.value) warmUp();
  }, [draft.value, JSON.stringify(settings)]);

  async function send(): Promise<void> {
    if (!hasMessage || hasNowhere || sending.value) return;
    sending.value = true;
    try {
      if (!settings.workspace && !(await ensureFolder())) return;
      draft.value = draft.value.trim() || WITH_FILES_ALONE;
      await sendDraft(draft, (text) =>
        sendAttached((attachments) => sendMessage({ text, attachments, boardId, canvasId, cardId: card?.id })),
      );
      aboutCard.value = null;
    } finally {
      sending.value = false;
    }
  }

  function onPaste(event: ClipboardEvent): void {
    const files = pastedFiles(event);
    if (files.length === 0) return;
    event.preventDefault();
    void attempt(() => attach(files));
  }

  function forgetCard(): void {
    aboutCard.value = null;
    focusMessage();
  }

  return (
    <>
      {slash.list}
      <div
        class="composer"
        onKeyDownCapture={(event) => event.target instanceof HTMLTextAreaElement && slash.steer(event)}
      >
        {card && (
          <div class="chat-chips row">
            <p class="chat-chip row">
              <SquareKanban />
              <span class="one-line">About “{card.title}”</span>
              <Button look="quiet" small icon={X} label="Leave this card out" onPress={forgetCard} />
            </p>
          </div>
        )}
        <AttachedFiles onRemoved={passFocusOn} />
        <TextField
          look="bare"
          label="Message"
          placeholder={answering ? "Write your next message" : `Ask ${agentName ?? "an agent"}`}
          rows={2}
          focus={focusRequests.value - earlierRequests}
          attributes={{ ...slash.attributes, dir: "auto", onPaste }}
          value={draft.value}
          onInput={(text) => (draft.value = text)}
          onSubmit={send}
        />
        {slash.hint && <p class="chat-hint soft">Then: {slash.hint}</p>}
        <div class="chat-controls row">
          <AttachButton />
          <AgentMenu agentName={agentName} />
          <span class="grow" />
          {answering && (
            <StopButton
              stopping={chat.stopping}
              onStop={() => call("stop_chat", { chatId: chat.id }).then(passFocusOn)}
            />
          )}
          {(!answering || hasMessage) && (
            <Button
              look="primary"
              small
              icon={ArrowUp}
              label="Send"
              busy={sending.value}
              disabled={!hasMessage || hasNowhere}
              onPress={() => send().then(passFocusOn)}
            />
          )}
        </div>
      </div>
    </>
  );
}
