import { join } from "node:path";
import type { Child } from "../../support/processes.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { type Peer, setUpBacklog, setUpKanban, startPeer } from "../peers.ts";
import { Rpc } from "../rpc.ts";
import { setUpNudge, startCost } from "../servers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["backlog", "kanban"];

export async function measure(): Promise<Row[]> {
  const ours = await stdioCost((sandbox) => sandbox.start(sandbox.nudgeMcp));
  const stub = await stdioCost((sandbox) => sandbox.start("node", [join(import.meta.dirname, "../sdk-stub.mjs")]));
  const backlog = await stdioCost((sandbox) => startPeer(sandbox, "backlog", "mcp", "start"), setUpBacklog);
  const faster: Row["peer"] = stub.time < backlog.time ? ["SDK stub", stub.time] : ["Backlog.md", backlog.time];
  const up = await startCost(setUpNudge, 5, 3);
  const kanban = await startCost(setUpKanban, 5, 3);
  const [time, memory] = [
    { part: "Start", unit: "ms" },
    { part: "Start", unit: "MiB" },
  ];
  return [
    { ...time, measure: "stdio: spawn to tool list", ours: ours.time, peer: faster, target: { times: 20 } },
    {
      ...memory,
      measure: "stdio: memory (PSS)",
      ours: ours.memory,
      peer: ["SDK stub", stub.memory],
      target: { times: 4 },
    },
    {
      ...time,
      measure: "`up`: spawn to paired",
      ours: up.time,
      peer: ["Cline Kanban", kanban.time],
      target: { times: 20 },
    },
    {
      ...memory,
      measure: "`up`: idle memory",
      ours: up.memory,
      peer: ["Cline Kanban", kanban.memory],
      target: { times: 10 },
    },
  ];
}

function stdioCost(spawn: (sandbox: Sandbox) => Child, prepare?: (sandbox: Sandbox) => Promise<void>) {
  const setUp = async (sandbox: Sandbox) => {
    await prepare?.(sandbox);
    return async () => {
      const rpc = await Rpc.mcp(spawn(sandbox));
      await rpc.request("tools/list");
      return { stop: () => rpc.close() };
    };
  };
  return startCost(setUp, 11, 0.2);
}
