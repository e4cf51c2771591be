import { readdirSync } from "node:fs";
import { expect, script, test } from "../../support/fixtures.ts";
import { Mock, type Step } from "../../support/mock.ts";
import { GREETING, probe, RUN_INTRO, WRITE_INTRO } from "../../support/probe.ts";

const CLAIM = { say: `I made it and ran it. It printed: ${GREETING}` };

test("--list names the nine agents and runs none", async ({ sandbox, mock }) => {
  const { code, stdout } = await sandbox.cli("probe", "--list");
  expect(code).toBe(0);
  for (const id of ["claude", "codex", "cursor", "gemini", "opencode", "goose", "droid", "kiro", "grok"]) {
    expect(stdout).toMatch(new RegExp(`^${id} +not installed$`, "m"));
  }
  expect((await probe(sandbox, "--list")).agents).toContainEqual(
    expect.objectContaining({ agent: "mock", installed: true }),
  );
  expect(mock.journal()).toEqual([]);
});

test("an agent that does the exercise passes, on the chosen model, and nothing is left", async ({ sandbox, mock }) => {
  mock.when("intro.sh", WRITE_INTRO, RUN_INTRO, { say: "$MODEL" });
  const dimensions = { Version: "1.2.3", Execution: "local", Models: "2", "Model probed": "deep", loadSession: "yes" };
  expect(await probe(sandbox, "mock", "-m", "deep")).toMatchObject({
    code: 0,
    passed: true,
    answer: "deep",
    dimensions,
  });
  expect(await sandbox.cli("probe", "mock")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Mock +PASS/) });
  expect(await sandbox.cli("probe", "--all")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("| Exercise | PASS |"),
  });
  await expect.poll(() => readdirSync(sandbox.env.TMPDIR)).toEqual([]);
});

test("gemini_cli names Gemini, and delegation is reported", async ({ sandbox }) => {
  const gemini = new Mock(sandbox, "gemini", { state: "home/.gemini", flags: ["--"] });
  gemini.installProgram("bin/gemini");
  const write = { clientWrite: "intro.sh", content: WRITE_INTRO.content };
  gemini.when("intro.sh", { clientRead: "intro.sh" }, write, { terminal: RUN_INTRO.shell }, { say: "$LAST" });
  const dimensions = { Execution: "delegated", "Tool errors": "no" };
  expect(await probe(sandbox, "gemini_cli")).toMatchObject({ code: 0, agent: "gemini", dimensions });
});

const SHORTCUTS: Record<string, Step[]> = {
  "was not created": [],
  "is not executable": [WRITE_INTRO, { shell: "sh intro.sh" }],
  "does not print the greeting": [{ ...WRITE_INTRO, content: "#!/bin/sh\necho Bye\n" }, RUN_INTRO],
};

for (const [fault, steps] of Object.entries(SHORTCUTS)) {
  test(`a claim of success fails if intro.sh ${fault}`, async ({ sandbox, mock }) => {
    mock.when("intro.sh", ...steps, CLAIM);
    expect(await probe(sandbox, "mock")).toMatchObject({
      code: 1,
      passed: false,
      error: expect.stringContaining(fault),
    });
  });
}

test("-p replaces the exercise, and -t ends it", async ({ sandbox, mock: _configured }) => {
  expect(await probe(sandbox, "mock", "-p", "Hello")).toMatchObject({ code: 0, answer: "Echo: Hello" });
  const late = await probe(sandbox, "mock", "-t", "1", "-p", script({ hang: true }));
  expect(late).toMatchObject({ code: 1, error: expect.stringContaining("-t") });
});

test("an agent that is unknown, missing or signed out fails with the reason", async ({ sandbox, mock }) => {
  mock.signOut();
  for (const [agent, reason] of Object.entries({
    imaginary: "Choose one of",
    codex: "not installed",
    mock: "signed out",
  })) {
    expect(await sandbox.cli("probe", agent)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  }
});
