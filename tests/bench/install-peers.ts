// Apart from main.ts, which runs where there is no network.
import { cpSync } from "node:fs";
import { chosenGroups } from "./groups.ts";
import { installPeer, PEER_NODE } from "./peers.ts";

for (const [, group] of chosenGroups()) group.peers.forEach(installPeer);
cpSync(process.execPath, PEER_NODE);
