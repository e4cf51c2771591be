import { ACTS, sampleCards, timeNudge, timeTools } from "../cards.ts";
import { inSandbox } from "../measure.ts";
import { type Peer, setUpBacklog, startPeer } from "../peers.ts";
import { Rpc } from "../rpc.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["backlog"];

export async function measure(): Promise<Row[]> {
  const ours = await timeNudge(1000);
  const backlog = await inSandbox(async (sandbox) => {
    await setUpBacklog(sandbox);
    // As files: a thousand calls would take minutes.
    for (const [index, { description }] of sampleCards(1000).entries()) {
      const number = index + 1;
      sandbox.write(`home/backlog/tasks/task-${number} - Card-${number}.md`, taskFile(number, description));
    }
    const rpc = await Rpc.mcp(startPeer(sandbox, "backlog", "mcp", "start"));
    return timeTools(rpc, { create: "task_create", list: "task_list", search: "task_search" }, {});
  });
  return ACTS.map((act) => ({
    part: "Board",
    measure: `${act}, at 1,000 cards`,
    unit: "ms",
    ours: ours[act],
    peer: ["Backlog.md", backlog[act]],
    target: { times: 20 },
  }));
}

function taskFile(number: number, description: string): string {
  const fields = `id: TASK-${number}\ntitle: Card ${number}\nstatus: To Do\ncreated_date: '2026-01-01 12:00'\nordinal: ${number}000`;
  return `---\n${fields}\n---\n\n## Description\n\n${description}\n`;
}
