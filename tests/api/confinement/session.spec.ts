import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { ON_LINUX, provide, runInJob, setAccess, test, underEachMechanism } from "../../support/confinement.ts";
import { expect } from "../../support/fixtures.ts";
import { Mock } from "../../support/mock.ts";
import { waitFor } from "../../support/wait.ts";
import { wrapper } from "../../support/wrapper.ts";

const KEYRING = "org.freedesktop.secrets";
const OTHER_SERVICE = "org.example.Other";

/** A bus that lets everything through and starts no service of this computer. */
const busSettings = (address: string) => `<busconfig>
  <type>session</type><listen>${address}</listen><auth>EXTERNAL</auth>
  <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>`;

const callOn = (bus: string, name: string) =>
  `dbus-send --bus="${bus}" --print-reply --dest=${name} / org.example.Call`;

underEachMechanism(() => {
  test("a job cannot signal Nudge", async ({ nudge }) => {
    const { pid } = nudge.runs[0].process;
    const ownChild = "sleep 60 & kill $!";
    expect((await runInJob(nudge, [ownChild, `kill -0 ${pid}`, `kill ${pid}`])).worked).toEqual([ownChild]);
    await setAccess(nudge, "full");
    expect((await runInJob(nudge, [`kill -0 ${pid}`])).worked).toHaveLength(1);
  });

  test("a job reaches neither the session bus nor the SSH agent", async ({ nudge, sandbox }) => {
    const sockets = [join(sandbox.env.XDG_RUNTIME_DIR, "bus"), sandbox.env.SSH_AUTH_SOCK];
    const standIns = sockets.map((path) => createServer((client) => client.end()).listen(path));
    await Promise.all(standIns.map((standIn) => once(standIn, "listening")));
    const commands = [
      ...sockets.map((path) => `node -e 'net.connect("${path}").resume()'`),
      'test -n "$DBUS_SESSION_BUS_ADDRESS"',
      'test -n "$SSH_AUTH_SOCK"',
    ];
    try {
      expect((await runInJob(nudge, commands)).worked).toEqual([]);
      await setAccess(nudge, "full");
      expect((await runInJob(nudge, commands)).worked).toEqual(commands);
    } finally {
      for (const standIn of standIns) standIn.close();
    }
  });

  test("an agent that signs in by the keyring reaches only that", async ({ nudge, sandbox, startService }) => {
    test.skip(!ON_LINUX, "Only Linux keeps its keyring on a session bus.");
    provide(sandbox, "dbus-send");
    const bus = sandbox.env.DBUS_SESSION_BUS_ADDRESS;
    const settings = sandbox.write("bus.conf", busSettings(bus));
    await startService("dbus-daemon", [`--config-file=${settings}`, "--print-address"]).firstLine();
    for (const name of [KEYRING, OTHER_SERVICE]) {
      startService("dbus-test-tool", ["echo", "--session", `--name=${name}`]);
      await waitFor(name, async () => (await sandbox.start("sh", ["-c", callOn(bus, name)]).exited).code === 0);
    }
    writeFileSync(join(sandbox.bin, "goose"), wrapper(new Mock(sandbox, "goose").command), { mode: 0o700 });
    const state = JSON.stringify([sandbox.folder("agent-goose")]);
    appendFileSync(join(sandbox.nudgeHome, "config.toml"), `[agents.goose]\nwritable = ${state}\n`);

    const given = "$DBUS_SESSION_BUS_ADDRESS";
    const commands = [callOn(given, KEYRING), callOn(given, OTHER_SERVICE), callOn(bus, KEYRING)];
    expect((await runInJob(nudge, commands, "goose")).worked).toEqual([commands[0]]);
    expect((await runInJob(nudge, commands, "mock")).worked).toEqual([]);
  });
});
