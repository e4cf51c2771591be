import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Input, Operation, Output } from "./client.ts";
import { bearer } from "./http.ts";
import type { Sandbox } from "./sandbox.ts";

/** One connection of the official MCP client. */
export class McpClient {
  readonly sdk = new Client({ name: "Test client", version: "1.0.0" });
  /** The server's process, over stdio. */
  pid = 0;

  async tools(): Promise<Tool[]> {
    return (await this.sdk.listTools()).tools;
  }

  async toolNames(): Promise<string[]> {
    return (await this.tools()).map(({ name }) => name).sort();
  }

  /** Rejects with the server's words, whether it refused by a tool error or a protocol error. */
  async call<Name extends Operation>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const result = await this.sdk.callTool({ name, arguments: { ...input } });
    if (result.isError) throw new Error(JSON.stringify(result.content));
    return result.structuredContent as Output<Name>;
  }
}

/** Opens MCP connections and closes them all at the end. */
export class McpClients {
  private readonly sandbox: Sandbox;
  private readonly clients: McpClient[] = [];

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  async stdio(command = this.sandbox.nudgeMcp, args: string[] = [], cwd = this.sandbox.home): Promise<McpClient> {
    const transport = new StdioClientTransport({ command, args, cwd, env: this.sandbox.env });
    return Object.assign(await this.connect(transport), { pid: transport.pid });
  }

  http({ url, token }: { url: string; token: string }): Promise<McpClient> {
    const requestInit = { headers: bearer(token) };
    return this.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  }

  async close(): Promise<void> {
    await Promise.all(this.clients.splice(0).map(({ sdk }) => sdk.close()));
  }

  private async connect(transport: Transport): Promise<McpClient> {
    const client = new McpClient();
    this.clients.push(client);
    await client.sdk.connect(transport);
    return client;
  }
}
