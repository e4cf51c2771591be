import { once } from "node:events";
import { watch } from "node:fs";
import { begin, changed, expect, put, repositoryOf, test, tree, work } from "../../support/folder.ts";
import type { Nudge } from "../../support/nudge.ts";
import { wholeTranscript } from "../../support/transcript.ts";

const MANY = Object.fromEntries(Array.from({ length: 80 }, (_, index) => [`${index}.txt`, `Old ${index}`]));
const EDIT_ALL = { shell: "sed -i s/Old/New/ *.txt", unless: "end" };

/** Kills Nudge as soon as it has replaced one of the user's files, and starts it again. */
async function crashDuring(nudge: Nudge, start: () => unknown): Promise<void> {
  const watcher = watch(nudge.sandbox.work);
  watcher.on("change", (_, name) => `${name}` in MANY && watcher.emit("replaced"));
  start();
  await once(watcher, "replaced");
  await nudge.kill();
  watcher.close();
  await nudge.start();
}

for (const inPlace of [false, true]) {
  test(`a job that a crash cut off is undone whole, ${inPlace ? "in place" : "from a copy"}`, async ({
    nudge,
    mock,
    sandbox,
  }) => {
    put(sandbox, { "notes.txt": "Old", "gone.txt": "Old" });
    if (inPlace) repositoryOf(sandbox, {});
    const before = tree(sandbox.work);
    const first = { shell: "echo New > notes.txt; rm gone.txt", unless: "end" };
    const jobId = await begin(nudge, first, { wait: "end" }, { write: "later.txt", content: "New" });
    await mock.reached("end");
    // What ties a file to the agent is saved with the transcript.
    await expect.poll(async () => (await wholeTranscript(nudge, { jobId })).at(-1)).toMatchObject({ status: "done" });
    await nudge.kill();
    await expect.poll(() => sandbox.processes()).toEqual([]);
    put(sandbox, { "mine.txt": "While it was down" });
    mock.open("end");
    await nudge.start();
    await nudge.waitForJob(jobId, "succeeded");
    expect(sandbox.read("work/notes.txt")).toBe("New\n");
    expect((await nudge.call("undo_job", { jobId })).applied).toBe(true);
    expect(tree(sandbox.work)).toEqual({ ...before, "mine.txt": "100600 While it was down" });
  });
}

test("a crash in the middle of an undo loses nothing, not even an edit made afterwards", async ({ nudge, sandbox }) => {
  put(sandbox, MANY);
  const before = tree(sandbox.work);
  const jobId = await work(nudge, EDIT_ALL);
  await crashDuring(nudge, () => nudge.post("undo_job", { jobId }).catch(() => "cut off"));
  put(sandbox, { "0.txt": "Mine" });
  expect((await nudge.call("undo_job", { jobId, keep: ["0.txt"] })).conflicts).toEqual([]);
  expect(tree(sandbox.work)).toEqual({ ...before, "0.txt": "100600 Mine" });
});

test("a crash in the middle of a merge ends with all of the job's changes", async ({ nudge, mock, sandbox }) => {
  put(sandbox, MANY);
  const before = tree(sandbox.work);
  const jobId = await begin(nudge, EDIT_ALL, { wait: "end" });
  await mock.reached("end");
  await crashDuring(nudge, () => mock.open("end"));
  await nudge.waitForJob(jobId, "succeeded");
  expect(tree(sandbox.work)).toEqual(JSON.parse(JSON.stringify(before).replaceAll("Old", "New")));
  expect(await changed(nudge, jobId)).toContain("changed 0.txt");
  await nudge.call("undo_job", { jobId });
  expect(tree(sandbox.work)).toEqual(before);
});
