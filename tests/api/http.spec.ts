import { Client, refusalOf } from "../support/client.ts";
import { expect, test } from "../support/fixtures.ts";
import { bearer, postJson, send } from "../support/http.ts";

test("a call needs a valid token", async ({ nudge }) => {
  for (const path of ["/api/v1/list_boards", "/mcp"]) {
    for (const headers of [{}, bearer("wrong"), bearer(`${nudge.token}x`), { authorization: nudge.token }]) {
      const refusal = refusalOf(await postJson(nudge.url + path, {}, { headers }));
      expect(refusal).toEqual({ status: 401, code: "unauthenticated", message: expect.stringMatching(/\w+ \w+/) });
    }
  }
});

const REFUSALS: [what: string, operation: string, input: unknown, status: number, code: string, message: RegExp][] = [
  ["a missing field", "create_card", {}, 400, "invalid", /title/],
  ["a field of the wrong type", "create_card", { title: 7 }, 400, "invalid", /title/],
  ["an unknown field", "create_card", { title: "A", colour: "red" }, 400, "invalid", /colour/],
  ["a blank title", "create_card", { title: " \n" }, 400, "invalid", /empty/],
  ["a runner's operation", "claim_job", { runnerId: "a" }, 403, "forbidden", /claim_job/],
  ["an unknown operation", "make_coffee", {}, 404, "notFound", /make_coffee/],
  ["an unknown card", "get_card", { cardId: "none" }, 404, "notFound", /card/],
  ["an unknown list", "create_card", { title: "A", listId: "none" }, 404, "notFound", /list/],
  ["an unknown job", "cancel_job", { jobId: "none" }, 404, "notFound", /job/],
  ["an unknown chat", "get_chat", { chatId: "none" }, 404, "notFound", /chat/],
];

test("a refusal has a status, a code and a message that names the cause, and changes nothing", async ({ nudge }) => {
  for (const [what, operation, input, status, code, message] of REFUSALS) {
    const refusal = await nudge.refusal(operation, input);
    expect.soft(refusal, what).toEqual({ status, code, message: expect.stringMatching(message) });
  }
  expect(await nudge.refusal("create_card", {}, { body: "{not json" })).toMatchObject({ status: 400, code: "invalid" });
  expect(await nudge.cards()).toEqual([]);
});

// Only these headers vary; every request goes to the server that the test started.
test("Host and Origin must match exactly, on every route", async ({ nudge }) => {
  const { port, host } = new URL(nudge.url);
  const hosts = ["example.test", `example.test:${port}`, `127.0.0.1.example.test:${port}`, "127.0.0.1", `${host}0`];
  const origins = ["null", `https://${host}`, ...hosts.map((name) => `http://${name}`)];
  const foreign: Record<string, string>[] = [
    ...hosts.map((host) => ({ host })),
    ...origins.map((origin) => ({ origin })),
  ];
  for (const header of foreign) {
    for (const route of ["POST /api/v1/whoami", "POST /api/v1/pair", "POST /mcp", "GET /", "OPTIONS /api/v1/whoami"]) {
      const [method, path] = route.split(" ");
      const reply = await send(nudge.url + path, { method, headers: { ...bearer(nudge.token), ...header } });
      expect.soft(reply.status, `${route} with ${JSON.stringify(header)}`).toBe(403);
      expect(reply.headers["access-control-allow-origin"]).toBeUndefined();
    }
  }
  expect((await nudge.post("whoami", {}, { headers: { origin: nudge.url } })).status).toBe(200);
});

test("the page comes with a strict policy, at any address of the app", async ({ nudge }) => {
  const [home, deep] = await Promise.all([send(nudge.url), send(`${nudge.url}/boards/a/cards/b`)]);
  expect(deep.text).toBe(home.text);
  for (const { status, headers } of [home, deep]) {
    expect(status).toBe(200);
    expect(headers).toMatchObject({
      "content-type": expect.stringContaining("text/html"),
      "x-content-type-options": "nosniff",
      "referrer-policy": "no-referrer",
    });
    const policy = `${headers["content-security-policy"]}`;
    const required = ["default-src 'none'", "script-src 'self'", "style-src 'self'", "connect-src 'self'"];
    expect(policy.split(/; */)).toEqual(expect.arrayContaining([...required, "frame-ancestors 'none'"]));
    expect(policy.split(/; */)).toContain("frame-src 'self' https://www.canva.com");
    expect(policy).not.toMatch(/unsafe|\*/);
  }
});

test("the frame for HTML nodes has no origin and no network", async ({ nudge }) => {
  const policy = `${(await send(`${nudge.url}/frame.html`)).headers["content-security-policy"]}`;
  const required = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", "frame-ancestors 'self'"];
  expect(policy.split(/; */)).toEqual(expect.arrayContaining(required));
  expect(policy).toContain("sandbox allow-scripts");
  expect(policy).not.toMatch(/allow-same-origin|allow-forms|allow-top|connect-src|https?:|\*/);
});

test("results are never cached", async ({ nudge }) => {
  expect((await nudge.post("whoami")).headers["cache-control"]).toBe("no-store");
});

test("/healthz needs no token", async ({ nudge }) => {
  expect((await send(`${nudge.url}/healthz`)).status).toBe(200);
});

test("openapi.json describes operations that exist, with every reference resolved", async ({ nudge }) => {
  const { text } = await send(`${nudge.url}/api/v1/openapi.json`);
  const { openapi, paths, components } = JSON.parse(text);
  expect(openapi).toBe("3.1.0");
  const operations = Object.keys(paths).map((path) => path.replace("/api/v1/", ""));
  expect(operations).toEqual(expect.arrayContaining(["pair", "create_card", "start_job", "send_message", "follow"]));
  for (const [, name] of text.matchAll(/"#\/components\/schemas\/(.*?)"/g))
    expect(components.schemas).toHaveProperty([name]);
  for (const operation of operations) {
    expect.soft([400, 403], operation).toContain((await nudge.refusal(operation, { unknownField: 1 })).status);
    if (operation !== "pair") expect((await new Client(nudge.url, "wrong").refusal(operation)).status).toBe(401);
  }
});
