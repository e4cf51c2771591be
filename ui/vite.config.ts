import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server sends these copies as they are, so it never compresses anything itself. */
const gzipCopies: Plugin = {
  name: "gzip-copies",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((name) => /\.(html|js|css|svg)$/.test(name))) {
      const path = join(dir, name);
      writeFileSync(`${path}.gz`, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

export default defineConfig({
  plugins: [gzipCopies],
  build: { target: ["chrome114", "safari17", "firefox125"], assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
