import { appendFileSync, existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { AgentStatus } from "../../ui/src/api/types.ts";
import { pack, sha256 } from "./archives.ts";
import type { Client } from "./client.ts";
import type { FileServer } from "./file-server.ts";
import { NpmRegistry } from "./package-registries.ts";
import { requireProgram } from "./programs.ts";
import type { Sandbox } from "./sandbox.ts";
import { waitFor } from "./wait.ts";

/** As the ACP registry names this computer. */
export const PLATFORM = `${process.platform}-${process.arch === "arm64" ? "aarch64" : "x86_64"}`;

/** Points everything that the installer downloads at the test's server. */
export class Mirror {
  readonly npm: NpmRegistry;
  private readonly server: FileServer;

  constructor(sandbox: Sandbox, server: FileServer, node = process.execPath) {
    this.server = server;
    this.npm = new NpmRegistry(server);
    const top = `node-v22.0.0-${process.platform}-${process.arch}`;
    const archive = pack("tar.gz", {
      [`${top}/bin/node`]: { link: node },
      [`${top}/lib/node_modules/npm`]: { link: dirname(dirname(realpathSync(requireProgram("npm")))) },
    });
    const settings = [
      "[downloads]",
      `registry = "${this.list()}"`,
      `node = { url = "${server.serve("/node.tar.gz", archive)}", sha256 = "${sha256(archive)}" }`,
    ];
    appendFileSync(join(sandbox.folder("nudge"), "config.toml"), `${settings.join("\n")}\n`, { mode: 0o600 });
    Object.assign(sandbox.env, { npm_config_registry: this.npm.url, npm_config_update_notifier: "false" });
  }

  /** Sets the entries of the ACP registry, and returns its address. */
  list(...agents: unknown[]): string {
    return this.server.serve("/registry.json", JSON.stringify({ version: "1.0.0", agents }));
  }
}

export async function statusOf(client: Client, agent: string): Promise<AgentStatus | undefined> {
  return (await client.call("get_computer", { check: false })).computer.agents.find(({ id }) => id === agent);
}

/** The agent's status once its install, and the check after it, are over. */
export function installEnded(client: Client, agent: string, milliseconds?: number): Promise<AgentStatus> {
  const ended = (status?: AgentStatus) => !status?.installing && !status?.checking;
  return waitFor(`the install of ${agent}`, () => statusOf(client, agent), ended, milliseconds);
}

export async function install(client: Client, agent: string, milliseconds?: number): Promise<AgentStatus> {
  await client.call("install_agent", { agent });
  return installEnded(client, agent, milliseconds);
}

/** What lies in a folder of Nudge's installs, apart from the Node that they share. */
export function installedFiles({ nudgeHome }: Sandbox, folder = ""): string[] {
  const path = join(nudgeHome, "agents/installed", folder);
  return existsSync(path) ? readdirSync(path).filter((name) => !name.startsWith(".node-")) : [];
}
