import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Client } from "../support/client.ts";
import { expect, test } from "../support/fixtures.ts";
import { bearer } from "../support/http.ts";
import { Child } from "../support/processes.ts";

// It needs Node 22. The stable releases do not know the stateless protocol yet.
const SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12";

// The others need sessions, resources, prompts or the suite's own sample tools.
const SCENARIOS = {
  "2025-11-25": ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"],
  "2026-07-28": ["server-stateless", "tools-list", "caching", "http-header-validation", "dns-rebinding-protection"],
};

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

/** Some checks call prompts, resources or the suite's sample tools, and count their absence as a failure. */
function isFault({ id, status, errorMessage = "" }: Check): boolean {
  const doesNotApply =
    /^sep-2549-(prompts|resources)-/.test(id) ||
    errorMessage.startsWith("Not testable: server does not list the diagnostic tool");
  return status === "FAILURE" && !doesNotApply;
}

/** The suite cannot send a token. This adds it, and passes a foreign Host or Origin on for Nudge to judge. */
async function withToken({ url, token }: Client): Promise<[Server, string]> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, ...bearer(token) };
    for (const name of ["host", "origin"] as const) {
      if (headers[name]) headers[name] = headers[name].replace(address, new URL(url).host);
    }
    const onward = request(`${url}/mcp`, { method: incoming.method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const address = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return [proxy, `http://${address}/mcp`];
}

for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  test(`the official conformance scenarios of ${version} pass`, async ({ nudge, sandbox }) => {
    const [proxy, url] = await withToken(nudge);
    for (const scenario of scenarios) {
      const results = sandbox.folder(scenario);
      const args = ["server", "--url", url, "--scenario", scenario, "--spec-version", version, "-o", results];
      const { stderr } = await new Child("npx", ["--yes", SUITE, ...args], { cwd: sandbox.work }).exited;
      const [run] = readdirSync(results);
      expect(run, stderr).toBeDefined();
      const checks: Check[] = JSON.parse(sandbox.read(join(scenario, run, "checks.json")));
      expect.soft(checks.filter(isFault), scenario).toEqual([]);
      expect
        .soft(
          checks.map(({ status }) => status),
          scenario,
        )
        .toContain("SUCCESS");
    }
    proxy.close().closeAllConnections();
  });
}
