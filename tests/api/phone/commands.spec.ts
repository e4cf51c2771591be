import { expect } from "../../support/fixtures.ts";
import { PhoneClient } from "../../support/phone/client.ts";
import { nudgeOn, test } from "../../support/phone/fixtures.ts";
import { ADDRESSES } from "../../support/phone/network.ts";
import { scanTerminal } from "../../support/phone/qr.ts";
import { waitFor } from "../../support/wait.ts";

test("up --phone draws a code that pairs a phone, and shares the folder", async ({ sandbox, network }) => {
  const flags = ["up", "--no-open", "--cwd", sandbox.work, "--phone"];
  const refused = await sandbox.cli(...flags);
  expect(refused.code).not.toBe(0);
  expect(refused.stderr).toMatch(/keychain.*--insecure-storage/s);

  const run = sandbox.start(sandbox.nudgeMcp, [...flags, "--insecure-storage"]);
  const link = await waitFor("a code in the terminal", () => scanTerminal(run.stdout));
  expect(link).toMatch(`https://${ADDRESSES.wlan0}:`);
  const phone = await new PhoneClient(network.phone, link).pair(link);
  expect((await phone.call("get_computer", {})).computer.sharedFolders).toMatchObject([{ path: sandbox.work }]);
  await run.stop();
});

test("--reset-pairing unpairs browsers and phones", async ({ nudge, phone, sandbox, network }) => {
  await nudge.stop();
  const reset = await nudgeOn(network, sandbox, "--reset-pairing", "--phone", "--insecure-storage").start();
  for (const device of [nudge, phone]) expect(await device.refusal("whoami")).toMatchObject({ status: 401 });
  await reset.stop();
});

test("agent --phone gives a link whose pairing ends with the run", async ({ sandbox, network }) => {
  const flags = ["agent", "--no-open", "--json", "--cwd", sandbox.work, "--phone", "--insecure-storage"];
  const first = sandbox.start(sandbox.nudgeMcp, flags);
  const { phoneUrl } = JSON.parse(await first.firstLine());
  const phone = await new PhoneClient(network.phone, phoneUrl).pair(phoneUrl);
  await phone.board();
  await first.stop();

  const second = sandbox.start(sandbox.nudgeMcp, flags);
  const again = new PhoneClient(network.phone, JSON.parse(await second.firstLine()).phoneUrl, phone.token);
  expect(await again.refusal("whoami")).toMatchObject({ status: 401 });
  await second.stop();
});
