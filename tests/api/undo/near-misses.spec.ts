import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { begin, expect, put, repositoryOf, test, work } from "../../support/folder.ts";

test("undo does not delete files that the agent moved out of an excluded folder", async ({ nudge, sandbox }) => {
  put(sandbox, { "Videos/raw/film.txt": "The only one" });
  await nudge.call("set_folder_undo", { path: sandbox.work, enabled: true, exclude: ["Videos/raw"] });
  await nudge.call("undo_job", { jobId: await work(nudge, { shell: "mv Videos Clips" }) });
  expect(readdirSync(sandbox.work, { recursive: true }).join()).toContain("film.txt");
});

test("work beside a Python environment's own files reaches the folder", async ({ nudge, sandbox }) => {
  put(sandbox, { "project/pyvenv.cfg": "", "project/lib/tool.py": "", "main.py": "Mine" });
  await work(nudge, { shell: "mv main.py project/" });
  expect(sandbox.read("work/project/main.py")).toBe("Mine");
});

test("a job can follow a link that leaves the folder", async ({ nudge, sandbox }) => {
  sandbox.write("beside/prices.txt", "Prices");
  symlinkSync("../beside", join(sandbox.work, "shared"));
  await work(nudge, { shell: "cp shared/prices.txt ." });
  expect(sandbox.read("work/prices.txt")).toBe("Prices");
});

test("in place, what the agent only looked at stays the user's, as do their commits", async ({
  nudge,
  mock,
  sandbox,
}) => {
  const repository = repositoryOf(sandbox, { "docs/mine.txt": "Old", "read.txt": "Old" });
  const looks = ["mkdir -p docs", "cp -r docs $TMPDIR", "sed -n 1,80p read.txt"].map((shell) => ({ shell }));
  const jobId = await begin(nudge, ...looks, { wait: "end" });
  await mock.reached("end");
  put(sandbox, { "docs/mine.txt": "Mine", "read.txt": "Mine" });
  repository.git("commit", "--all", "--message", "Mine");
  mock.open("end");
  await nudge.waitForJob(jobId, "succeeded");
  expect.soft((await nudge.call("get_job_changes", { jobId })).commits).toEqual([]);
  expect((await nudge.call("undo_job", { jobId })).leftAlone).toEqual(["docs/mine.txt", "read.txt"]);
});

test("undoing a new folder's files one by one removes the folder too", async ({ nudge, sandbox }) => {
  const jobId = await work(nudge, { write: "new/a.txt", content: "A" }, { write: "new/b.txt", content: "B" });
  for (const path of ["new/a.txt", "new/b.txt"]) await nudge.call("undo_job", { jobId, paths: [path] });
  expect(existsSync(join(sandbox.work, "new"))).toBe(false);
});

test("cleaning up spares an unreviewed job whose card has run again", async ({ nudge }) => {
  const jobId = await work(nudge, { shell: "echo Run >> log.txt" });
  const { job } = await nudge.call("start_job", { cardId: (await nudge.job(jobId)).cardId ?? "" });
  await nudge.waitForJob(job.id, "succeeded");
  await nudge.call("clean_up_storage", {});
  expect((await nudge.call("get_job_changes", { jobId })).available).toBe(true);
});

test.describe("with two slots", () => {
  test.use({ concurrency: 2 });

  test("the user's work that an agent stashes in its copy is not lost with it", async ({ nudge, sandbox }) => {
    const repository = repositoryOf(sandbox, { "notes.txt": "Old" });
    put(sandbox, { "notes.txt": "Not committed" });
    await work(nudge, { shell: "git stash" });
    expect(repository.git("log", "--all", "--patch", "-m")).toContain("Not committed");
  });
});
