import { lstatSync, readFileSync } from "node:fs";
import { pairingCode } from "../support/client.ts";
import { expect, script, test } from "../support/fixtures.ts";
import type { Mock } from "../support/mock.ts";
import { Nudge } from "../support/nudge.ts";

/** Leaves a job and a chat running, and returns every secret that is in use. */
async function useEverything(nudge: Nudge, mock: Mock): Promise<string[]> {
  const listBoards = { mcp: "list_boards" };
  await nudge.giveCard("Job", script({ mcp: "get_card" }, listBoards, { wait: "job" }));
  await nudge.call("send_message", { chatId: await nudge.openChat(), text: script(listBoards, { wait: "chat" }) });
  const turns = [await mock.reached("job"), await mock.reached("chat")];
  const secrets = [nudge.token, pairingCode(await nudge.newPairingUrl()), ...turns.map(({ token }) => token ?? "")];
  for (const secret of secrets) expect(secret.length).toBeGreaterThan(19);
  return secrets;
}

test("everything in Nudge's folder is for its owner alone, whatever the umask", async ({ sandbox, mock, mcp }) => {
  const umask = process.umask(0);
  const nudge = await new Nudge(sandbox).start().finally(() => process.umask(umask));
  await useEverything(nudge, mock);
  await (await mcp.stdio()).call("create_card", { title: "Over stdio" });
  const modes = sandbox.nudgeFiles().map((path) => ({ path, mode: lstatSync(path).mode.toString(8) }));
  await nudge.stop();
  expect(modes.length).toBeGreaterThan(3);
  expect(modes.filter(({ mode }) => !mode.endsWith("00"))).toEqual([]);
});

test("the folder is private from the start when an MCP client comes first", async ({ sandbox, mcp }) => {
  await (await mcp.stdio()).call("create_card", { title: "First" });
  expect(sandbox.nudgeFiles().filter((path) => lstatSync(path).mode & 0o077)).toEqual([]);
});

test("no token reaches a log, a stored file, a command line or the terminal", async ({ nudge, mock, sandbox }) => {
  const secrets = await useEverything(nudge, mock);
  const commands = sandbox.processes().map(({ command }) => command);
  await nudge.stop();
  expect(sandbox.logFiles().some((path) => lstatSync(path).size > 0)).toBe(true);
  const files = sandbox.nudgeFiles().filter((path) => lstatSync(path).isFile());
  const places = {
    "command lines": commands.join("\n"),
    terminal: nudge.runs[0].stdout + nudge.runs[0].stderr,
    ...Object.fromEntries(files.map((path) => [path, readFileSync(path, "latin1")])),
  };
  const leaks = Object.entries(places).filter(([, text]) => secrets.some((secret) => text.includes(secret)));
  expect(leaks.map(([place]) => place)).toEqual([]);
});
