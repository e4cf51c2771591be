import type { SignIn } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { expect, test } from "../../support/fixtures.ts";

const agent = "mock";
const LINK = "https://sign-in.example/device?code=42";
const isOver = ({ state }: SignIn) => state !== "running";

async function watch(client: Client, until: (view: SignIn) => unknown, revision?: number): Promise<SignIn> {
  const view = await client.call("get_sign_in", { agent, revision });
  return until(view) || isOver(view) ? view : watch(client, until, view.revision);
}

async function heldJob(client: Client): Promise<string> {
  const { id } = await client.giveCard("Wait for me");
  return (await client.waitForJob(id, ({ problem }) => problem === "signedOut")).id;
}

async function typeCode(client: Client, code: string): Promise<SignIn> {
  await client.call("start_sign_in", { agent, method: "mock-terminal" });
  const view = await watch(client, ({ screen }) => screen.includes("Code:"));
  expect(view).toMatchObject({ screen: `Open ${LINK} to go on.\nCode:`, links: [LINK], takesInput: true });
  await client.call("type_in_sign_in", { agent, keys: `${code}\r` });
  return watch(client, isOver);
}

test.beforeEach(({ mock }) => mock.signOut());

test("after a sign-in in the browser, the agent is ready and its job starts", async ({ nudge, mock }) => {
  const jobId = await heldJob(nudge);
  await nudge.call("start_sign_in", { agent });
  expect(await watch(nudge, ({ links }) => links.length)).toMatchObject({
    state: "running",
    links: [LINK],
    takesInput: false,
  });
  mock.open("browser");
  expect(await watch(nudge, isOver)).toMatchObject({ state: "succeeded", error: null });
  expect(await nudge.checkedAgent(agent)).toMatchObject({ readiness: "ready" });
  await nudge.waitForJob(jobId, "succeeded");
});

test("a sign-in for a terminal takes typing, and can be tried again", async ({ nudge }) => {
  const jobId = await heldJob(nudge);
  expect(await typeCode(nudge, "0000")).toMatchObject({ state: "failed", takesInput: false });
  expect(await nudge.job(jobId)).toMatchObject({ state: "queued" });
  expect(await typeCode(nudge, "1234")).toMatchObject({ state: "succeeded" });
  expect(await nudge.refusal("type_in_sign_in", { agent, keys: "x" })).toMatchObject({ status: 409 });
  await nudge.waitForJob(jobId, "succeeded");
});

for (const method of ["mock-login", "mock-terminal"]) {
  for (const ending of ["Cancel", "a SIGKILL of Nudge"]) {
    test(`${ending} leaves no process of ${method}`, async ({ nudge, sandbox }) => {
      await nudge.call("start_sign_in", { agent, method });
      expect(await watch(nudge, ({ links }) => links.length)).toMatchObject({ state: "running" });
      await (ending === "Cancel" ? nudge.call("cancel_sign_in", { agent }) : nudge.kill());
      await expect.poll(() => sandbox.processes().filter(({ command }) => command.includes("mock-agent"))).toEqual([]);
    });
  }
}

test("a sign-in that was not started, or is not offered, is refused", async ({ nudge }) => {
  expect(await nudge.refusal("get_sign_in", { agent })).toMatchObject({ status: 404 });
  await nudge.call("start_sign_in", { agent, method: "imaginary" });
  expect((await watch(nudge, isOver)).error).toMatch(/does not offer/);
});

test.describe("with a method that the agent refuses for good", () => {
  test.use({ mockAgent: { flags: ["--refuse-sign-in", "This plan is no longer served"] } });

  test("the reason and the other methods are shown, and jobs stay queued", async ({ nudge, mock }) => {
    const jobId = await heldJob(nudge);
    await nudge.call("start_sign_in", { agent });
    expect((await watch(nudge, isOver)).error).toContain("This plan is no longer served");
    const signInMethods = [{ id: "mock-login" }, { id: "mock-terminal" }];
    expect(await nudge.checkedAgent(agent)).toMatchObject({ readiness: "signedOut", signInMethods });
    expect(await nudge.job(jobId)).toMatchObject({ state: "queued", problem: "signedOut" });
    expect(mock.journal("authenticate")).toHaveLength(1);
  });
});
