import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { provide, runInJob, test, underEachMechanism } from "../../support/confinement.ts";
import { expect } from "../../support/fixtures.ts";
import { NpmRegistry, serveCrate } from "../../support/package-registries.ts";

const OWN_SERVER = `
const server = require("node:http").createServer((_, response) => response.end("served"));
server.listen(0, "127.0.0.1", async () => {
  console.log(await (await fetch("http://127.0.0.1:" + server.address().port)).text());
  process.exit();
});`;

underEachMechanism(() => {
  test("a job opens a local port and talks to it", async ({ nudge, sandbox }) => {
    sandbox.write("work/server.cjs", OWN_SERVER);
    expect(await runInJob(nudge, ["node server.cjs"])).toMatchObject({ outputs: ["served\n"], notices: [] });
  });

  test("a job installs an npm package and uses it", async ({ nudge, sandbox, server }) => {
    provide(sandbox, "npm");
    const registry = new NpmRegistry(server);
    registry.publish({ name: "greeting", version: "1.0.0" }, { "index.js": 'module.exports = "Hello";' });
    sandbox.write("home/.npmrc", `registry=${registry.url}\naudit=false\nupdate-notifier=false\n`);
    sandbox.write("work/package.json", "{}");
    expect(await runInJob(nudge, ["npm install greeting", `node -p 'require("greeting")'`])).toMatchObject({
      outputs: [expect.stringContaining("added 1 package"), "Hello\n"],
      notices: [],
    });
    expect(readdirSync(sandbox.folder("home/.npm"))).toContain("_cacache");
  });

  test("a job fetches a crate and builds with it", async ({ nudge, sandbox, server }) => {
    // The toolchain's own programs: rustup would look for it in the sandbox's home.
    const toolchain = execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim();
    for (const tool of ["cargo", "rustc"]) symlinkSync(join(toolchain, "bin", tool), join(sandbox.bin, tool));
    provide(sandbox, "cc", "ld");
    const index = serveCrate(server, "greeting", 'pub const TEXT: &str = "Hello";');
    sandbox.write(
      "home/.cargo/config.toml",
      `source.crates-io.replace-with = "local"\nsource.local.registry = "${index}"`,
    );
    sandbox.write("work/Cargo.toml", 'package = { name = "app", edition = "2021" }\ndependencies.greeting = "1"');
    sandbox.write("work/src/main.rs", 'fn main() { println!("{}", greeting::TEXT) }');
    expect(await runInJob(nudge, ["cargo fetch", "cargo run --quiet"])).toMatchObject({
      outputs: [expect.stringContaining("Downloaded greeting"), "Hello\n"],
      notices: [],
    });
    expect(readdirSync(sandbox.folder("home/.cargo/registry"))).toContain("cache");
  });
});
