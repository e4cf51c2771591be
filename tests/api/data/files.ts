import { join } from "node:path";
import type { Board, Imported } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { expect } from "../../support/fixtures.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export const CSV = join(import.meta.dirname, "../../fixtures/cards.csv");
export const TRELLO = join(import.meta.dirname, "../../fixtures/trello.json");

/** Runs a command that must succeed, and returns what it printed. */
export async function succeeds(sandbox: Sandbox, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await sandbox.cli(...args);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** Runs a command that must fail, and returns its message. */
export async function fails(sandbox: Sandbox, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await sandbox.cli(...args);
  expect(code, stdout).toBeGreaterThan(0);
  expect(stderr).not.toContain("panicked");
  return stderr;
}

export async function importFile(sandbox: Sandbox, path: string, ...flags: string[]): Promise<Imported> {
  return JSON.parse(await succeeds(sandbox, "import", path, "--json", ...flags));
}

export async function lastBoard(client: Client): Promise<Board> {
  return (await client.call("list_boards", {})).boards.slice(-1)[0];
}

/** A board's cards with names in the place of ids, so that a copy compares equal. */
export async function cardsOf(client: Client, { id: boardId, lists, labels }: Board) {
  const { cards } = await client.call("list_cards", { boardId, includeSubtasks: true });
  const titleIn = (items: { id: string; title: string }[], id: string | null) =>
    items.find((item) => item.id === id)?.title;
  return Promise.all(
    cards.map(async ({ id: cardId, title, completed, icon, dueDate, priority, checklist, assigneeIds, ...card }) => ({
      ...{ title, completed, icon, dueDate, priority, checklist, assigneeIds },
      list: titleIn(lists, card.listId),
      parent: titleIn(cards, card.parentCardId),
      labels: card.labelIds.map((id) => titleIn(labels, id)).sort(),
      description: (await client.call("get_card", { cardId })).card.description,
      comments: (await client.call("list_comments", { cardId })).comments.map(({ author, body, createdAt }) => ({
        by: [author.name, author.agent],
        body,
        createdAt,
      })),
    })),
  );
}
