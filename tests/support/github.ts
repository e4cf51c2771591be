import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { provide } from "./confinement.ts";
import { test as base } from "./fixtures.ts";
import type { Sandbox } from "./sandbox.ts";

export const REPOSITORY = "example/site";
const TOKEN = "stand-in-sign-in";
const WORKFLOW = { id: 7, name: "Deploy", path: ".github/workflows/deploy.yml", state: "active" };

interface Run {
  id: number;
  status: "queued" | "in_progress" | "completed";
  conclusion: string | null;
  html_url: string;
  head_branch: string;
  event: "workflow_dispatch";
  created_at: string;
}

type Answer = [status: number, body?: object];

/** GitHub's API for one repository with one workflow. The real `gh` reaches it through a socket in the sandbox. */
export class GitHub {
  readonly dispatches: { ref: string; inputs?: Record<string, string> }[] = [];
  readonly pullRequests: { title: string; headRefName: string; baseRefName: string }[] = [];
  /** Oldest first. */
  readonly runs: Run[] = [];
  /** How a dispatch is answered. Older servers give no details; a failing gateway may have started the run. */
  answer: "details" | "nothing" | "refusal" | "gatewayError" = "details";
  /** What new runs are like. */
  newRuns: Partial<Run> = {};
  private readonly server = createServer(async (request, response) => {
    const [status, body] = await this.route(request);
    response.writeHead(status, { "content-type": "application/json" }).end(body && JSON.stringify(body));
  });

  async start(sandbox: Sandbox): Promise<this> {
    const socket = join(sandbox.root, "github.sock");
    await once(this.server.listen(socket), "listening");
    sandbox.write("home/.config/gh/config.yml", `version: "1"\nhttp_unix_socket: ${socket}\n`);
    sandbox.write("home/.config/gh/hosts.yml", `github.com:\n  user: tester\n  oauth_token: ${TOKEN}\n`);
    provide(sandbox, "gh");
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async route(request: IncomingMessage): Promise<Answer> {
    if (!request.headers.authorization?.endsWith(TOKEN)) return [401, { message: "Bad credentials" }];
    const path = request.url?.split("?")[0].replace(`/repos/${REPOSITORY}`, "");
    const workflow = `/actions/workflows/${WORKFLOW.id}`;
    if (path === "/graphql") return [200, { data: this.query(await text(request)) }];
    if (path === "") return [200, { default_branch: "trunk" }];
    if (path === "/actions/workflows") return [200, { total_count: 1, workflows: [WORKFLOW] }];
    if (path === `${workflow}/runs`) return [200, { workflow_runs: this.runs.toReversed() }];
    if (path === `${workflow}/dispatches` && request.method === "POST") return this.dispatch(await text(request));
    const run = this.runs.find(({ id }) => path === `/actions/runs/${id}`);
    return run ? [200, run] : [404, { message: "Not Found" }];
  }

  /** What `gh pr create` asks. */
  private query(body: string): object {
    const { query, variables } = JSON.parse(body);
    if (query.includes("createPullRequest")) {
      const url = `https://github.com/${REPOSITORY}/pull/${this.pullRequests.push(variables.input)}`;
      return { createPullRequest: { pullRequest: { id: "pull", url } } };
    }
    if (query.includes("pullRequests(")) return { repository: { pullRequests: { nodes: [] } } };
    const [login, name] = REPOSITORY.split("/");
    return { repository: { id: "repository", name, owner: { login }, defaultBranchRef: { name: "trunk" } } };
  }

  private dispatch(body: string): Answer {
    const { ref, inputs, return_run_details } = JSON.parse(body);
    this.dispatches.push({ ref, inputs });
    // GitHub repeats the value that it objects to.
    const message = `Provided value '${Object.values(inputs ?? {})}' for input 'target' not in the list of allowed values`;
    if (this.answer === "refusal") return [422, { message }];
    const id = 100 + this.runs.length;
    const html_url = `https://github.com/${REPOSITORY}/actions/runs/${id}`;
    const start = { head_branch: ref, event: "workflow_dispatch", created_at: new Date().toISOString() } as const;
    this.runs.push({ id, html_url, status: "queued", conclusion: null, ...start, ...this.newRuns });
    if (this.answer === "gatewayError") return [502, { message: "Bad Gateway" }];
    return this.answer === "details" && return_run_details ? [200, { workflow_run_id: id, html_url }] : [204];
  }
}

export const test = base.extend<{ github: GitHub }>({
  github: async ({ sandbox, nudge }, use) => {
    const github = await new GitHub().start(sandbox);
    const defaults = { agent: null, model: null, instructions: "", repository: `https://github.com/${REPOSITORY}` };
    await nudge.call("set_board_defaults", { boardId: (await nudge.board()).id, defaults });
    await use(github);
    await nudge.stop();
    github.stop();
  },
});
