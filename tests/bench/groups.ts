import * as agent from "./groups/agent.ts";
import * as board from "./groups/board.ts";
import * as chat from "./groups/chat.ts";
import * as lab from "./groups/lab.ts";
import * as page from "./groups/page.ts";
import * as scale from "./groups/scale.ts";
import * as snapshot from "./groups/snapshot.ts";
import * as start from "./groups/start.ts";
import * as tray from "./groups/tray.ts";
import type { Peer } from "./peers.ts";
import type { Row } from "./table.ts";

interface Group {
  peers: Peer[];
  measure(): Promise<Row[]>;
}

const GROUPS: Record<string, Group> = { start, tray, page, board, scale, agent, chat, snapshot, lab };

/** The groups named on the command line, or all that run without the lab. */
export function chosenGroups(): [string, Group][] {
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !GROUPS[name]);
  if (unknown) {
    console.error(`There is no group called ${unknown}. Choose from: ${Object.keys(GROUPS).join(", ")}.`);
    process.exit(2);
  }
  return Object.entries(GROUPS).filter(([name]) => (names.length === 0 ? name !== "lab" : names.includes(name)));
}
