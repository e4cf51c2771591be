import { once } from "node:events";
import { createServer } from "node:net";
import { Client, pairingCode, refusalOf } from "../support/client.ts";
import { expect, test } from "../support/fixtures.ts";
import { postJson } from "../support/http.ts";
import { Nudge } from "../support/nudge.ts";

const UNAUTHENTICATED = { status: 401, code: "unauthenticated" };

function pair({ url }: Client, code: string) {
  return postJson(`${url}/api/v1/pair`, { code });
}

test("the printed link is on loopback and works once", async ({ nudge }) => {
  expect(nudge.pairingUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#pair=[\w-]{20,}$/);
  expect(refusalOf(await pair(nudge, pairingCode(nudge.pairingUrl)))).toMatchObject(UNAUTHENTICATED);
});

test("of many browsers racing for one code, one is paired", async ({ nudge }) => {
  const code = pairingCode(await nudge.newPairingUrl());
  const replies = await Promise.all(Array.from({ length: 5 }, () => pair(nudge, code)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 401, 401, 401, 401]);
});

test("a wrong code is refused and does not spoil the right one", async ({ nudge }) => {
  const link = await nudge.newPairingUrl();
  for (const code of ["", "wrong", `${pairingCode(link)}x`]) {
    expect(refusalOf(await pair(nudge, code))).toMatchObject(UNAUTHENTICATED);
  }
  const browser = await new Client().pair(link);
  expect(browser.token).not.toBe(nudge.token);
  expect(await browser.board()).toEqual(await nudge.board());
});

test("a pairing code is not a token", async ({ nudge }) => {
  const browser = new Client(nudge.url, pairingCode(await nudge.newPairingUrl()));
  expect(await browser.refusal("whoami")).toMatchObject(UNAUTHENTICATED);
});

test("a restart keeps the address, the paired browser and the board, but no used code", async ({ nudge }) => {
  const usedCode = pairingCode(nudge.pairingUrl);
  await nudge.addCard("Still here");
  await nudge.restart();
  expect(new URL(nudge.pairingUrl).origin).toBe(nudge.url);
  expect(await nudge.cardTitles()).toEqual(["Still here"]);
  expect(refusalOf(await pair(nudge, usedCode))).toMatchObject(UNAUTHENTICATED);
});

test("browsers are unpaired if another program has taken their address", async ({ nudge, sandbox }) => {
  await nudge.stop();
  const squatter = createServer().listen(Number(new URL(nudge.url).port), "127.0.0.1");
  await once(squatter, "listening");
  const moved = await new Nudge(sandbox).start();
  expect(await new Client(moved.url, nudge.token).refusal("whoami")).toMatchObject(UNAUTHENTICATED);
  await moved.stop();
  squatter.close();
});
