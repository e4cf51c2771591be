import { Client } from "../support/client.ts";
import { expect, test } from "../support/fixtures.ts";
import { send } from "../support/http.ts";
import { Nudge } from "../support/nudge.ts";
import { freePort } from "../support/ports.ts";
import type { Child } from "../support/processes.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { agentText, wholeTranscript } from "../support/transcript.ts";

async function start(sandbox: Sandbox, ...args: string[]): Promise<{ run: Child; browser: Client }> {
  const run = sandbox.start(sandbox.nudgeMcp, [...args, "--no-open", "--json", "--cwd", sandbox.work]);
  return { run, browser: await new Client().pair(JSON.parse(await run.firstLine()).pairingUrl) };
}

test("agent serves chat, works no jobs, and forgets its pairing when it ends", async ({ sandbox, mock }) => {
  const port = `${await freePort()}`;
  const { run, browser } = await start(sandbox, "agent", "--port", port, "--provider", "mock");
  expect(browser.url).toBe(`http://127.0.0.1:${port}`);
  await expect.poll(() => run.stderr).toMatch(/Mock.*ready/i);
  const { computer } = await browser.call("get_computer", {});
  expect(computer).toMatchObject({ preferredAgent: "mock", workspace: { path: sandbox.work } });

  const job = await browser.giveCard("Not here");
  const chatId = await browser.openChat();
  await browser.converse(chatId, "Hello");
  expect(agentText(await wholeTranscript(browser, { chatId }))).toContain("Echo");
  expect((await browser.job(job.id)).state).toBe("queued");
  expect(mock.journal("session/prompt")).toHaveLength(1);
  await run.stop();

  const next = await start(sandbox, "agent", "--port", port);
  expect(await browser.refusal("whoami")).toMatchObject({ status: 401 });
  expect((await next.browser.call("list_chats", {})).chats).toMatchObject([{ id: chatId }]);
  await next.run.stop();
});

test("agent leaves the pairings of up alone", async ({ nudge, sandbox }) => {
  await nudge.stop();
  await (await start(sandbox, "agent")).run.stop();
  await nudge.start();
  expect((await nudge.call("list_devices", {})).devices).toHaveLength(1);
});

test("codex prefers Codex, and an unknown provider is named", async ({ sandbox }) => {
  const { run, browser } = await start(sandbox, "codex");
  expect((await browser.call("get_computer", {})).computer.preferredAgent).toBe("codex");
  await run.stop();
  const { code, stderr } = await sandbox.cli("agent", "--no-open", "--provider", "nobody");
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining("nobody")]);
});

test("--app-url lets in that exact origin and no other", async ({ sandbox }) => {
  const origin = "https://app.example";
  const nudge = await new Nudge(sandbox, ["--app-url", origin]).start();
  const asking = { origin, "access-control-request-method": "POST", "access-control-request-headers": "authorization" };
  const preflight = await send(`${nudge.url}/api/v1/whoami`, { method: "OPTIONS", headers: asking });
  expect(preflight.status).toBeLessThan(300);
  expect(preflight.headers["access-control-allow-headers"]).toMatch(/authorization/i);
  const reply = await nudge.post("whoami", {}, { headers: { origin } });
  expect(reply.status).toBe(200);
  for (const { headers } of [preflight, reply]) expect(headers["access-control-allow-origin"]).toBe(origin);

  for (const other of ["http://app.example", `${origin}:8443`, `${origin}.other.example`, "null"]) {
    const { status, headers } = await nudge.post("whoami", {}, { headers: { origin: other } });
    expect([status, headers["access-control-allow-origin"]], other).toEqual([403, undefined]);
  }
  expect(await new Client(nudge.url).refusal("whoami", {}, { headers: { origin } })).toMatchObject({ status: 401 });
  await nudge.stop();
});
