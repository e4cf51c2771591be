import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  begin,
  changed,
  copyOf,
  DONE,
  expect,
  lines,
  put,
  repositoryOf,
  script,
  test,
  tree,
} from "../../support/folder.ts";
import { prompts } from "../../support/jobs.ts";
import { wholeTranscript } from "../../support/transcript.ts";

test("a copy has the dependencies, shows the real paths, and lands only when the job succeeds", async ({
  nudge,
  mock,
  sandbox,
}) => {
  put(sandbox, { "notes.txt": lines(), "node_modules/tool/index.js": "console.log('Built')" });
  const before = tree(sandbox.work);
  const ask = { mcp: "ask_human", args: { question: "Go on?" } };
  const jobId = await begin(nudge, { write: "notes.txt", content: lines({ 2: "Agent" }) }, ask);
  await nudge.waitForJob(jobId, "waiting");
  expect(tree(sandbox.work)).toEqual(before);

  const build = {
    shell: "node node_modules/tool > out.txt; mkdir -p site/node_modules; touch site/node_modules/a; pwd",
  };
  await nudge.call("answer_job", { jobId, text: script(build, { wait: "end" }, { say: "$LAST" }) });
  await mock.reached("end");
  expect(existsSync(copyOf(sandbox, jobId))).toBe(true);
  expect((await nudge.refusal("discard_changes", { jobId })).status).toBe(409);
  put(sandbox, { "notes.txt": lines({ 19: "Mine" }), "mine.txt": "Mine" });
  mock.open("end");
  const { answer, folder } = await nudge.waitForJob(jobId, "succeeded");
  expect([answer?.trim(), folder]).toEqual([sandbox.work, sandbox.work]);
  expect(JSON.stringify(await wholeTranscript(nudge, { jobId }))).not.toContain("homes/copies");
  expect([sandbox.read("work/notes.txt"), sandbox.read("work/out.txt")]).toEqual([
    lines({ 2: "Agent", 19: "Mine" }),
    "Built\n",
  ]);
  expect(existsSync(join(sandbox.work, "site/node_modules/a"))).toBe(true);
  await expect.poll(() => existsSync(copyOf(sandbox, jobId))).toBe(false);

  await nudge.call("undo_job", { jobId });
  expect([sandbox.read("work/notes.txt"), sandbox.read("work/mine.txt")]).toEqual([lines({ 19: "Mine" }), "Mine"]);
});

test("a stopped or failed job's changes wait to be kept or thrown away", async ({ nudge, mock, sandbox }) => {
  const stopped = await begin(nudge, { write: "stopped.txt", content: "Half" }, { wait: "never" });
  await mock.reached("never");
  await nudge.call("cancel_job", { jobId: stopped });
  await nudge.waitForJob(stopped, "cancelled");
  const failed = await begin(nudge, { write: "failed.txt", content: "Half" }, { crash: "Out of memory" });
  await nudge.waitForJob(failed, "failed");
  expect(readdirSync(sandbox.work)).toEqual([]);
  for (const jobId of [stopped, failed]) {
    expect((await nudge.call("get_job_changes", { jobId })).files).toMatchObject([{ state: "held" }]);
  }

  expect((await nudge.call("keep_changes", { jobId: stopped })).applied).toBe(true);
  await nudge.call("discard_changes", { jobId: failed });
  expect(readdirSync(sandbox.work)).toEqual(["stopped.txt"]);
  expect((await nudge.call("get_storage", {})).copies).toBe(0);
  await nudge.call("steer_job", { jobId: failed, text: script(DONE) });
  await nudge.waitForJob(failed, "succeeded");
  await nudge.call("undo_job", { jobId: stopped });
  expect(readdirSync(sandbox.work)).toEqual([]);
});

test("a conflict leaves the folder untouched, and the agent redoes its work on top", async ({
  nudge,
  mock,
  sandbox,
}) => {
  put(sandbox, { "notes.txt": lines() });
  const jobId = await begin(
    nudge,
    { write: "clean.txt", content: "Clean", unless: "end" },
    { shell: "sed -i '2s/$/ and the agent/' notes.txt" },
    { wait: "end" },
  );
  await mock.reached("end");
  put(sandbox, { "notes.txt": lines({ 2: "Mine" }) });
  const mine = tree(sandbox.work);
  mock.open("end");
  const job = await nudge.waitForJob(jobId, "failed");
  expect(job).toMatchObject({ problem: "conflict", error: expect.stringContaining("notes.txt") });
  expect(await nudge.call("keep_changes", { jobId })).toMatchObject({
    applied: false,
    conflicts: [{ path: "notes.txt" }],
  });
  expect(tree(sandbox.work)).toEqual(mine);

  mock.when("notes.txt", { shell: "sed -i '2s/$/ and the agent/' notes.txt" }, DONE);
  await nudge.call("retry_job", { jobId });
  await nudge.waitForJob(jobId, "succeeded");
  expect(prompts(mock)[1]).toContain("notes.txt");
  expect([sandbox.read("work/notes.txt"), sandbox.read("work/clean.txt")]).toEqual([
    lines({ 2: "Mine and the agent" }),
    "Clean",
  ]);
  await nudge.call("undo_job", { jobId });
  expect(tree(sandbox.work)).toEqual(mine);
});

test.describe("with eight slots", () => {
  test.use({ concurrency: 8 });

  test("eight jobs at once each show, and undo, only their own changes", async ({ nudge, mock, sandbox }) => {
    repositoryOf(sandbox, { "shared.txt": lines() });
    const numbers = [1, 3, 5, 7, 9, 11, 13, 15];
    const edit = (line: number) => ({
      shell: `sed -i '${line}s/.*/Agent/' shared.txt; echo ${line} > own-${line}.txt`,
    });
    const jobs = await Promise.all(numbers.map((line) => begin(nudge, edit(line), { wait: "all" })));
    await mock.reached("all", 8);
    mock.open("all");
    for (const [index, jobId] of jobs.entries()) {
      await nudge.waitForJob(jobId, "succeeded");
      expect(await changed(nudge, jobId)).toEqual([`added own-${numbers[index]}.txt`, "changed shared.txt"]);
      const { hunks } = await nudge.call("get_file_diff", { jobId, path: "shared.txt" });
      expect(hunks.flat().filter(({ before }) => before === null)).toMatchObject([{ after: numbers[index] }]);
    }
    expect(sandbox.read("work/shared.txt")).toBe(lines(Object.fromEntries(numbers.map((line) => [line, "Agent"]))));
    await Promise.all(jobs.slice(1).map((jobId) => nudge.call("undo_job", { jobId })));
    expect(sandbox.read("work/shared.txt")).toBe(lines({ 1: "Agent" }));
    expect(readdirSync(sandbox.work)).toEqual([".git", "own-1.txt", "shared.txt"]);
  });

  test("a folder that cannot be copied takes one job at a time", async ({ nudge, mock, sandbox }) => {
    sandbox.folder("work/Videos");
    await nudge.call("set_folder_undo", { path: sandbox.work, enabled: true, exclude: ["Videos"] });
    const first = await begin(nudge, { wait: "end" }, { write: "first.txt", content: "First" });
    await mock.reached("end");
    const second = await begin(nudge, { shell: "cp first.txt second.txt" });
    await nudge.waitForJob(second, "running");
    mock.open("end");
    await nudge.waitForJob(second, "succeeded");
    expect([await changed(nudge, first), await changed(nudge, second)]).toEqual([
      ["added first.txt"],
      ["added second.txt"],
    ]);
  });
});
