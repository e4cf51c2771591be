import { expect } from "../support/fixtures.ts";
import { AGENTS, PATIENCE, test } from "./lab.ts";

for (const { id: agent, name } of AGENTS) {
  test(`${name} shows as signed out, and its job waits`, async ({ nudge }) => {
    const signIn = expect.stringMatching(/sign in/i);
    expect(await nudge.checkedAgent(agent, PATIENCE)).toMatchObject({ readiness: "signedOut", advice: signIn });
    const { id } = await nudge.giveCard("Wait for me", "", { agent });
    const job = await nudge.waitForJob(id, ({ problem }) => problem, PATIENCE);
    expect(job).toMatchObject({ state: "queued", problem: "signedOut", error: signIn });
  });
}
