import { randomBytes } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { begin, DONE, expect, put, script, test, work } from "../../support/folder.ts";
import { Nudge } from "../../support/nudge.ts";
import { onSmallDisk } from "../../support/small-disk.ts";

const MEBIBYTE = 1 << 20;

test("snapshots share content, and cleaning up spares unreviewed work and the folder", async ({ nudge, sandbox }) => {
  put(sandbox, { "kept.bin": randomBytes(MEBIBYTE), "removed.bin": randomBytes(4 * MEBIBYTE), "notes.txt": "Old" });
  const reviewed = await work(nudge, { shell: "rm removed.bin" });
  const unreviewed = await work(nudge, { write: "notes.txt", content: "New" }, { shell: "rm kept.bin" });
  const { snapshotBytes } = await nudge.call("get_storage", {});
  expect(Math.round(snapshotBytes / MEBIBYTE)).toBe(5);

  await nudge.call("accept_job", { jobId: reviewed });
  expect((await nudge.call("clean_up_storage", {})).snapshotBytes).toBeLessThan(2 * MEBIBYTE);
  expect((await nudge.call("get_job_changes", { jobId: reviewed })).available).toBe(false);
  await nudge.call("undo_job", { jobId: unreviewed });
  expect([sandbox.read("work/notes.txt"), existsSync(join(sandbox.work, "kept.bin"))]).toEqual(["Old", true]);
});

test("only five idle copies are kept, and the work in the others is not lost", async ({ nudge, sandbox }) => {
  const jobs: string[] = [];
  for (let number = 0; number < 7; number++) {
    jobs.push(await begin(nudge, { write: `${number}.txt`, content: "Half" }, { fail: "No more" }));
  }
  await nudge.waitForJob(jobs[6], "failed");
  await expect.poll(async () => (await nudge.call("get_storage", {})).copies).toBe(5);
  await nudge.call("clean_up_storage", {});
  await nudge.call("keep_changes", { jobId: jobs[0] });
  await nudge.call("steer_job", { jobId: jobs[1], text: script({ shell: "echo ' and half' >> 1.txt" }, DONE) });
  await nudge.waitForJob(jobs[1], "succeeded");
  expect([sandbox.read("work/0.txt"), sandbox.read("work/1.txt")]).toEqual(["Half", "Half and half\n"]);
});

test("without room for a snapshot the agent is not started, and Nudge goes on working", async ({ mock, sandbox }) => {
  test.skip(process.platform !== "linux", "The small disk is a tmpfs in a mount namespace.");
  onSmallDisk(sandbox, "nudge/private", 16 * MEBIBYTE);
  put(sandbox, { "large.bin": randomBytes(20 * MEBIBYTE) });
  const nudge = await new Nudge(sandbox).start();
  const jobId = await begin(nudge, { write: "notes.txt", content: "New" });
  expect((await nudge.waitForJob(jobId, "failed")).error).toMatch(/room|disk is full/);
  expect(mock.journal("session/prompt")).toEqual([]);
  expect((await nudge.call("get_storage", {})).snapshotBytes).toBeLessThan(MEBIBYTE);
  rmSync(join(sandbox.work, "large.bin"));
  await nudge.stop();
});

test("a whole home folder gets advice to choose a smaller one", async ({ nudge, sandbox }) => {
  expect((await nudge.call("get_computer", {})).computer.workspace).toMatchObject({ undo: true, advice: null });
  expect((await nudge.post("set_workspace", { path: sandbox.home })).text).toMatch(/Choose a folder of documents/);
});
