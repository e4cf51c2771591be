import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "./fixtures.ts";

/** A web server on loopback that stands in for registries and download sites. */
export class FileServer {
  /** The paths that were asked for, oldest first. */
  readonly requests: string[] = [];
  private readonly routes = new Map<string, RequestListener>();
  private readonly server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", this.url).pathname);
    this.requests.push(path);
    const route = this.routes.get(path);
    if (route) route(request, response);
    else response.writeHead(404).end("{}");
  });

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Returns the address. A later call for the same path replaces the earlier one. */
  serve(path: string, content: Buffer | string | RequestListener): string {
    this.routes.set(path, typeof content === "function" ? content : (_, response) => response.end(content));
    return this.url + path;
  }

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

export const test = base.extend<{ server: FileServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new FileServer().start();
    await use(server);
    server.stop();
  },
});
