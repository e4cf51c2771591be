import { cpus, totalmem } from "node:os";
import { HOW_TO_RUN } from "./groups/lab.ts";
import { chosenGroups } from "./groups.ts";
import { type Row, table } from "./table.ts";

const rows: Row[] = [];
for (const [name, group] of chosenGroups()) {
  console.error(`Measuring ${name}`);
  rows.push(...(await group.measure()));
}
if (process.argv.length === 2) console.error(`Not measured: the group with real agents. ${HOW_TO_RUN}`);
const machine = `${cpus().length} cores (${cpus()[0].model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${table(rows)}\n\nMedians on ${machine}, with the peers on Node ${process.versions.node}.`);
