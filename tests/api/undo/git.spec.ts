import { join } from "node:path";
import { setAccess } from "../../support/confinement.ts";
import { expect, lines, put, repositoryOf, test, tree, work } from "../../support/folder.ts";
import { GitHub, REPOSITORY } from "../../support/github.ts";

test("a commit holds the job's changes and none of the user's, and can be reverted", async ({ nudge, sandbox }) => {
  const repository = repositoryOf(sandbox, { "notes.txt": lines(), "gone.txt": "Old", ".gitignore": ".env\n" });
  put(sandbox, { "notes.txt": lines({ 19: "Mine" }), "staged.txt": "Mine", "loose.txt": "Mine" });
  repository.git("add", "staged.txt");
  const [status, history] = [repository.git("status", "--short"), tree(join(sandbox.work, ".git"))];
  const jobId = await work(nudge, {
    shell: "sed -i 2s/.*/Agent/ notes.txt; rm gone.txt; echo x > new.txt; echo x > .env",
  });
  const { index: _refreshed, ...untouched } = history;
  expect(tree(join(sandbox.work, ".git")), "snapshots add nothing to the repository").toEqual({
    ...untouched,
    index: expect.anything(),
  });

  const { commits } = await nudge.call("commit_job", { jobId });
  expect(commits).toMatchObject([{ id: repository.git("rev-parse", "HEAD"), subject: "Tidy up", pushed: false }]);
  expect(repository.git("show", "--name-status", "--format=")).toBe("D\tgone.txt\nA\tnew.txt\nM\tnotes.txt");
  expect(repository.git("show", "HEAD:notes.txt")).toBe(lines({ 2: "Agent" }).trim());
  expect(repository.git("status", "--short")).toBe(status);
  await nudge.refusal("commit_job", { jobId });

  expect((await nudge.call("revert_commits", { jobId })).commits[0].reverted).toBe(true);
  expect(repository.git("diff", "HEAD~2", "HEAD")).toBe("");
  expect([sandbox.read("work/notes.txt"), sandbox.read("work/gone.txt")]).toEqual([lines({ 19: "Mine" }), "Old"]);
  expect(repository.git("status", "--short")).toBe(status);
});

test("the agent's own commits and pushes are named, and undo leaves them", async ({ nudge, sandbox }) => {
  const repository = repositoryOf(sandbox, { "notes.txt": "Old" });
  repository.git("remote", "add", "origin", repository.remote);
  await setAccess(nudge, "full");
  const jobId = await work(nudge, { shell: "echo New > notes.txt; git commit -am Reword; git push origin main" });
  await nudge.call("undo_job", { jobId });
  expect([sandbox.read("work/notes.txt"), repository.git("log", "--format=%s")]).toEqual(["Old", "Reword\nFirst"]);
  expect((await nudge.call("get_job_changes", { jobId })).commits).toMatchObject([
    { subject: "Reword", pushed: true, reverted: false },
  ]);

  await nudge.call("revert_commits", { jobId });
  expect([repository.git("show", "HEAD:notes.txt"), repository.git("status", "--short")]).toEqual(["Old", ""]);
  expect(repository.pushed()).toBe("Reword\nFirst");
});

test("a pull request is opened from a new branch, and the user's stays as it is", async ({ nudge, sandbox }) => {
  const github = await new GitHub().start(sandbox);
  const repository = repositoryOf(sandbox, { "notes.txt": "Old" });
  // Git runs confined, so what it pushes to has to lie in the folder.
  const remote = join(sandbox.work, ".git/remote.git");
  repository.git("clone", "--bare", ".", remote);
  repository.git("remote", "add", "origin", `https://github.com/${REPOSITORY}.git`);
  repository.git("remote", "set-url", "--push", "origin", remote);
  const jobId = await work(nudge, { write: "notes.txt", content: "New" });
  put(sandbox, { "mine.txt": "Mine" });
  try {
    const { pullRequestUrl } = await nudge.call("commit_job", { jobId, message: "Reword", pullRequest: true });
    expect(pullRequestUrl).toBe(`https://github.com/${REPOSITORY}/pull/1`);
  } finally {
    github.stop();
  }
  expect(github.pullRequests).toMatchObject([{ title: "Reword" }]);
  const branch = github.pullRequests[0].headRefName;
  expect(repository.git("-C", remote, "diff", "--name-only", "main", branch)).toBe("notes.txt");
  expect([repository.git("branch", "--show-current"), repository.git("log", "--format=%s")]).toEqual(["main", "First"]);
});

test.describe("with two slots", () => {
  test.use({ concurrency: 2 });

  test("commits made in a copy survive as a branch", async ({ nudge, sandbox }) => {
    const repository = repositoryOf(sandbox, { "notes.txt": "Old" });
    const jobId = await work(nudge, { shell: "echo New > notes.txt; git commit -am Reword" });
    const branch = `nudge/${jobId}`;
    expect(await nudge.call("get_job_changes", { jobId })).toMatchObject({ branch, commits: [{ subject: "Reword" }] });
    expect([branch, "main"].map((name) => repository.git("log", "--format=%s", name))).toEqual([
      "Reword\nFirst",
      "First",
    ]);
    expect(sandbox.read("work/notes.txt")).toBe("New\n");
  });
});
