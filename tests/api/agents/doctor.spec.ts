import type { Check } from "../../../ui/src/api/types.ts";
import { expect, test } from "../../support/fixtures.ts";
import { withoutKeyring } from "../../support/keyring.ts";

const verdicts = (checks: Check[]) => Object.fromEntries(checks.map(({ name, verdict }) => [name, verdict]));
const Keychain = process.platform === "linux" ? "limited" : "good";
const HEALTHY = { Mock: "good", Keychain, Confinement: "good", Address: "good", "Saved data": "good" };

test.beforeEach(({ sandbox }) => withoutKeyring(sandbox));

test("the command and the Check button agree, whether or not Nudge is running", async ({ nudge, sandbox }) => {
  const { checks } = await nudge.call("run_checks", {});
  expect(verdicts(checks)).toEqual(HEALTHY);
  expect(JSON.parse((await sandbox.cli("doctor", "--json")).stdout)).toEqual({ checks });
  await nudge.stop();
  const { code, stdout } = await sandbox.cli("doctor", "--json");
  expect([code, verdicts(JSON.parse(stdout).checks)]).toEqual([0, HEALTHY]);
});

test("with no agent it fails, and says to install one", async ({ sandbox }) => {
  expect(await sandbox.cli("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAILED +Agents.*Install/),
  });
});

test("a signed-out agent comes with its remedy", async ({ sandbox, mock }) => {
  mock.signOut();
  expect(await sandbox.cli("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAILED +Mock.*Sign in/),
  });
});

test("missing confinement is explained", async ({ sandbox }) => {
  sandbox.env.NUDGE_CONFINEMENT = "none";
  expect((await sandbox.cli("doctor")).stdout).toMatch(/limited +Confinement.*ask before each command/);
});

test("a mistake in the settings is named", async ({ sandbox }) => {
  const path = sandbox.write("nudge/config.toml", "[agents.mine\n");
  expect(await sandbox.cli("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining(path) });
});
