import { createInterface } from "node:readline";
import type { Json } from "../support/mock/types.ts";
import type { Child } from "../support/processes.ts";

/** Bare JSON-RPC over stdio. The SDK's client spends longer checking a reply than Nudge takes to give it. */
export class Rpc {
  private readonly child: Child;
  private receive: (message: Json) => void = () => {};
  private lastId = 0;

  constructor(child: Child) {
    this.child = child;
    createInterface(child.process.stdout).on("line", (line) => this.receive(JSON.parse(line)));
  }

  static async mcp(child: Child): Promise<Rpc> {
    const rpc = new Rpc(child);
    const clientInfo = { name: "bench", version: "1.0.0" };
    await rpc.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    rpc.send({ method: "notifications/initialized" });
    return rpc;
  }

  /** One at a time. */
  request(method: string, params: object = {}): Promise<Json> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.receive = (message) => {
        if (message.id !== id || message.method) return;
        if (message.error || message.result.isError) reject(new Error(`${method}: ${JSON.stringify(message)}`));
        else resolve(message.result);
      };
      this.send({ id, method, params });
    });
  }

  tool(name: string, input: object): Promise<Json> {
    return this.request("tools/call", { name, arguments: input });
  }

  async close(): Promise<void> {
    this.child.process.stdin.end();
    await this.child.exited;
  }

  private send(message: object): void {
    this.child.process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
}
