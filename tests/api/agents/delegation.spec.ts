import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../support/fixtures.ts";
import { inChat, inJob } from "../../support/turns.ts";

const DENIED = /denied|not permitted|read-only/i;

test("a file is read whole or by lines, and a missing one is an error", async ({ nudge, sandbox }) => {
  sandbox.write("work/list.txt", "one\ntwo\nthree\nfour");
  expect(await inChat(nudge, { clientRead: "list.txt" })).toBe("one\ntwo\nthree\nfour");
  expect((await inChat(nudge, { clientRead: "list.txt", line: 2, limit: 2 })).trim()).toBe("two\nthree");
  expect(await inChat(nudge, { clientRead: "list.txt", line: 4, limit: 9 })).toBe("four");
  expect(JSON.parse(await inChat(nudge, { clientRead: "absent.txt" }))).toMatchObject({ code: -32002 });
});

test("a file is written exactly, with the folders that it needs", async ({ nudge, sandbox }) => {
  const content = "Grüße $HOME `ls` 'quoted'\r\n".repeat(5000);
  sandbox.write("work/emptied.txt", "Old");
  await inJob(nudge, { clientWrite: "new folder/-né $x.txt", content }, { clientWrite: "emptied.txt", content: "" });
  expect(sandbox.read("work/new folder/-né $x.txt")).toBe(content);
  expect(sandbox.read("work/emptied.txt")).toBe("");
});

test("a command is a whole shell line, or a program with literal arguments", async ({ nudge }) => {
  const line = JSON.parse(await inJob(nudge, { terminal: "echo one | cat && echo two >&2; exit 7" }));
  expect(line).toMatchObject({ output: "one\ntwo\n", truncated: false, exitStatus: { exitCode: 7 } });
  const program = JSON.parse(await inJob(nudge, { terminal: "node", args: ["-p", "process.argv[1]", "$HOME; ls"] }));
  expect(program).toMatchObject({ output: "$HOME; ls\n", exitStatus: { exitCode: 0 } });
});

test("a command gets the variables and the folder that the agent names", async ({ nudge, sandbox }) => {
  const step = { terminal: 'echo "$GREETING"; pwd', env: { GREETING: "a b=$c" }, cwd: sandbox.folder("work/in here") };
  expect(JSON.parse(await inJob(nudge, step)).output).toBe(`a b=$c\n${step.cwd}\n`);
});

test("output over the limit keeps its end, in whole characters", async ({ nudge }) => {
  const result = JSON.parse(await inJob(nudge, { terminal: `printf ${"é".repeat(50)}end`, outputByteLimit: 10 }));
  expect(result).toMatchObject({ output: "éééend", truncated: true });
});

test("a killed command ends, and its output can still be read", async ({ nudge }) => {
  const result = JSON.parse(await inJob(nudge, { terminal: "echo up; tail -f /dev/null", once: ["up", "kill"] }));
  expect(result.output).toContain("up\n");
  expect(result.exitStatus).toEqual(expect.any(Object));
  expect(result.exitStatus.exitCode).not.toBe(0);
});

test("in a job, nothing outside the folder is written, even through a link", async ({ nudge, sandbox }) => {
  const outside = sandbox.write("home/letters/letter.txt", "Mine");
  symlinkSync(outside, join(sandbox.work, "file-link"));
  symlinkSync(join(outside, ".."), join(sandbox.work, "folder-link"));
  for (const path of [outside, "file-link", "folder-link/new.txt"]) {
    expect(await inJob(nudge, { clientWrite: path, content: "Theirs" })).toMatch(DENIED);
    expect(await inJob(nudge, { terminal: `echo Theirs > ${path}` })).toMatch(DENIED);
  }
  expect(await inJob(nudge, { terminal: "touch new.txt", cwd: join(outside, "..") })).toMatch(DENIED);
  expect(readdirSync(join(outside, ".."))).toEqual(["letter.txt"]);
  expect(sandbox.read("home/letters/letter.txt")).toBe("Mine");
});

test("in a chat, the folder is not written", async ({ nudge, sandbox }) => {
  expect(await inChat(nudge, { clientWrite: "new.txt", content: "Theirs" })).toMatch(DENIED);
  expect(await inChat(nudge, { terminal: "touch new.txt" })).toMatch(DENIED);
  expect(readdirSync(sandbox.work)).toEqual([]);
});

test("what is hidden from the agent is not read for it", async ({ nudge, sandbox }) => {
  const path = sandbox.write("home/.ssh/id_ed25519", "dummy private key");
  for (const step of [{ clientRead: path }, { terminal: `cat ${path}` }]) {
    const result = await inJob(nudge, step);
    expect(result).toMatch(/not found|no such file|denied|not permitted/i);
    expect(result).not.toContain("dummy private key");
  }
});
