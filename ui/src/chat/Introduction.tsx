import { FolderLock, MessagesSquare } from "lucide-preact";
import type { VNode } from "preact";
import { isNoAgentReady, NoAgentReady } from "../agents/NoAgentReady";
import { EmptyState } from "../design/EmptyState";
import { chats } from "../state/chats";
import { computer } from "../state/computer";
import { ChatRow } from "./ChatRow";
import { passFocusOn } from "./draft";
import { newChatSettings } from "./settings";

const MOST_RECENT = 3;

/** What a new chat shows before its first message. */
export function Introduction({ onCanvas }: { onCanvas: boolean }): VNode {
  const recent = [...chats.value.values()]
    .filter(({ title }) => title)
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
    .slice(0, MOST_RECENT);
  return (
    <div class="chat-introduction">
      <Invitation onCanvas={onCanvas} />
      {recent.length > 0 && (
        <section class="chat-recent" aria-label="Recent chats">
          <h3 class="soft">Recent chats</h3>
          <ul class="rows">
            {recent.map((chat) => (
              <ChatRow key={chat.id} chat={chat} onOpen={passFocusOn} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

function Invitation({ onCanvas }: { onCanvas: boolean }): VNode {
  if (isNoAgentReady()) return <NoAgentReady />;
  if (!computer.value.isOwner && !newChatSettings.value.workspace) {
    const text = "On your computer, open “This computer” and share a folder with your phone.";
    return <EmptyState icon={FolderLock} title="No folder is shared yet" text={text} />;
  }
  const offer = onCanvas ? "lay out notes on this canvas" : "turn a goal into cards on this board";
  return (
    <EmptyState
      icon={MessagesSquare}
      title="Think it through first"
      text={`Ask about your files, or have an agent ${offer}.`}
    />
  );
}
