import { expect, test } from "../support/fixtures.ts";

/** Writes from eight sides until `kill` cuts in, and returns the titles that were acknowledged. */
async function burst(round: number, write: (title: string) => Promise<unknown>, kill: () => void): Promise<string[]> {
  const acknowledged: string[] = [];
  const killAt = 40 + 17 * round;
  const writer = async (side: number) => {
    for (let number = 0; ; number++) {
      const title = `Card ${round}.${side}.${number}`;
      await write(title);
      if (acknowledged.push(title) === killAt) kill();
    }
  };
  await Promise.allSettled(Array.from({ length: 8 }, (_, side) => writer(side)));
  expect(acknowledged.length, "writes went on until the kill").toBeGreaterThanOrEqual(killAt);
  return acknowledged;
}

function expectEachOnce(stored: string[], acknowledged: string[]): void {
  expect(acknowledged.filter((title) => !stored.includes(title))).toEqual([]);
  expect(new Set(stored).size).toBe(stored.length);
}

test("a write acknowledged over HTTP survives kill -9", async ({ nudge }) => {
  for (const round of [0, 1, 2]) {
    const server = nudge.runs[round];
    const acknowledged = await burst(
      round,
      (title) => nudge.addCard(title),
      () => server.process.kill("SIGKILL"),
    );
    await server.exited;
    await nudge.start();
    expectEachOnce(await nudge.cardTitles(), acknowledged);
  }
});

test("a write acknowledged over stdio survives kill -9", async ({ nudge, mcp }) => {
  await nudge.stop();
  const acknowledged: string[] = [];
  for (const round of [0, 1, 2]) {
    const client = await mcp.stdio();
    const write = (title: string) => client.call("create_card", { title });
    acknowledged.push(...(await burst(round, write, () => process.kill(client.pid, "SIGKILL"))));
  }
  await nudge.start();
  expectEachOnce(await nudge.cardTitles(), acknowledged);
});
