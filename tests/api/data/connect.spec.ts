import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../board-fixtures.ts";
import { fails, succeeds } from "./files.ts";

const SETTINGS = process.platform === "darwin" ? "home/Library/Application Support" : "home/.config";
const APPS = [
  { app: "claude-desktop", file: `${SETTINGS}/Claude/claude_desktop_config.json`, key: "mcpServers" },
  { app: "claude-code", file: "home/.claude.json", key: "mcpServers" },
  { app: "cursor", file: "home/.cursor/mcp.json", key: "mcpServers" },
  { app: "codex", file: "home/.codex/config.toml", key: "mcp_servers" },
  { app: "vscode", file: `${SETTINGS}/Code/User/mcp.json`, key: "servers" },
  { app: "gemini", file: "home/.gemini/settings.json", key: "mcpServers" },
];

const json = (key: string) => `{
    // My own note
    "zebra": 1.50,
    "${key}": {
        "other": { "command": "other-server", "args": ["--é"] } /* keep */
    },
    "apple": 12345678901234567890
}
`;
const TOML = `# My own note
model   = 'mine' # keep

[mcp_servers.other]
command = "other-server"

[apple]
zebra = 1.50
`;

/** Whether `after` is `before` with text put in and none taken out, changed or moved. */
function onlyAdds(before: string, after: string): boolean {
  let position = 0;
  return before.split(/(?<=\}) |\n/).every((piece) => {
    position = after.indexOf(piece, position);
    return position >= 0;
  });
}

for (const { app, file, key } of APPS) {
  const toml = file.endsWith(".toml");

  test(`connect ${app} makes its settings, with a command that works and no secret`, async ({ sandbox, mcp }) => {
    expect(await succeeds(sandbox, "connect", app)).toMatch(/restart/i);
    const text = sandbox.read(file);
    const entry = toml
      ? { command: text.match(/^\[mcp_servers\.nudge\]\ncommand = "(.*)"$/m)?.[1] }
      : JSON.parse(text)[key].nudge;
    expect(entry).toMatchObject({ command: expect.stringMatching(/^\//), ...(app === "vscode" && { type: "stdio" }) });
    expect(text.replaceAll(entry.command, "")).not.toMatch(/token|bearer|[\w-]{20}/i);
    expect(await (await mcp.stdio(entry.command, entry.args)).toolNames()).toContain("create_card");
  });

  test(`connect ${app} keeps the rest of the file, and leaves a broken one alone`, async ({ sandbox }) => {
    const before = toml ? TOML : json(key);
    const path = sandbox.write(file, before);
    await succeeds(sandbox, "connect", app);
    const after = sandbox.read(file);
    expect(after).toContain("nudge-mcp");
    expect(onlyAdds(before, after), after).toBe(true);
    await succeeds(sandbox, "connect", app);
    expect(sandbox.read(file)).toBe(after);

    const broken = before.replace('"other-server"', '"other-server');
    sandbox.write(file, broken);
    expect(await fails(sandbox, "connect", app)).toContain(path);
    expect(sandbox.read(file)).toBe(broken);
  });
}

test("connecting mends an old entry, and keeps a linked file's link and permissions", async ({ sandbox }) => {
  const target = sandbox.write("home/dotfiles/mcp.json", '{"mcpServers":{"nudge":{"command":"npx","args":["old"]}}}');
  chmodSync(target, 0o640);
  const link = join(sandbox.folder("home/.cursor"), "mcp.json");
  symlinkSync(target, link);
  await succeeds(sandbox, "connect", "cursor");
  expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o640]);
  const { command, args = [] } = JSON.parse(sandbox.read("home/dotfiles/mcp.json")).mcpServers.nudge;
  expect([command, args]).toEqual([expect.stringMatching(/^\/.*nudge-mcp$/), []]);
});

test("CODEX_HOME moves Codex's settings, and an unknown app gets the choices", async ({ sandbox }) => {
  sandbox.env.CODEX_HOME = sandbox.folder("elsewhere");
  await succeeds(sandbox, "connect", "codex");
  expect(sandbox.read("elsewhere/config.toml")).toContain("[mcp_servers.nudge]");
  expect(await fails(sandbox, "connect", "notepad")).toMatch(/notepad.*claude-desktop/s);
});

test("the page can list the apps and connect one", async ({ nudge, sandbox }) => {
  const file = sandbox.write("home/.cursor/mcp.json", "{}");
  const { apps } = await nudge.call("list_apps", {});
  expect(apps.map(({ id }) => id).sort()).toEqual(APPS.map(({ app }) => app).sort());
  expect(apps.filter(({ found }) => found)).toMatchObject([{ id: "cursor", connected: false, file }]);
  const after = await nudge.call("connect_app", { app: "cursor" });
  expect(after.apps.filter(({ connected }) => connected)).toMatchObject([{ id: "cursor" }]);
  expect(sandbox.read("home/.cursor/mcp.json")).not.toContain(nudge.token);
});
