import "./ChatPane.css";
import { Eye, History, MessagesSquare, SquarePen } from "lucide-preact";
import type { VNode } from "preact";
import { isNoAgentReady, NoAgentReady } from "../agents/NoAgentReady";
import { isAboutReadiness, Remedy } from "../agents/Remedy";
import type { Chat, ProblemKind } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { baseName, formatMoment } from "../design/format";
import { Menu, MenuItem } from "../design/Menu";
import { LoadFailure } from "../design/Status";
import { chats, loadChats, olderChatsCursor } from "../state/chats";
import { computer, findAgent } from "../state/computer";
import { TranscriptView } from "../transcript/TranscriptView";
import { ChatComposer } from "./ChatComposer";
import { loadOpenChat, openChatId } from "./conversation";

export function ChatPane({ boardId }: { boardId: string }): VNode {
  const loading = useLoad(loadOpenChat, []);
  const chat = chats.value.get(openChatId.value ?? "");
  const folder = chat?.workspace ?? computer.value.workspace?.path;
  const past = [...chats.value.values()].filter(({ title }) => title);
  return (
    <aside class="chat" aria-label="Chat">
      <div class="chat-heading row">
        <h2 class="grow one-line">{chat?.title || "Chat"}</h2>
        {past.length > 0 && (
          <Menu look="quiet" icon={History} label="Past chats" items={() => <PastChats past={past} />} />
        )}
        {openChatId.value && <Button look="quiet" icon={SquarePen} label="New chat" onPress={startOver} />}
      </div>
      {chat ? <Conversation key={chat.id} chat={chat} /> : <Introduction />}
      <div class="chat-foot stack">
        {!chat && <LoadFailure {...loading} />}
        <ChatComposer boardId={boardId} chat={chat} />
        <p class="chat-scope row soft" title={folder}>
          <Eye />
          <span>
            Reads {folder ? <strong>{baseName(folder)}</strong> : "the folder you choose"}. Never changes files.
          </span>
        </p>
      </div>
    </aside>
  );
}

function startOver(): void {
  openChatId.value = null;
}

function Conversation({ chat }: { chat: Chat }): VNode {
  const working = chat.stopping ? "Stopping…" : `${chat.agentName} is working…`;
  const ready = findAgent(chat.agent)?.readiness === "ready";
  const remedy = (problem: ProblemKind): VNode =>
    isAboutReadiness(problem) && ready ? (
      <strong role="status">{chat.agentName} is ready now. Send your message again.</strong>
    ) : (
      <Remedy problem={problem} agent={chat.agent} onNewFolder={startOver} />
    );
  return (
    <TranscriptView
      source={{ chatId: chat.id }}
      activity={chat.state === "running" ? working : undefined}
      remedy={remedy}
    />
  );
}

function Introduction(): VNode {
  if (isNoAgentReady()) return <NoAgentReady />;
  return (
    <EmptyState
      icon={MessagesSquare}
      title="Think it through first"
      text="Ask about your files, or have an agent turn a goal into cards on this board."
    />
  );
}

function PastChats({ past }: { past: Chat[] }): VNode {
  const older = olderChatsCursor.value;
  return (
    <>
      {past
        .toSorted((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
        .map(({ id, title, updatedAt }) => (
          <MenuItem
            key={id}
            text={title}
            hint={formatMoment(updatedAt)}
            checked={id === openChatId.value}
            onPress={() => (openChatId.value = id)}
          />
        ))}
      {older && <MenuItem text="Show older chats" staysOpen onPress={() => loadChats(older)} />}
    </>
  );
}
