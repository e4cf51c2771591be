import type { Fixtures } from "@playwright/test";
import type { PhoneAccess } from "../../../ui/src/api/types.ts";
import type { Client } from "../client.ts";
import { test as base } from "../fixtures.ts";
import { withoutKeyring } from "../keyring.ts";
import type { Mock } from "../mock.ts";
import { Nudge } from "../nudge.ts";
import type { Sandbox } from "../sandbox.ts";
import { PhoneClient } from "./client.ts";
import { Network } from "./network.ts";

/** Moves `nudge` onto a network of the test's own. Any test that turns phone access on needs this. */
export const onOwnNetwork: Fixtures<{ network: Network }, object, { sandbox: Sandbox; mock: Mock; nudge: Nudge }> = {
  network: async ({ sandbox }, use, testInfo) => {
    testInfo.skip(process.platform !== "linux", "The computer and the phone are network namespaces.");
    withoutKeyring(sandbox);
    const network = await Network.start(sandbox);
    await use(network);
    await network.stop();
  },
  nudge: async ({ sandbox, mock: _configuredFirst, network }, use) => {
    const nudge = nudgeOn(network, sandbox);
    await use(await nudge.start());
    await nudge.stop();
  },
};

export const test = base.extend<{ network: Network }>(onOwnNetwork).extend<{ phone: PhoneClient }>({
  /** Paired, with the work folder shared. */
  phone: async ({ nudge, network, sandbox }, use) => {
    await turnOn(nudge);
    await nudge.call("set_folder_shared", { path: sandbox.work, shared: true });
    await use(await pairPhone(nudge, network));
  },
});

export function nudgeOn(network: Network, sandbox: Sandbox, ...flags: string[]): Nudge {
  return new Nudge(sandbox, ["--cwd", sandbox.work, "--port", `${network.port}`, ...flags]);
}

export async function turnOn(owner: Client, routeId?: string): Promise<PhoneAccess> {
  return (await owner.call("set_phone_access", { enabled: true, insecureStorage: true, routeId })).phone;
}

export async function phoneLink(owner: Client): Promise<string> {
  return (await owner.call("create_pairing", { phone: true })).url;
}

export async function pairPhone(owner: Client, network: Network): Promise<PhoneClient> {
  const link = await phoneLink(owner);
  return new PhoneClient(network.phone, link).pair(link);
}
