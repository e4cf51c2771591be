import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "../../support/client.ts";
import { test as base, expect } from "../../support/fixtures.ts";
import { Keyring, withoutKeyring } from "../../support/keyring.ts";
import { processesMarked } from "../../support/processes.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { wholeTranscript } from "../../support/transcript.ts";
import { reporting } from "../../support/turns.ts";

const KEY = "sk-dummy-5f3a9c";
// Only the end, since whatever the agent says is stored.
const TELL_KEY = { shell: "node -p \"process.env.MOCK_API_KEY?.slice(-6) ?? 'no key'\"" };

const test = base.extend<{ keyring: Keyring }>({
  keyring: async ({ sandbox }, use) => {
    const keyring = new Keyring(sandbox);
    await use(await keyring.start());
    await keyring.stop();
  },
});
test.use({ mockAgent: { settings: { key_variable: "MOCK_API_KEY" } } });

async function keyAndBilling(client: Client): Promise<unknown[]> {
  const job = await client.waitForJob((await client.giveCard("Pay", reporting(TELL_KEY))).id, "succeeded");
  const end = (await wholeTranscript(client, { jobId: job.id })).find((entry) => entry.kind === "turnEnd");
  return [job.answer?.trim(), end?.billing];
}

function filesWithKey({ root }: Sandbox): string[] {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => join(file.parentPath, file.name)).filter((path) => readFileSync(path).includes(KEY));
}

test.describe("with a keychain", () => {
  test.skip(process.platform !== "linux", "Only on Linux can a test have a keychain of its own.");
  test.beforeEach(({ keyring: _startedFirst, sandbox }) => {
    sandbox.env.MOCK_API_KEY = "from-the-shell";
  });

  test("a key is used from opting in to opting out, and each turn says so", async ({ nudge, keyring }) => {
    expect(await keyAndBilling(nudge)).toEqual(["no key", "signIn"]);
    await nudge.call("set_api_key", { agent: "mock", key: ` ${KEY}\n` });
    expect((await keyring.search()).stdout).toContain(`secret = ${KEY}\n`);
    await nudge.restart();
    expect(await nudge.checkedAgent("mock")).toMatchObject({ takesApiKey: true, usesApiKey: true });
    expect(await keyAndBilling(nudge)).toEqual(["5f3a9c", "apiKey"]);
    await nudge.call("set_api_key", { agent: "mock" });
    expect(await keyAndBilling(nudge)).toEqual(["no key", "signIn"]);
    expect((await keyring.search()).stdout).toBe("");
  });

  test("the key is in no file, log, answer or command line", async ({ nudge, mock, sandbox }) => {
    const answer = await nudge.call("set_api_key", { agent: "mock", key: KEY });
    await nudge.checkedAgent("mock");
    await nudge.giveCard("Pay", reporting(TELL_KEY, { wait: "looked" }));
    await mock.reached("looked");
    const holders = processesMarked(KEY).map(({ command }) => command);
    expect(holders.join()).toContain("mock-agent");
    expect(filesWithKey(sandbox)).toEqual([]);
    expect(JSON.stringify([answer, holders, await nudge.stop()])).not.toContain(KEY);
  });

  test("when the keychain is gone, the turn fails and is not billed another way", async ({ nudge, keyring, mock }) => {
    await nudge.call("set_api_key", { agent: "mock", key: KEY });
    await keyring.stop();
    await nudge.restart();
    expect((await nudge.waitForJob((await nudge.giveCard("Pay")).id, "failed")).error).toMatch(/keychain/);
    expect(mock.journal("session/prompt")).toEqual([]);
  });
});

test.describe("with no keychain", () => {
  test.skip(process.platform !== "linux", "The other systems always have one.");
  test.beforeEach(({ sandbox }) => withoutKeyring(sandbox));

  test("a key is refused with the remedy, and kept nowhere", async ({ nudge, sandbox }) => {
    expect((await nudge.refusal("set_api_key", { agent: "mock", key: KEY })).message).toMatch(/No keychain.*Install/s);
    expect(await keyAndBilling(nudge)).toEqual(["no key", "signIn"]);
    expect(filesWithKey(sandbox)).toEqual([]);
  });

  test("what is no key, or for an agent that takes none, is refused", async ({ nudge }) => {
    for (const input of [
      { agent: "mock", key: "" },
      { agent: "mock", key: "two words" },
      { agent: "kiro", key: KEY },
    ]) {
      expect(await nudge.refusal("set_api_key", input)).toMatchObject({ status: 400 });
    }
  });
});
