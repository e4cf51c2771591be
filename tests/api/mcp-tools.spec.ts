import { expect, script, test } from "../support/fixtures.ts";

const JOB_TOOLS = ["add_comment", "get_card", "list_comments", "update_card"];
const ASSISTANT_TOOLS = [
  ...JOB_TOOLS,
  ...[
    "create_board",
    "create_card",
    "get_board",
    "get_job",
    "list_boards",
    "list_cards",
    "list_jobs",
    "move_card",
    "whoami",
  ],
].sort();

test("/mcp serves the board, and a tool's result is the operation's", async ({ nudge, mcp }) => {
  const client = await mcp.http(nudge);
  const { card } = await client.call("create_card", { title: "Over HTTP" });
  const input = { cardId: card.id };
  expect(await client.call("get_card", input)).toEqual(await nudge.call("get_card", input));
  await expect(client.call("get_card", { cardId: "none" })).rejects.toThrow(/card/);
  await expect(client.call("create_card", { title: "" })).rejects.toThrow(/empty/);
});

test("each caller is shown only the tools it may use", async ({ nudge, mock, mcp }) => {
  await nudge.giveCard("Job", script({ wait: "job" }));
  await nudge.call("send_message", { chatId: await nudge.openChat(), text: script({ wait: "chat" }) });
  const toolsAt = async (gate: string) => {
    const { token = "" } = await mock.reached(gate);
    return (await mcp.http({ url: nudge.url, token })).toolNames();
  };
  expect(await toolsAt("job")).toEqual(JOB_TOOLS);
  expect(await toolsAt("chat")).toEqual(ASSISTANT_TOOLS);
  expect(await (await mcp.http(nudge)).toolNames()).toEqual(ASSISTANT_TOOLS);
  expect(await (await mcp.stdio()).toolNames()).toEqual(ASSISTANT_TOOLS);
});

test("an MCP client cannot start a job, even with the owner's token", async ({ nudge, mcp }) => {
  const { id: cardId } = await nudge.addCard("Only a person starts this");
  for (const client of [await mcp.http(nudge), await mcp.stdio()]) {
    await expect(client.call("start_job", { cardId })).rejects.toThrow(/start_job/);
  }
  expect((await nudge.call("list_jobs", { cardId })).jobs).toEqual([]);
});

interface Schema {
  type?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
}

/** What some MCP clients cannot read. */
function faults(schema: Schema, path: string): string[] {
  return [
    ...["$ref", "$defs", "anyOf", "oneOf", "allOf"].filter((key) => key in schema).map((key) => `${path} has ${key}`),
    ...(typeof schema.type === "string" ? [] : [`${path} has no single type`]),
    ...(schema.type === "array" ? faults(schema.items ?? {}, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => faults(field, `${path}.${name}`)),
  ];
}

test("every tool has a description and plain schemas", async ({ mcp }) => {
  const tools = await (await mcp.stdio()).tools();
  expect(tools).toHaveLength(ASSISTANT_TOOLS.length);
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    expect(description, name).toMatch(/\w.*\.$/s);
    expect(annotations?.readOnlyHint === true, name).toBe(/^(get_|list_|whoami)/.test(name));
    expect([inputSchema, outputSchema].flatMap((schema) => (schema ? faults(schema, name) : []))).toEqual([]);
  }
});
