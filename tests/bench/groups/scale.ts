import { ACTS, importCards, timeNudge } from "../cards.ts";
import { timeClaim } from "../claims.ts";
import { inSandbox, medians } from "../measure.ts";
import type { Peer } from "../peers.ts";
import { timePage } from "../scrolling.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = [];

export async function measure(): Promise<Row[]> {
  return [...(await toolRows()), await importRow(), ...(await pageRows()), await claimRow()];
}

function row(measure: string, ours: number, [cards, baseline]: [string, number], target: Row["target"]): Row {
  return { part: "Board", measure, unit: "ms", ours, peer: [`Nudge at ${cards}`, baseline], target };
}

async function toolRows(): Promise<Row[]> {
  const baseline = await timeNudge(1000);
  const rows: Row[] = [];
  for (const count of [10_000, 100_000]) {
    const times = await timeNudge(count);
    const at = `at ${count.toLocaleString("en")} cards`;
    rows.push(
      ...ACTS.map((act) => row(`${act}, ${at}`, times[act], ["1,000", baseline[act]], { within: 2, under: 5 })),
    );
  }
  return rows;
}

async function importRow(): Promise<Row> {
  const time = async (count: number) => (await inSandbox((sandbox) => importCards(sandbox, count))).time;
  const { small, large } = await medians(3, async () => ({ small: await time(1000), large: await time(10_000) }));
  return row("import 10,000 cards", large, ["1,000", small], { within: 12 });
}

async function pageRows(): Promise<Row[]> {
  const [small, large] = [await timePage(100), await timePage(10_000)];
  const measure = "main-thread tasks over 50 ms, opening and scrolling 10,000 cards";
  return [
    row("open a board of 10,000 cards", large.open, ["100", small.open], { within: 2 }),
    row("scroll it, work a frame", large.frame, ["100", small.frame], { within: 2 }),
    { part: "Board", measure, unit: "tasks", ours: large.longTasks, target: { under: 1 } },
  ];
}

async function claimRow(): Promise<Row> {
  const [small, large] = [await timeClaim(100), await timeClaim(100_000)];
  return { ...row("claim with 100,000 old jobs", large, ["100", small], { within: 2 }), part: "Job" };
}
