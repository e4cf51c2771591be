import { Client as StatelessClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { bearer } from "../../support/http.ts";
import { expect, script, test } from "../board-fixtures.ts";

const names = (text: string) => text.split(/\s+/).sort();

const JOB_TOOLS = names("add_comment ask_human get_card list_comments set_card_completed update_card");
const READING = names(`whoami list_members find_user_by_email my_notifications list_boards get_board list_lists
  list_cards my_cards search_cards get_card list_trash list_comments list_activity
  list_canvases get_canvas get_canvas_node get_job list_jobs`);
const ADDING = names("create_board create_list create_label create_card add_comment create_canvas create_html_node");
const CHANGING = names(
  "update_card move_card set_card_completed delete_card restore_card update_html_node propose_job",
);
const ASSISTANT_TOOLS = [...READING, ...ADDING, ...CHANGING].sort();

test("/mcp serves the board, and a tool's result is the operation's", async ({ nudge, mcp }) => {
  const client = await mcp.http(nudge);
  const { card } = await client.call("create_card", { title: "Over HTTP" });
  const input = { cardId: card.id };
  expect(await client.call("get_card", input)).toEqual(await nudge.call("get_card", input));
  await expect(client.call("get_card", { cardId: "none" })).rejects.toThrow(/card/);
  await expect(client.call("create_card", { title: "" })).rejects.toThrow(/empty/);
});

test("each caller is shown only the tools it may use", async ({ nudge, mock, mcp, tools }) => {
  await nudge.giveCard("Job", script({ wait: "job" }));
  await nudge.call("send_message", { chatId: await nudge.openChat(), text: script({ wait: "chat" }) });
  const toolsAt = async (gate: string) => {
    const { token = "" } = await mock.reached(gate);
    return (await mcp.http({ url: nudge.url, token })).toolNames();
  };
  expect(await toolsAt("job")).toEqual(JOB_TOOLS);
  expect(await toolsAt("chat")).toEqual(ASSISTANT_TOOLS);
  expect(await tools.toolNames()).toEqual(ASSISTANT_TOOLS);
});

test("2025 and stateless 2026 clients get one short list, on stdio and /mcp", async ({
  nudge,
  mcp,
  tools,
  sandbox,
}) => {
  const list = await tools.tools();
  expect(list.length).toBeLessThan(40);
  expect(await (await mcp.http(nudge)).tools()).toEqual(list);

  const transports = [
    new StdioClientTransport({ command: sandbox.nudgeMcp, env: sandbox.env }),
    new StreamableHTTPClientTransport(new URL("/mcp", nudge.url), { requestInit: { headers: bearer(nudge.token) } }),
  ];
  for (const transport of transports) {
    const versionNegotiation = { mode: { pin: "2026-07-28" } };
    const client = new StatelessClient({ name: "Stateless", version: "1.0.0" }, { versionNegotiation });
    try {
      await client.connect(transport);
      expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
      expect((await client.listTools()).tools).toEqual(list);
      const { id: cardId } = await nudge.addCard("Plan");
      const result = await client.callTool({ name: "add_comment", arguments: { cardId, body: "Hello" } });
      expect(result.structuredContent).toMatchObject({ comment: { body: "Hello", author: { agent: "Stateless" } } });
    } finally {
      await client.close();
    }
  }
});

test("an MCP client cannot start a job or touch files, even with the owner's token", async ({ nudge, mcp, tools }) => {
  const { id: cardId } = await nudge.addCard("Only a person starts this");
  for (const client of [await mcp.http(nudge), tools]) {
    await expect(client.call("start_job", { cardId })).rejects.toThrow(/start_job/);
    await expect(client.call("create_backup", {})).rejects.toThrow(/create_backup/);
    await expect(client.call("connect_app", { app: "cursor" })).rejects.toThrow(/connect_app/);
  }
  expect((await nudge.call("list_jobs", { cardId })).jobs).toEqual([]);
});

interface Schema {
  type?: unknown;
  enum?: unknown[];
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
}

const KEYWORDS = ["type", "properties", "required", "items", "enum", "description", "minimum", "maximum"];

/** What some MCP clients cannot read. */
function faults(schema: Schema, path: string): string[] {
  const { type, items = {}, required = [], properties = {} } = schema;
  return [
    ...Object.keys(schema).flatMap((key) => (KEYWORDS.includes(key) ? [] : `${path} has ${key}`)),
    ...(typeof type === "string" ? [] : [`${path} has no single type`]),
    ...(schema.enum ?? []).flatMap((value) => (typeof value === "string" ? [] : `${path} allows ${value}`)),
    ...required.flatMap((name) => (name in properties ? [] : `${path} requires the unknown ${name}`)),
    ...(type === "array" ? faults(items, `${path}[]`) : []),
    ...Object.entries(properties).flatMap(([name, field]) => faults(field, `${path}.${name}`)),
  ];
}

test("every tool has a short description, plain schemas and honest annotations", async ({ tools }) => {
  const list = await tools.tools();
  expect(list).toHaveLength(ASSISTANT_TOOLS.length);
  for (const { name, description, inputSchema, outputSchema, annotations } of list) {
    expect(name).toMatch(/^[a-z_]{1,40}$/);
    expect(description, name).toMatch(/^\w.{10,250}\.$/s);
    expect([inputSchema, outputSchema].flatMap((schema) => (schema ? faults(schema, name) : []))).toEqual([]);
    expect(annotations, name).toEqual({
      readOnlyHint: READING.includes(name),
      destructiveHint: CHANGING.includes(name),
      idempotentHint: !ADDING.includes(name),
      openWorldHint: false,
    });
  }
});

test("a mistake comes back as a result that the model can read and correct", async ({ tools, board }) => {
  const mistakes: [tool: string, input: Record<string, unknown>, words: RegExp][] = [
    ["create_card", { name: "A" }, /name.*title/],
    ["create_card", { title: "A", assigneeIds: "me" }, /assigneeIds/],
    ["get_card", {}, /cardId.*list_cards/],
    ["get_board", { boardId: "Roadmap" }, /Roadmap.*List/],
    ["list_cards", { boardId: board.id, cursor: "page 2" }, /cursor/i],
  ];
  for (const [name, input, words] of mistakes) {
    const result = await tools.sdk.callTool({ name, arguments: input });
    expect.soft(result).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(words) }] });
  }
  await expect(tools.sdk.callTool({ name: "add_card" })).rejects.toThrow(/add_card.*create_card/);
});

test("every create tool returns nudge.tool-result/v1, with a link, as data and as text", async ({ tools }) => {
  const create = async (name: string, input: Record<string, unknown>) => {
    const { content, structuredContent } = await tools.sdk.callTool({ name, arguments: input });
    const result = JSON.parse((content as { text: string }[])[0].text);
    expect(structuredContent).toEqual(result);
    expect(result.schema).toBe("nudge.tool-result/v1");
    return result;
  };
  const { board, entities } = await create("create_board", { title: "Garden" });
  const [boardId, url] = [board.id, `/boards/${board.id}`];
  expect(entities).toEqual([{ kind: "board", id: boardId, title: "Garden", boardId, url }]);

  const links = { list: "", label: "", card: "/cards/ID", canvas: "/canvases/ID" };
  for (const [kind, link] of Object.entries(links)) {
    const result = await create(`create_${kind}`, { boardId, title: "New" });
    const { id } = result[kind];
    expect(result.entities).toEqual([{ kind, id, title: "New", boardId, url: url + link.replace("ID", id) }]);
  }
  const { canvas, entities: canvasEntities } = await create("create_canvas", { boardId, title: "Second" });
  expect((await create("create_html_node", { canvasId: canvas.id, html: "<p>Hi" })).entities).toEqual(canvasEntities);
});
