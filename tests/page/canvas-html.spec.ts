import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { BROWSER } from "../support/programs.ts";
import { test as base, type CanvasScreen } from "./canvas-screen.ts";
import { button, expect } from "./screen.ts";

/** A server of the test's own, which no node may reach. */
interface Outside {
  url: string;
  requests: string[];
  connections: number;
}

const test = base.extend<{ outside: Outside }>({
  // What the policy blocks is logged as an error, and here that is the point.
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  cleanConsole: ({}, use) => use(undefined),

  // biome-ignore lint/correctness/noEmptyPattern: as above.
  outside: async ({}, use) => {
    const outside: Outside = { url: "", requests: [], connections: 0 };
    const server = createServer((request, response) => {
      outside.requests.push(request.url ?? "");
      response.end("Outside");
    });
    server.on("connection", () => outside.connections++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    outside.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await use(outside);
    server.closeAllConnections();
    server.close();
  },
});

// Canva is played by a route; no name resolves, so the real one is never asked.
test.use({
  launchOptions: { ...BROWSER, args: [...BROWSER.args, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] },
});

const BLOCKED = "Something was blocked.";
const DOT = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

/** A node whose script is hidden from the server's checks, so that only the frame stands in its way. */
async function run(canvas: CanvasScreen, title: string, code: string): Promise<void> {
  const prepared = `const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields)); ${code}`;
  const content = `<body><output></output><script>(0, eval)(atob("${btoa(`{${prepared}}`)}"))</script>`;
  await canvas.put(title, { kind: "html", content, width: 600, height: 360 });
}

test("an ordinary page runs, with its script, SVG, image and anchors", async ({ canvas, page }) => {
  await button(page, "Add an HTML page").click();
  await page.getByRole("textbox", { name: "Title" }).fill("Counter");
  await canvas.save(
    "HTML",
    `<!doctype html><html><head><style>button { color: rgb(1, 2, 3) } p:target { color: rgb(4, 5, 6) }</style></head>
     <body><button>0</button><img alt="Dot" src="${DOT}"><a href="#end">Down</a><p id="end">End</p>
     <svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="10" cy="10" r="9"/></svg>
     <script>document.querySelector("button").onclick = ({ target }) => target.textContent++</script></body></html>`,
  );
  const inside = canvas.inside("Counter");
  await inside.getByRole("button").click();
  await expect(inside.getByRole("button")).toHaveText("1");
  await expect(inside.getByRole("button")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(inside.getByRole("img", { name: "Dot" })).toHaveJSProperty("naturalWidth", 1);
  await expect(inside.locator("circle")).toBeVisible();
  await inside.getByRole("link").click();
  await expect(inside.getByText("End")).toHaveCSS("color", "rgb(4, 5, 6)");
  await expect(canvas.node("Counter")).not.toContainText(BLOCKED);

  await button(page, "Move Counter").press("ArrowRight");
  await canvas.put("Another");
  await expect(inside.getByRole("button")).toHaveText("1");
});

test("refused HTML stays in the editor, and the node keeps what it had", async ({ canvas, nudge, outside, ui }) => {
  const { id: nodeId } = await canvas.put("Page", { kind: "html", content: "<p>Old</p>" });
  const html = `<script src="${outside.url}/library.js"></script>`;
  const { message } = await nudge.refusal("update_html_node", { nodeId, html });
  await button(ui.page, "Edit Page").click();
  await expect(ui.dialog.getByRole("textbox", { name: "HTML" })).toHaveValue("<p>Old</p>");
  const field = await canvas.save("HTML", html);
  await expect(ui.dialog.getByRole("alert")).toHaveText(message);
  await expect(field).toHaveValue(html);
  await expect(canvas.inside("Page").getByText("Old")).toBeAttached();

  await canvas.save("HTML", "<p>New</p>");
  await expect(canvas.inside("Page").getByText("New")).toBeVisible();
});

test("stored HTML that is not supported is explained and never run", async ({ canvas, page }) => {
  await page.route("**/get_canvas_node", async (route) => {
    const { node } = await (await route.fetch()).json();
    await route.fulfill({ json: { node: { ...node, unsupported: "It needs a script from elsewhere." } } });
  });
  await canvas.put("Page", { kind: "html", content: "<p>Old</p>" });
  await expect(canvas.node("Page")).toContainText("It needs a script from elsewhere.");
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("requests that a node builds as it runs reach nothing, and show a warning", async ({ canvas, nudge, outside }) => {
  const url = JSON.stringify(outside.url);
  const attempts = {
    fetch: `fetch(${url}, { mode: "no-cors" })`,
    image: `new Image().src = ${url}`,
    script: `add("script", { src: ${url} })`,
    style: `add("link", { rel: "stylesheet", href: ${url} })`,
    socket: `new WebSocket(${url}.replace("http", "ws"))`,
    beacon: `navigator.sendBeacon(${url}, "x")`,
    frame: `add("iframe", { src: ${url} })`,
    location: `location.href = ${url}`,
    refresh: `add("meta", { httpEquiv: "refresh", content: "0;url=" + ${url} })`,
  };
  for (const [name, code] of Object.entries(attempts)) {
    await run(canvas, name, code);
    await expect(canvas.node(name)).toContainText(BLOCKED);
    await nudge.call("delete_canvas_node", { nodeId: (await canvas.saved())[0].id });
    expect.soft(outside, name).toMatchObject({ requests: [], connections: 0 });
  }
  // The same browser does reach that server when it is allowed to.
  await canvas.page.goto(`${outside.url}/control`);
  expect(outside.requests[0]).toBe("/control");
});

test("a node cannot submit, open windows, or touch the page and its storage", async ({ canvas, outside, page }) => {
  const url = JSON.stringify(outside.url);
  const address = page.url();
  const attempts = {
    form: `(add("form", { action: ${url}, method: "post" }).submit(), null)`,
    open: `window.open(${url})`,
    top: `top.location.href = ${url}`,
    shell: `parent.location.href = ${url}`,
    page: "top.document.title",
    shellDocument: "parent.document.title",
    pageStorage: "top.localStorage.length",
    storage: "localStorage.length",
    database: 'indexedDB.open("x")',
    cookie: "document.cookie",
    webRtc: "window.RTCPeerConnection ?? window.webkitRTCPeerConnection",
  };
  const tries = Object.entries(attempts).map(
    ([name, code]) => `try { if ((${code}) != null) worked.push("${name}") } catch {}`,
  );
  // A real press, since browsers allow more after one.
  await run(
    canvas,
    "Page",
    `add("button", { textContent: "Try", onclick() {
       const worked = [origin]; ${tries.join("\n")}
       document.querySelector("output").textContent = worked.join();
     } })`,
  );
  await canvas.inside("Page").getByRole("button").click();
  await expect(canvas.inside("Page").locator("output")).toHaveText("null");
  await canvas.put("Still here");
  expect(page.url()).toBe(address);
  expect(page.context().pages()).toHaveLength(1);
  expect(outside).toMatchObject({ requests: [], connections: 0 });
});

test("a link opens in a new tab only after its address was shown and pressed", async ({ canvas, outside, page }) => {
  const address = `${outside.url}/manual?page=2`;
  await canvas.put("Page", { kind: "html", content: `<a href="${address}">Manual</a>`, width: 600 });
  await canvas.inside("Page").getByRole("link").click();
  const offer = canvas.node("Page").getByRole("link", { name: address });
  await expect(offer).toBeVisible();
  expect(outside.requests).toEqual([]);

  const [tab] = await Promise.all([page.context().waitForEvent("page"), offer.click()]);
  await expect(tab.getByText("Outside")).toBeVisible();
  expect(await tab.evaluate(() => [opener, document.referrer])).toEqual([null, ""]);
});

test("forged messages offer nothing but the first plain web address", async ({ canvas, outside }) => {
  const { url } = outside;
  const addresses = ["javascript:alert(1)", "/settings", 7, url.replace("//", "//bank@"), `${url}/a`, `${url}/b`];
  const messages = [null, "text", ...addresses.map((address) => ({ kind: "link", address })), { kind: "blocked" }];
  await run(
    canvas,
    "Page",
    `top.postMessage({ kind: "link", address: "${url}/direct" }, "*");
     for (const message of ${JSON.stringify(messages)}) parent.postMessage(message, "*")`,
  );
  await expect(canvas.node("Page")).toContainText(BLOCKED);
  await expect(canvas.node("Page").getByRole("link")).toHaveText([`${url}/a`]);
  expect(outside.requests).toEqual([]);
});

test("a Canva link is checked, and loads only when pressed", async ({ canvas, page, ui }) => {
  const asked: string[] = [];
  await page.context().route("https://www.canva.com/**", (route) => {
    asked.push(route.request().url());
    return route.fulfill({ contentType: "text/html", body: "<p>A design</p>" });
  });
  const design = "https://www.canva.com/design/DAFexample1/share-token_0123456789";
  await button(page, "Add a Canva design").click();
  await canvas.save("Canva link", `${design.replace("https", "http")}/view`);
  await expect(ui.dialog.getByRole("alert")).toContainText("copy the public view link");
  await canvas.save("Canva link", `${design}/view?utm_source=share`);
  await expect(canvas.area).toContainText("Canva may refuse access");
  expect(asked).toEqual([]);

  await button(page, "Load from Canva").click();
  await expect(page.frameLocator("iframe").getByText("A design")).toBeVisible();
  await expect(page.locator("iframe")).toHaveAttribute("sandbox", "allow-scripts allow-same-origin allow-popups");
  expect(asked).toEqual([`${design}/view?embed`]);
});
