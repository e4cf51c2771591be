import { Clock, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Chat, QueuedMessage } from "../api/types";
import { Button } from "../design/Button";
import { showToast } from "../design/notices";
import { draft, focusMessage } from "./draft";

export function QueuedMessages({ chat }: { chat: Chat }): VNode | null {
  if (chat.queued.length === 0) return null;

  async function takeBack({ id, text, attachments }: QueuedMessage): Promise<void> {
    await call("unqueue_message", { chatId: chat.id, messageId: id });
    draft.value = [text, draft.value].filter(Boolean).join("\n");
    focusMessage();
    if (attachments.length === 0) return;
    showToast({ id, tone: "neutral", text: `Attach again if you still want to send: ${attachments.join(", ")}` });
  }

  return (
    <section class="chat-queue" aria-label="Queued messages">
      <p class="soft" role="status">
        Sent when {chat.agentName} has finished
      </p>
      <ol>
        {chat.queued.map((message) => (
          <li key={message.id} class="row">
            <Clock />
            <span class="grow one-line" dir="auto" title={message.text}>
              {[message.text, ...message.attachments].join(" · ")}
            </span>
            <Button look="quiet" small icon={Undo2} onPress={() => takeBack(message)}>
              Take back
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
