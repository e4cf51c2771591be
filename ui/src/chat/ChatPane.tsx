import "./ChatPane.css";
import { Eye, History, Paperclip, SquarePen } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { LoadFailure } from "../design/Status";
import { showDialog } from "../design/showDialog";
import { attach } from "./attachments";
import { ChatComposer } from "./ChatComposer";
import { ChatTranscript } from "./ChatTranscript";
import { loadOpenChat, openChat, openChatId, startOver } from "./conversation";
import { focusMessage } from "./draft";
import { Introduction } from "./Introduction";
import { QueuedMessages } from "./QueuedMessages";
import { EffortMenu, FolderButton } from "./SettingsMenus";

export function ChatPane({ boardId, canvasId }: { boardId: string; canvasId?: string }): VNode {
  const [dropping, setDropping] = useState(false);
  const chat = openChat.value;
  const loading = useLoad(loadOpenChat, [chat?.id]);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDropping(true);
  }

  function onDrop(event: DragEvent): void {
    setDropping(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    focusMessage();
    void attempt(() => attach(files));
  }

  function newChat(): void {
    startOver();
    focusMessage();
  }

  return (
    <aside
      class="chat"
      aria-label="Chat"
      onDragOver={onDragOver}
      onDragLeave={() => setDropping(false)}
      onDrop={onDrop}
    >
      <div class="chat-heading row">
        <h2 class="grow one-line" dir="auto">
          {chat?.title || "Chat"}
        </h2>
        <Button
          look="quiet"
          icon={History}
          label="Past chats"
          aria-haspopup="dialog"
          onPress={() => showDialog(import("./HistoryDialog"), {})}
        />
        {openChatId.value && <Button look="quiet" icon={SquarePen} label="New chat" onPress={newChat} />}
      </div>
      {chat ? (
        <ChatTranscript key={chat.id} chat={chat} boardId={boardId} />
      ) : (
        <Introduction onCanvas={canvasId !== undefined} />
      )}
      <div class="chat-foot stack">
        {chat ? <QueuedMessages chat={chat} /> : <LoadFailure {...loading} />}
        <ChatComposer boardId={boardId} canvasId={canvasId} chat={chat} />
        <div class="chat-scope row">
          <FolderButton />
          <EffortMenu />
          <p class="row soft">
            <Eye /> Never changes files
          </p>
        </div>
      </div>
      {dropping && (
        <p class="chat-drop row">
          <Paperclip /> Drop to attach
        </p>
      )}
    </aside>
  );
}
