// The floor for any MCP server on Node: the official SDK with 22 tools that do nothing.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "stub", version: "1.0.0" });
for (let number = 1; number <= 22; number++) {
  server.registerTool(`tool_${number}`, { description: "Does nothing." }, () => ({ content: [] }));
}
await server.connect(new StdioServerTransport());
