import { defineConfig } from "@playwright/test";
import { BROWSER } from "./support/programs.ts";

const MINUTE = 60_000;
const LAB_TESTS =
  process.env.LAB_SIGNED === "out"
    ? ["signed-out.spec.ts", "install.spec.ts"]
    : ["signed-in.spec.ts", "turns.spec.ts", "review.spec.ts"];

export default defineConfig({
  outputDir: process.env.NUDGE_TEST_OUTPUT ?? "output",
  forbidOnly: Boolean(process.env.CI),
  retries: 0,
  workers: 2,
  reporter: "list",
  timeout: MINUTE,
  expect: { timeout: 15_000 },
  use: { screenshot: "only-on-failure", launchOptions: BROWSER },
  projects: [
    { name: "api", testDir: "api" },
    { name: "page", testDir: "page" },
    { name: "desktop", testDir: "desktop", timeout: 2 * MINUTE, workers: 1 },
    { name: "lab", testDir: "lab", testMatch: LAB_TESTS, timeout: 3 * MINUTE, workers: 1 },
    { name: "slow", testDir: "slow", timeout: 45 * MINUTE, workers: 1 },
  ],
});
