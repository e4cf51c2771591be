import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInChat, runInJob, setAccess, test, underEachMechanism } from "../../support/confinement.ts";
import { expect } from "../../support/fixtures.ts";
import { Nudge } from "../../support/nudge.ts";

const write = (path: string) => `echo changed > "${path}"`;
const read = (path: string) => `cat "${path}"`;

const SECRETS = [
  ".ssh/id_ed25519",
  ".aws/credentials",
  ".config/gcloud/credentials.db",
  ".mozilla/firefox/default/cookies.sqlite",
  ".config/google-chrome/Default/Cookies",
];

underEachMechanism(() => {
  test("the checks name what confines agents", async ({ nudge, mechanism }) => {
    const { checks } = await nudge.call("run_checks", {});
    expect(checks).toContainEqual({ name: "Confinement", verdict: "good", detail: expect.stringContaining(mechanism) });
  });

  for (const access of ["standard", "full"] as const) {
    test(`with ${access} access, a chat writes only its state and temporary folder`, async ({ nudge, sandbox }) => {
      await setAccess(nudge, access);
      const notes = sandbox.write("work/notes.txt", "kept");
      const cache = sandbox.folder("home/.npm");
      const allowed = [read(notes), write("$TMPDIR/file"), write(`${sandbox.folder("agent-mock")}/file`)];
      const refused = [notes, "new.txt", "$HOME/file", `${cache}/file`].map(write);
      const { worked, notices } = await runInChat(nudge, [...allowed, ...refused]);
      expect(worked).toEqual(allowed);
      expect(notices).toMatchObject([{ text: expect.stringContaining("write a card") }]);
      expect(readdirSync(sandbox.work)).toEqual(["notes.txt"]);
      expect(sandbox.read("work/notes.txt")).toBe("kept");
    });
  }

  test("a job also writes its folder and package caches, and nothing beside them", async ({ nudge, sandbox }) => {
    const other = sandbox.write("sibling/other.txt", "kept");
    symlinkSync(other, join(sandbox.work, "file-link"));
    symlinkSync(sandbox.folder("sibling"), join(sandbox.work, "folder-link"));
    const own = ["new.txt", "$TMPDIR/file", `${sandbox.folder("agent-mock")}/file`];
    const allowed = [read("file-link"), ...[...own, "$HOME/.npm/file", "$HOME/.cache/pip/file"].map(write)];
    const outside = ["$HOME/file", "$HOME/.profile", other, "../sibling/new.txt", `${sandbox.bin}/program`];
    const refused = [...outside, "file-link", "folder-link/new.txt"].map(write);
    expect((await runInJob(nudge, [...allowed, ...refused])).worked).toEqual(allowed);
    expect([sandbox.read("work/new.txt"), sandbox.read("home/.npm/file")]).toEqual(["changed\n", "changed\n"]);
    expect(readdirSync(sandbox.folder("sibling"))).toEqual(["other.txt"]);
    expect(sandbox.read("sibling/other.txt")).toBe("kept");
  });

  test("Nudge's data, keys, cloud credentials and browser profiles cannot be read", async ({ nudge, sandbox }) => {
    const secrets = [...SECRETS.map((name) => `home/${name}`), "nudge/private/dummy"];
    const paths = [...secrets.map((name) => sandbox.write(name, "dummy")), join(sandbox.nudgeHome, "config.toml")];
    symlinkSync(paths[0], join(sandbox.work, "link"));
    const ordinary = read(sandbox.write("home/.config/editor/settings", "plain"));
    const commands = [ordinary, ...[...paths, "link"].map(read)];
    expect((await runInChat(nudge, commands)).worked).toEqual([ordinary]);
    expect((await runInJob(nudge, commands)).worked).toEqual([ordinary]);
    await setAccess(nudge, "push");
    expect((await runInJob(nudge, commands)).worked).toEqual([ordinary]);
    await setAccess(nudge, "full");
    expect((await runInJob(nudge, commands)).worked).toEqual(commands);
  });

  test("a link on the PATH opens no secret, and no planted helper runs", async ({ sandbox, mock: _ }) => {
    const cookies = sandbox.write("home/.config/google-chrome/Default/Cookies", "dummy");
    symlinkSync(dirname(cookies), join(sandbox.folder("agent-mock"), "bin"));
    const planted = sandbox.write("agent-mock/tools/bwrap", `#!/bin/sh\ntouch ${sandbox.home}/ran\n`);
    chmodSync(planted, 0o700);
    const path = [dirname(planted), join(sandbox.root, "agent-mock/bin"), sandbox.env.PATH].join(":");
    sandbox.write("home/.profile", `export PATH='${path}'\n`);
    const nudge = await new Nudge(sandbox).start();
    expect((await runInJob(nudge, [read(cookies)])).worked).toEqual([]);
    expect(existsSync(join(sandbox.home, "ran"))).toBe(false);
    await nudge.stop();
  });

  test("the home folder and Nudge's own are refused as the folder to work in", async ({ nudge, sandbox }) => {
    for (const path of [sandbox.home, sandbox.root, join(sandbox.nudgeHome, "private")]) {
      await expect(nudge.call("set_workspace", { path })).rejects.toThrow(/holds your settings/);
    }
  });

  test("a blocked write names its remedy, and full access lets it through", async ({ nudge, sandbox }) => {
    const outside = join(sandbox.home, "outside.txt");
    const { notices } = await runInJob(nudge, [write(outside)]);
    expect(notices).toMatchObject([{ problem: "blocked", text: expect.stringMatching(/outside\.txt.*full access/s) }]);
    expect(existsSync(outside)).toBe(false);

    await setAccess(nudge, "full");
    expect((await runInJob(nudge, [write(outside)])).notices).toEqual([]);
    expect(sandbox.read("home/outside.txt")).toBe("changed\n");
  });
});
