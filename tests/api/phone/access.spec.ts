import { chmodSync, lstatSync, readFileSync } from "node:fs";
import { Client, pairingCode } from "../../support/client.ts";
import { expect } from "../../support/fixtures.ts";
import { postJson } from "../../support/http.ts";
import { Keyring } from "../../support/keyring.ts";
import { hexOf, PhoneClient } from "../../support/phone/client.ts";
import { nudgeOn, pairPhone, phoneLink, test, turnOn } from "../../support/phone/fixtures.ts";
import { ADDRESSES } from "../../support/phone/network.ts";
import type { Sandbox } from "../../support/sandbox.ts";

/** How an elliptic-curve private key begins, in base64. */
const KEY_START = /MIG.AgEAMB.GByqGSM49/;

function filesWithKey(sandbox: Sandbox): string[] {
  return sandbox
    .nudgeFiles()
    .filter((path) => lstatSync(path).isFile() && KEY_START.test(readFileSync(path, "latin1")));
}

test("it is off until turned on, then listens on one adapter, and off again it keeps its phones", async ({
  nudge,
  network,
}) => {
  expect((await nudge.call("list_devices", {})).phone).toMatchObject({ enabled: false, url: null });
  expect((await nudge.call("get_computer", {})).computer.sharedFolders).toEqual([]);
  await nudge.refusal("create_pairing", { phone: true });

  await network.plugIn("eth0");
  const access = await turnOn(nudge, "wlan0");
  expect(access.routes.map(({ id }) => id).sort()).toEqual(["eth0", "wlan0"]);
  expect(access.url).toMatch(`https://${ADDRESSES.wlan0}:`);
  const phone = await pairPhone(nudge, network);
  expect(await phone.fingerprint()).toBe(hexOf(access.fingerprint));
  const onOtherAdapter = new PhoneClient(network.phone, phone.url.replace(ADDRESSES.wlan0, ADDRESSES.eth0));
  await expect(onOtherAdapter.fingerprint()).rejects.toThrow();

  await nudge.refusal("set_phone_access", { enabled: true, routeId: "nowhere" });
  await phone.board();
  await nudge.call("set_phone_access", { enabled: false });
  await expect(phone.fingerprint()).rejects.toThrow();
  expect(await new Client(nudge.url, phone.token).refusal("whoami")).toMatchObject({ status: 503 });
  expect((await turnOn(nudge, "wlan0")).url).toBe(access.url);
  await phone.board();

  expect((await turnOn(nudge, "eth0")).url).toMatch(`https://${ADDRESSES.eth0}:`);
  await (await pairPhone(nudge, network)).board();
  await expect(phone.fingerprint()).rejects.toThrow();
});

test("devices are listed and renamed, and revoking one cuts it off at once", async ({ nudge, phone }) => {
  const { devices } = await nudge.call("list_devices", {});
  expect(devices).toHaveLength(2);
  expect(devices.find(({ isThis }) => isThis)).toMatchObject({ isPhone: false });
  const { id: deviceId = "", name } = devices.find(({ isPhone }) => isPhone) ?? {};
  expect(name).toBe("Safari on iPhone");
  await nudge.refusal("rename_device", { deviceId, name: " " });
  const renamed = await nudge.call("rename_device", { deviceId, name: "Mine" });
  expect(renamed.devices.map(({ name }) => name)).toContain("Mine");

  const waiting = phone.refusal("follow", { cursor: (await phone.call("follow", {})).cursor });
  await phone.board();
  await nudge.call("revoke_device", { deviceId });
  expect(await waiting).toMatchObject({ status: 401 });
  await nudge.restart();
  await expect.poll(async () => (await nudge.call("list_devices", {})).phone.url).toBeTruthy();
  expect(await phone.refusal("whoami")).toMatchObject({ status: 401 });
});

test("guessing codes is slowed down, and locks out nobody else", async ({ nudge, phone }) => {
  for (let guess = 0; guess < 10; guess++) {
    expect(await phone.refusal("pair", { code: `guess-${guess}` })).toMatchObject({ status: 401 });
  }
  const code = pairingCode(await phoneLink(nudge));
  expect(await phone.refusal("pair", { code })).toMatchObject({ status: 429, code: "tooManyRequests" });
  await phone.board();
  await new Client().pair(await nudge.newPairingUrl());
});

test("with no keychain the key goes in a file only when asked, and a restart changes nothing", async ({
  nudge,
  network,
}) => {
  expect((await nudge.refusal("set_phone_access", { enabled: true })).message).toContain("keychain");
  expect((await nudge.call("list_devices", {})).phone.enabled).toBe(false);
  const access = await turnOn(nudge);
  const phone = await pairPhone(nudge, network);
  await nudge.restart();
  await expect.poll(async () => (await nudge.call("list_devices", {})).phone).toEqual(access);
  await phone.board();
  expect(filesWithKey(nudge.sandbox).map((path) => lstatSync(path).mode & 0o777)).toEqual([0o600]);
});

test("with a keychain the key is there, and in no file", async ({ sandbox, network }) => {
  const keyring = await new Keyring(sandbox).start();
  const nudge = await nudgeOn(network, sandbox).start();
  const { phone: access } = await nudge.call("set_phone_access", { enabled: true });
  const phone = await pairPhone(nudge, network);
  await nudge.restart();
  await expect.poll(async () => (await nudge.call("list_devices", {})).phone).toEqual(access);
  expect(await phone.fingerprint()).toBe(hexOf(access.fingerprint));
  expect(filesWithKey(sandbox)).toEqual([]);

  await keyring.stop();
  await nudge.restart();
  await expect.poll(async () => (await nudge.call("list_devices", {})).phone.error).toContain("keychain");
  await nudge.stop();
});

test("Tailscale comes first, needs no key of ours, and is told to stop", async ({ nudge, sandbox }) => {
  const NAME = "desk.tail0000.ts.net";
  const status = JSON.stringify({ BackendState: "Running", CertDomains: [NAME] });
  const standIn = `#!/bin/sh\nif [ "$1" = status ]; then echo '${status}'; else echo "$*" >>'${sandbox.root}/asked'; fi\n`;
  chmodSync(sandbox.write("bin/tailscale", standIn), 0o700);
  const lastAsked = () => sandbox.read("asked").trim().split("\n").at(-1);

  const { phone: access } = await nudge.call("set_phone_access", { enabled: true });
  expect(access).toMatchObject({ routeId: "tailscale", fingerprint: null });
  expect(access.routes.map(({ isTailscale }) => isTailscale)).toEqual([true, false]);
  const link = await phoneLink(nudge);
  const { origin, host, hostname, port } = new URL(link);
  expect([origin, hostname]).toEqual([access.url, NAME]);
  expect(lastAsked()).toBe(`serve --bg --https=${port} ${nudge.url}`);

  // Tailscale's requests come from loopback, which gives them no rights.
  const options = { headers: { host, origin } };
  const paired = await postJson(`${nudge.url}/api/v1/pair`, { code: pairingCode(link) }, options);
  const phone = new Client(nudge.url, JSON.parse(paired.text).token);
  expect((await phone.post("list_boards", {}, options)).status).toBe(200);
  expect(await phone.refusal("list_devices", {}, options)).toMatchObject({ status: 403 });

  await nudge.call("set_phone_access", { enabled: false });
  expect(lastAsked()).toBe(`serve --https=${port} off`);
  await phone.refusal("list_boards", {}, options);
  await nudge.call("set_phone_access", { enabled: true });
  await nudge.stop();
  expect(lastAsked()).toBe(`serve --https=${port} off`);
});
