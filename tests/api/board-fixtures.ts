import type { Board, Card, CreateCard } from "../../ui/src/api/types.ts";
import { test as base } from "../support/fixtures.ts";
import type { McpClient } from "../support/mcp.ts";

export { expect, script } from "../support/fixtures.ts";

interface Fixtures {
  /** The official MCP client, on stdio. It goes by the name "Test client". */
  tools: McpClient;
  /** The board that a new store comes with. */
  board: Board;
  /** Adds a card to that board through `tools`. */
  add: (title: string, fields?: Partial<CreateCard>) => Promise<Card>;
}

export const test = base.extend<Fixtures>({
  tools: async ({ mcp }, use) => use(await mcp.stdio()),
  board: async ({ tools }, use) => use((await tools.call("list_boards", {})).boards[0]),
  add: ({ tools, board }, use) =>
    use(async (title, fields) => (await tools.call("create_card", { boardId: board.id, title, ...fields })).card),
});

export function titles(items: { title: string }[]): string[] {
  return items.map(({ title }) => title);
}

/** The words that a call was refused with, or "accepted". */
export function verdict(call: Promise<unknown>): Promise<string> {
  return call.then(
    () => "accepted",
    (error: Error) => error.message,
  );
}
