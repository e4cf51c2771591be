import { runInJob, setAccess, test, underEachMechanism } from "../../support/confinement.ts";
import { expect } from "../../support/fixtures.ts";
import { Repository } from "../../support/git-servers.ts";
import type { Nudge } from "../../support/nudge.ts";

const commit = (subject: string) => `echo ${subject} > file.txt && git add . && git commit -m ${subject}`;
const PUSH = "git push origin main";

async function expectPushToNeedAllowing(nudge: Nudge, repository: Repository): Promise<void> {
  const refused = await runInJob(nudge, [commit("first"), PUSH]);
  expect(refused.worked).toEqual([commit("first")]);
  expect(refused.notices).toMatchObject([{ problem: "blocked", text: expect.stringContaining("Allow push") }]);
  expect(repository.pushed()).toBe("");

  await setAccess(nudge, "push");
  const commands = [commit("second"), PUSH];
  expect(await runInJob(nudge, commands)).toMatchObject({ worked: commands, notices: [] });
  expect(repository.pushed()).toBe("second\nfirst");
}

underEachMechanism(() => {
  test("a job commits, also where the user signs every commit", async ({ nudge, sandbox }) => {
    const repository = new Repository(sandbox);
    expect((await runInJob(nudge, [commit("plain")])).notices).toEqual([]);
    repository.signCommits();
    expect((await runInJob(nudge, [commit("unsigned")])).notices).toEqual([]);
    expect(repository.git("log", "--format=%s by %an")).toBe("unsigned by Test\nplain by Test");
  });

  test("Allow push lets a job sign and push over SSH, not read the key", async ({ nudge, sandbox, startService }) => {
    const repository = new Repository(sandbox);
    const key = repository.signCommits();
    await repository.serveOverSsh(startService, key);
    await expectPushToNeedAllowing(nudge, repository);
    expect(repository.pushed("%s %G?")).toBe("second G\nfirst N");
    const commands = [`cat ${key}.pub`, `cat ${key}`, "touch $HOME/outside.txt"];
    expect((await runInJob(nudge, commands)).worked).toEqual([commands[0]]);
  });

  test("Allow push lets a job push over HTTP with saved credentials", async ({ nudge, sandbox, server }) => {
    const repository = new Repository(sandbox);
    repository.serveOverHttp(server);
    await expectPushToNeedAllowing(nudge, repository);
    await setAccess(nudge, "standard");
    expect((await runInJob(nudge, ["cat $HOME/.git-credentials", PUSH])).worked).toEqual([]);
  });
});
