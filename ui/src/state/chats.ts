import { signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Chat } from "../api/types";

/** The latest chats, and those that were opened or have changed since. */
export const chats = signal<ReadonlyMap<string, Chat>>(new Map());

/** A chat has no revision, and a live change is never older than an answer: so an answer only fills gaps. */
export function rememberChats(...fresh: Chat[]): void {
  chats.value = new Map([...fresh.map((chat) => [chat.id, chat] as const), ...chats.value]);
}

onChange("chat", ({ chat }) => {
  chats.value = new Map(chats.value).set(chat.id, chat);
});

onChange("chatDeleted", ({ chatId }) => {
  chats.value = new Map([...chats.value].filter(([id]) => id !== chatId));
});

export async function loadChats(): Promise<void> {
  chats.value = new Map((await call("list_chats", { limit: 30 })).chats.map((chat) => [chat.id, chat]));
}
