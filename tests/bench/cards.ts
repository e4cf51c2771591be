import type { Sandbox } from "../support/sandbox.ts";
import { inSandbox, medianTime, timed } from "./measure.ts";
import { Rpc } from "./rpc.ts";

export const ACTS = ["create", "list 100", "search"] as const;
export type Times = Record<(typeof ACTS)[number], number>;

const NEW_CARD = { title: "One more card", description: "A sentence or two about the work." };

/** Every card shares most of its words with all the others; one in ten is about an invoice. */
export function sampleCards(count: number): { title: string; description: string }[] {
  return Array.from({ length: count }, (_, index) => ({
    title: `Card ${index + 1}`,
    description: NEW_CARD.description + (index % 10 ? "" : " Send the invoice."),
  }));
}

/** Imports a board with this many cards in one list. */
export async function importCards(sandbox: Sandbox, count: number): Promise<{ boardId: string; time: number }> {
  const rows = sampleCards(count).map(({ title, description }) => `${title},Backlog,${description}\n`);
  const path = sandbox.write("work/cards.csv", `Title,List,Description\n${rows.join("")}`);
  // So that making the store is not counted.
  await sandbox.cli("call", "whoami");
  const [time, { code, stdout, stderr }] = await timed(() => sandbox.cli("import", path, "--json"));
  if (code !== 0) throw new Error(`The import ended with status ${code}: ${stderr}`);
  return { boardId: JSON.parse(stdout).boards[0].id, time };
}

export function timeNudge(count: number): Promise<Times> {
  return inSandbox(async (sandbox) => {
    const { boardId } = await importCards(sandbox, count);
    const rpc = await Rpc.mcp(sandbox.start(sandbox.nudgeMcp));
    return timeTools(rpc, { create: "create_card", list: "list_cards", search: "search_cards" }, { boardId });
  });
}

export async function timeTools(
  rpc: Rpc,
  tools: Record<"create" | "list" | "search", string>,
  board: object,
): Promise<Times> {
  const timeReading = async (tool: string, input: object, limit: number) => {
    const read = () => rpc.tool(tool, { ...board, ...input, limit });
    const found = new Set(JSON.stringify(await read()).match(/Card \d+/g)).size;
    if (found !== limit) throw new Error(`${tool} gave ${found} cards, not ${limit}.`);
    return medianTime(31, read);
  };
  const times = {
    "list 100": await timeReading(tools.list, {}, 100),
    search: await timeReading(tools.search, { query: "invoice" }, 20),
    create: await medianTime(31, () => rpc.tool(tools.create, { ...board, ...NEW_CARD })),
  };
  await rpc.close();
  return times;
}
