import { signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Chat } from "../api/types";

export const chats = signal<ReadonlyMap<string, Chat>>(new Map());
export const olderChatsCursor = signal<string | undefined>(undefined);

/** A chat has no revision, and a live change is never older than an answer: so an answer only fills gaps. */
export function rememberChats(...fresh: Chat[]): void {
  chats.value = new Map([...fresh.map((chat) => [chat.id, chat] as const), ...chats.value]);
}

onChange("chat", ({ chat }) => {
  chats.value = new Map(chats.value).set(chat.id, chat);
});

/** Without a cursor it starts over with the most recent chats. */
export async function loadChats(cursor?: string): Promise<void> {
  const page = await call("list_chats", { cursor, limit: 30 });
  if (!cursor) chats.value = new Map();
  rememberChats(...page.chats);
  olderChatsCursor.value = page.nextCursor;
}
