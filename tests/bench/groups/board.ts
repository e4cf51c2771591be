import { inSandbox, medianTime } from "../measure.ts";
import { type Peer, setUpBacklog, startPeer } from "../peers.ts";
import { Rpc } from "../rpc.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["backlog"];

const NUMBERS = Array.from({ length: 1000 }, (_, index) => index + 1);
const NEW_CARD = { title: "One more card", description: "A sentence or two about the work." };

export async function measure(): Promise<Row[]> {
  const ours = await inSandbox(async (sandbox) => {
    const rpc = await Rpc.mcp(sandbox.start(sandbox.nudgeMcp));
    const boardId = (await rpc.tool("list_boards", {})).structuredContent.boards[0].id;
    for (const number of NUMBERS) await rpc.tool("create_card", { ...NEW_CARD, title: `Card ${number}` });
    return timeTools(rpc, "create_card", "list_cards", { boardId });
  });
  const backlog = await inSandbox(async (sandbox) => {
    await setUpBacklog(sandbox);
    // As files: a thousand calls would take minutes.
    for (const number of NUMBERS)
      sandbox.write(`home/backlog/tasks/task-${number} - Card-${number}.md`, taskFile(number));
    return timeTools(await Rpc.mcp(startPeer(sandbox, "backlog", "mcp", "start")), "task_create", "task_list", {});
  });
  return (["create", "list 100"] as const).map((act) => ({
    part: "Board",
    measure: `${act}, at 1,000 cards`,
    unit: "ms",
    ours: ours[act],
    peer: ["Backlog.md", backlog[act]],
    target: { times: 20 },
  }));
}

async function timeTools(rpc: Rpc, create: string, list: string, filter: object) {
  const listPage = () => rpc.tool(list, { ...filter, limit: 100 });
  const listed = new Set(JSON.stringify(await listPage()).match(/Card \d+/g)).size;
  if (listed !== 100) throw new Error(`${list} gave ${listed} cards, not 100.`);
  const times = {
    "list 100": await medianTime(31, listPage),
    create: await medianTime(31, () => rpc.tool(create, NEW_CARD)),
  };
  await rpc.close();
  return times;
}

function taskFile(number: number): string {
  const fields = `id: TASK-${number}\ntitle: Card ${number}\nstatus: To Do\ncreated_date: '2026-01-01 12:00'\nordinal: ${number}000`;
  return `---\n${fields}\n---\n\n## Description\n\n${NEW_CARD.description}\n`;
}
