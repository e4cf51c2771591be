import { expect, test, verdict } from "../board-fixtures.ts";

// These addresses are only text to check: nothing here loads them.
const UNSUPPORTED = [
  "https://www.canva.com/design/ID/TOKEN/view",
  "https://www.canva.com/design/ID/view",
  "  https://www.canva.com/design/ID/bad%token/view\n",
  "www.example.com/editor",
  '<iframe src="https://www.canva.com/design/ID/TOKEN/view?embed"></iframe>',
  '<IFRAME srcdoc="<p>Hi"></IFRAME>',
  '<object data="editor.swf"></object>',
  '<embed src="https://example.com/a.pdf">',
  '<script src="https://cdn.example.com/library.js"></script>',
  "<script src=//cdn.example.com/library.js></script>",
  '<script src="app.js"></script>',
  '<link rel="stylesheet" href="https://example.com/a.css">',
  '<img src="https://example.com/a.png">',
  '<img srcset="https://example.com/a.png 2x">',
  '<video poster="https://example.com/a.png"></video>',
  '<svg><image href="https://example.com/a.png"/></svg>',
  '<style>@import "https://example.com/a.css";</style>',
  "<style>body { background: URL( 'https://example.com/a.png' ) }</style>",
  '<p style="background: url(https://example.com/a.png)">Hi</p>',
  '<script>fetch("http://localhost:3000/levels")</script>',
  '<script>window.fetch ("/levels")</script>',
  `<button onclick="fetch('/save')">Save</button>`,
  "<script>new XMLHttpRequest()</script>",
  '<script>new WebSocket("wss://example.com")</script>',
  '<script>new EventSource("/events")</script>',
  '<script>navigator.sendBeacon("/log")</script>',
  '<script type="module">import a from "https://cdn.example.com/a.js"</script>',
];

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACw=";
const SUPPORTED = [
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Count</title><style>b { color: red }</style>
   <button onclick="count()">0</button><script>let n = 0; function count() { event.target.innerText = ++n }</script>`,
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"><linearGradient id="g"/>
   <rect id="r" fill="url(#g)" style="stroke: url('#g')"/><use href="#r"/><use xlink:href="#r"/></svg>`,
  '<script>document.createElementNS("http://www.w3.org/2000/svg", "rect")</script>',
  '<a href="https://example.com/help" target="_blank">Help</a> <a href="mailto:help@example.com">Mail</a>',
  "<p>Dogs fetch (and return) sticks. Call <code>fetch(url)</code>, or use a WebSocket or @import url(a.css).</p>",
  "<pre>&lt;iframe src=&quot;https://example.com&quot;&gt;</pre><!-- <script src='old.js'></script> -->",
  '<script>// No fetch() here.\nconst hint = "Play fetch (with the dog)"; function prefetch() {} prefetch()</script>',
  `<link rel="icon" href="${PIXEL}"><img src="${PIXEL}"><style>p { background: url("${PIXEL}") }</style>`,
  `<style>p { background: url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E") }</style>`,
  "<script>image.src = URL.createObjectURL(new Blob([]))</script>",
  "<p>Read more at https://example.com/guide</p>",
];

test("an HTML node is saved, read and replaced, on a canvas made if need be", async ({ tools, board }) => {
  const place = { title: "Counter", x: 10, y: -20, width: 300, height: 200 };
  const { node } = await tools.call("create_html_node", { boardId: board.id, html: "<p>One", ...place });
  const { canvases } = await tools.call("list_canvases", { boardId: board.id });
  expect(canvases).toMatchObject([{ id: node.canvasId }]);
  await tools.call("update_html_node", { nodeId: node.id, html: "<p>Two" });
  const { nodes } = await tools.call("get_canvas", { canvasId: node.canvasId });
  expect(nodes).toMatchObject([{ id: node.id, kind: "html", content: null, ...place }]);
  expect((await tools.call("get_canvas_node", { nodeId: node.id })).node.content).toBe("<p>Two");
});

test("HTML that needs the network is refused, and nothing changes", async ({ tools, board }) => {
  const boardId = board.id;
  await expect(tools.call("create_html_node", { boardId, html: UNSUPPORTED[0] })).rejects.toThrow();
  expect((await tools.call("list_canvases", { boardId })).canvases).toEqual([]);

  const { id: nodeId, canvasId } = (await tools.call("create_html_node", { boardId, html: "<p>Kept" })).node;
  const state = () => Promise.all([tools.call("get_canvas", { canvasId }), tools.call("get_canvas_node", { nodeId })]);
  const before = await state();
  for (const html of UNSUPPORTED) {
    const refusal = /unsupported.*inline/is;
    expect.soft(await verdict(tools.call("create_html_node", { canvasId, html })), html).toMatch(refusal);
    expect.soft(await verdict(tools.call("update_html_node", { nodeId, html, title: "New" })), html).toMatch(refusal);
  }
  expect(await state()).toEqual(before);
});

test("self-contained pages, inline SVG, outbound links and mere mentions pass", async ({ tools, board }) => {
  for (const html of SUPPORTED) {
    expect.soft(await verdict(tools.call("create_html_node", { boardId: board.id, html })), html).toBe("accepted");
  }
});

test("an HTML node holds 900 KB", async ({ tools, board }) => {
  const html = "<p>".padEnd(900_000, "a");
  const { id: nodeId } = (await tools.call("create_html_node", { boardId: board.id, html })).node;
  const oneByteMore = html.replace("a", "é");
  await expect(tools.call("create_html_node", { boardId: board.id, html: oneByteMore })).rejects.toThrow(/900 KB/);
  await expect(tools.call("update_html_node", { nodeId, html: oneByteMore })).rejects.toThrow(/900 KB/);
  expect((await tools.call("get_canvas_node", { nodeId })).node.content === html).toBe(true);
});

const DESIGN = "https://www.canva.com/design/DAF1a2B3c4D";
const CANVA_LINKS = {
  [`${DESIGN}/aB_c-123/view`]: `${DESIGN}/aB_c-123/view?embed`,
  [`${DESIGN}/aB_c-123/edit?utm_source=share#2`]: `${DESIGN}/aB_c-123/view?embed`,
  [`${DESIGN}/view?embed`]: `${DESIGN}/view?embed`,
  [`${DESIGN.replace("www.", "")}/view`]: `${DESIGN}/view?embed`,
};
const NOT_CANVA_LINKS = [
  ...["http://www.canva.com", "https://www.canva.com:8443", "https://user:word@www.canva.com"],
  ...["https://www.canva.com.example.com", "https://example.com"],
]
  .map((origin) => `${origin}/design/DAF1a2B3c4D/view`)
  .concat("https://www.canva.com/templates", `${DESIGN}/bad%20token/view`, `${DESIGN}/a/b/view`);

test("a Canva link becomes its embed address, and any other link is refused", async ({ nudge, tools, board }) => {
  const canvasId = (await tools.call("create_canvas", { boardId: board.id, title: "Designs" })).canvas.id;
  const embed = (content: string) => nudge.call("create_canvas_node", { canvasId, kind: "canva", content });
  for (const [link, address] of Object.entries(CANVA_LINKS)) expect((await embed(link)).node.content).toBe(address);
  const { nodes } = await tools.call("get_canvas", { canvasId });
  const nodeId = nodes[0].id;
  for (const content of NOT_CANVA_LINKS) {
    expect.soft(await verdict(embed(content)), content).toMatch(/400.*Canva/);
    expect.soft(await verdict(nudge.call("update_canvas_node", { nodeId, content })), content).toMatch(/400.*Canva/);
  }
  await expect(tools.call("update_html_node", { nodeId, html: "<p>Hi" })).rejects.toThrow(/HTML/);
  expect((await tools.call("get_canvas", { canvasId })).nodes).toEqual(nodes);
});
