// Apart from main.ts, which runs where there is no network.
import { chosenGroups } from "./groups.ts";
import { installPeer } from "./peers.ts";

for (const [, group] of chosenGroups()) group.peers.forEach(installPeer);
