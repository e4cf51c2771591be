import "../design/Rows.css";
import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Chat } from "../api/types";
import { baseName, formatMoment } from "../design/format";
import { Badge } from "../design/Status";
import { openChatId, showChat } from "./conversation";

interface ChatRowProps {
  chat: Chat;
  onOpen: () => void;
  children?: ComponentChildren;
}

export function ChatRow({ chat, onOpen, children }: ChatRowProps): VNode {
  function open(): void {
    showChat(chat);
    onOpen();
  }

  return (
    <li class="chat-row">
      <div class="grow">
        <button
          type="button"
          class="stretched-link one-line"
          dir="auto"
          aria-current={chat.id === openChatId.value || undefined}
          onClick={open}
        >
          {chat.title}
        </button>
        <p class="soft one-line">
          {[formatMoment(chat.updatedAt), chat.agentName, baseName(chat.workspace)].join(" · ")}
        </p>
      </div>
      {chat.state === "running" && <Badge tone="accent" text="Replying" />}
      {chat.state === "waiting" && <Badge tone="warn" text="Needs you" icon={TriangleAlert} />}
      {children}
    </li>
  );
}
