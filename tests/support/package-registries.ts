import { createHash } from "node:crypto";
import type { RequestListener } from "node:http";
import { pack, sha256 } from "./archives.ts";
import type { FileServer } from "./file-server.ts";

export interface Manifest {
  name: string;
  version: string;
  [field: string]: unknown;
}

export class NpmRegistry {
  readonly url: string;
  private readonly server: FileServer;
  private readonly versions: Record<string, Record<string, object>> = {};

  constructor(server: FileServer) {
    this.server = server;
    this.url = `${server.url}/npm/`;
  }

  publish(manifest: Manifest, files: Record<string, string>): void {
    const entries = Object.entries({ "package.json": JSON.stringify(manifest), ...files });
    const tarball = pack("tar.gz", Object.fromEntries(entries.map(([name, text]) => [`package/${name}`, text])));
    this.offer(manifest, `sha512-${createHash("sha512").update(tarball).digest("base64")}`, tarball);
  }

  offer(manifest: Manifest, integrity: string, content: Buffer | RequestListener): void {
    const { name, version } = manifest;
    const tarball = this.server.serve(`/npm/${name}/-/${version}.tgz`, content);
    const versions = { ...this.versions[name], [version]: { ...manifest, dist: { tarball, integrity } } };
    this.versions[name] = versions;
    this.server.serve(`/npm/${name}`, JSON.stringify({ name, versions, "dist-tags": { latest: version } }));
  }
}

/** Serves version 1.0.0 of one crate, whose name has four letters or more. Returns the index's address. */
export function serveCrate(server: FileServer, name: string, source: string): string {
  const crate = pack("tar.gz", {
    [`${name}-1.0.0/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`,
    [`${name}-1.0.0/src/lib.rs`]: source,
  });
  server.serve(`/crates/${name}/1.0.0/download`, crate);
  server.serve("/index/config.json", JSON.stringify({ dl: `${server.url}/crates` }));
  const entry = { name, vers: "1.0.0", deps: [], cksum: sha256(crate), features: {} };
  server.serve(`/index/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`, JSON.stringify(entry));
  return `sparse+${server.url}/index/`;
}
