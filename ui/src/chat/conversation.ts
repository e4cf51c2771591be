import { type AgentChoice, resolveChoice } from "../agents/choice";
import { call, hasCode } from "../api/client";
import type { AgentStatus, Chat } from "../api/types";
import { rememberChats } from "../state/chats";
import { computer, installedAgents } from "../state/computer";
import { stored } from "../state/stored";

/** Null while a new chat has no message yet. */
export const openChatId = stored<string | null>("chat", null);
export const chatChoice = stored<AgentChoice>("chatAgent", {});

/** The chat made for a first message that is still being typed. */
let warm: { settings: string; chat: Promise<Chat> } | undefined;

/** Who a new chat would be with. An agent that is not ready is tried all the same, and says what it needs. */
export function newChatAgent(): { agent?: AgentStatus; model?: string } {
  const { agent = installedAgents.value[0], model } = resolveChoice(chatChoice.value);
  return { agent, model };
}

function newChat(): Promise<Chat> {
  const { agent, model } = newChatAgent();
  if (!agent) return Promise.reject(new Error("No agent is installed. Open “This computer” to set one up."));
  const settings = JSON.stringify([agent.id, model, computer.value.workspace?.path]);
  if (warm?.settings !== settings) {
    warm = { settings, chat: call("create_chat", { agent: agent.id, model }).then(({ chat }) => chat) };
  }
  return warm.chat;
}

/** Starts the agent while the user types, so that it is ready at Send. */
export function warmUp(): void {
  // Send tries again, and that is when a failure is worth the user's attention.
  if (!openChatId.value && computer.value.workspace?.exists) newChat().catch(() => {});
}

export async function sendMessage(text: string, boardId: string): Promise<void> {
  const send = (chatId: string): Promise<{ chat: Chat }> => call("send_message", { chatId, text, boardId });
  if (openChatId.value) {
    await send(openChatId.value);
    return;
  }
  const renewed = (): Promise<Chat> => {
    warm = undefined;
    return newChat();
  };
  try {
    const { id } = await newChat().catch(renewed);
    // A chat without a message does not outlive a restart.
    const { chat } = await send(id).catch(async (error) =>
      hasCode(error, "notFound") ? send((await renewed()).id) : Promise.reject(error),
    );
    rememberChats(chat);
    openChatId.value = chat.id;
  } finally {
    warm = undefined;
  }
}

/** The open chat may be older than the recent ones that are listed, or gone. */
export async function loadOpenChat(): Promise<void> {
  const chatId = openChatId.value;
  if (!chatId) return;
  try {
    rememberChats((await call("get_chat", { chatId })).chat);
  } catch (error) {
    if (!hasCode(error, "notFound")) throw error;
    openChatId.value = null;
  }
}
