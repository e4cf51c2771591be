import { batch, computed, signal } from "@preact/signals";
import { call, hasCode } from "../api/client";
import { onChange } from "../api/follow";
import type { Chat, SendMessage } from "../api/types";
import { browseFolders } from "../folder/chooseFolder";
import { chats, rememberChats } from "../state/chats";
import { stored } from "../state/stored";
import { type ChatSettings, newChatSettings, rememberSettings } from "./settings";

/** Well under the time after which an idle agent is ended. */
const WAKE_EVERY_MILLISECONDS = 30_000;

/** Null while a new chat has no message yet. */
export const openChatId = stored<string | null>("chat", null);
export const openChat = computed<Chat | undefined>(() => chats.value.get(openChatId.value ?? ""));

/** The chat made for a first message that is still being typed. */
let prepared: { settings: string; chat: Promise<Chat> } | undefined;
const preparedId = signal("");
let woken = { chatId: "", at: 0 };

export const currentSettings = computed<ChatSettings>(() => {
  if (!openChat.value) return newChatSettings.value;
  const { agent, model, effort, workspace } = openChat.value;
  return { agent, model: model ?? undefined, effort: effort ?? undefined, workspace };
});

export const slashCommands = computed(() => chats.value.get(openChatId.value ?? preparedId.value)?.commands ?? []);

export function showChat(chat: Chat): void {
  rememberChats(chat);
  openChatId.value = chat.id;
}

export function startOver(): void {
  openChatId.value = null;
}

onChange("chatDeleted", ({ chatId }) => chatId === openChatId.value && startOver());

/** A chat keeps its settings for life, so changing one starts a new chat, with the others as they were. */
export function changeSettings(changes: ChatSettings): void {
  const settings = { ...currentSettings.value, ...changes };
  const changed = JSON.stringify(settings) !== JSON.stringify(currentSettings.value);
  batch(() => {
    rememberSettings(settings);
    if (changed) startOver();
  });
}

export function chooseChatFolder(start?: string): Promise<boolean> {
  return browseFolders({
    purpose: "New chats read the files in this folder. The folder for jobs stays as it is.",
    start,
    // Listing it checks a path that was typed, and gives its full form.
    use: async (path) => changeSettings({ workspace: (await call("list_folders", { path })).trail.at(-1)?.path }),
  });
}

function newChat(): Promise<Chat> {
  const { agent, ...rest } = newChatSettings.value;
  if (!agent) return Promise.reject(new Error("No agent is installed. Open “This computer” to set one up."));
  const settings = JSON.stringify(newChatSettings.value);
  if (prepared?.settings !== settings) {
    // Left alone, its agent would only end some minutes later.
    prepared?.chat.then(({ id }) => call("delete_chat", { chatId: id })).catch(leaveToSend);
    const chat = call("create_chat", { agent, ...rest }).then(({ chat }) => {
      rememberChats(chat);
      preparedId.value = chat.id;
      woken = { chatId: chat.id, at: Date.now() };
      return chat;
    });
    prepared = { settings, chat };
  }
  return prepared.chat;
}

/** Starts the agent while the user types, so that it is ready at Send. */
export function warmUp(): void {
  if (openChatId.value) wake(openChatId.value);
  else if (newChatSettings.value.workspace) newChat().then(({ id }) => wake(id), leaveToSend);
}

function wake(chatId: string): void {
  if (woken.chatId === chatId && Date.now() - woken.at < WAKE_EVERY_MILLISECONDS) return;
  woken = { chatId, at: Date.now() };
  call("wake_chat", { chatId }).catch(leaveToSend);
}

/** Send tries again, and that is when a failure is worth the user's attention. */
function leaveToSend(): void {}

export async function sendMessage(message: Omit<SendMessage, "chatId">): Promise<void> {
  const send = (chatId: string): Promise<{ chat: Chat }> => call("send_message", { chatId, ...message });
  if (openChatId.value) {
    await send(openChatId.value);
    return;
  }
  const renewed = (): Promise<Chat> => {
    prepared = undefined;
    return newChat();
  };
  try {
    const { id } = await newChat().catch(renewed);
    // A chat without a message does not outlive a restart.
    const { chat } = await send(id).catch(async (error) =>
      hasCode(error, "notFound") ? send((await renewed()).id) : Promise.reject(error),
    );
    showChat(chat);
  } finally {
    prepared = undefined;
    preparedId.value = "";
  }
}

/** The open chat may be older than the recent ones that are listed, gone, or no longer shared with this phone. */
export async function loadOpenChat(): Promise<void> {
  const chatId = openChatId.value;
  if (!chatId || openChat.value) return;
  try {
    rememberChats((await call("get_chat", { chatId })).chat);
  } catch (error) {
    if (!hasCode(error, "notFound") && !hasCode(error, "forbidden")) throw error;
    startOver();
  }
}
