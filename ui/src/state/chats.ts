import { computed, signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Chat } from "../api/types";
import { attempt } from "../design/notices";
import { isShared } from "../phone/sharing";
import { computer } from "./computer";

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

// Sharing a folder with a phone, or no longer sharing it, changes no chat but changes which ones it has.
computed(() => (computer.value.isOwner ? null : JSON.stringify(computer.value.sharedFolders))).subscribe((shared) => {
  if (!shared) return;
  chats.value = new Map([...chats.value].filter(([, { workspace }]) => isShared(workspace)));
  void attempt(async () => rememberChats(...(await latestChats())));
});

export async function loadChats(): Promise<void> {
  chats.value = new Map((await latestChats()).map((chat) => [chat.id, chat]));
}

async function latestChats(): Promise<Chat[]> {
  return (await call("list_chats", { limit: 30 })).chats;
}
