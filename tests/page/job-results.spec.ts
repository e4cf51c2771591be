import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GitHub, REPOSITORY } from "../support/github.ts";
import { button, expect, PHONE, region, script, test } from "./screen.ts";

const MARKUP = "<script>document.title = 'ran'</script><b>bold</b>";
const TYPES = {
  "page.html": "text/html",
  "drawing.svg": "image/svg+xml",
  "long.txt": "text/plain; charset=utf-8",
  "picture.png": "image/png",
  "broken.png": "image/png",
  "clip.webm": "video/webm",
  "data.bin": "application/x-custom",
};

/** Runs in the browser. */
async function recordClip(): Promise<number[]> {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
  const painting = setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 64, 48), 20);
  const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
  const parts: Blob[] = [];
  recorder.ondataavailable = ({ data }) => parts.push(data) === 3 && recorder.stop();
  recorder.start(50);
  await new Promise((resolve) => recorder.addEventListener("stop", resolve));
  clearInterval(painting);
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}

test.use({ ...PHONE, colorScheme: "dark" });

test("output files are previewed without being run, and downloaded as they are", async ({
  ui,
  nudge,
  sandbox,
  page,
}) => {
  for (const name of Object.keys(TYPES)) sandbox.write(`work/${name}`, MARKUP);
  sandbox.write("work/long.txt", `${"A line of text.\n".repeat(20_000)}The end.`);
  writeFileSync(
    join(sandbox.work, "picture.png"),
    readFileSync(join(import.meta.dirname, "../../ui/public/icon-192.png")),
  );
  writeFileSync(join(sandbox.work, "clip.webm"), Buffer.from(await page.evaluate(recordClip)));
  const manifest = JSON.stringify(Object.entries(TYPES).map(([path, contentType]) => ({ path, contentType })));
  const list = { shell: `printf %s '${manifest}' > "$NUDGE_RUNNER_ARTIFACT_MANIFEST"` };
  await nudge.waitForJob((await nudge.giveCard("Report", script(list, { say: "Done." }))).id, "succeeded");
  const files = region(await ui.open("Report"), "Output files");
  await expect(files.getByRole("listitem")).toHaveCount(7);
  await expect(button(files, "Preview data.bin")).toBeHidden();
  await files.scrollIntoViewIfNeeded();
  await ui.expectAccessible();

  async function preview(name: string) {
    await button(files, `Preview ${name}`).click();
    return page.getByRole("dialog", { name });
  }
  for (const name of ["page.html", "drawing.svg"]) {
    await expect(await preview(name)).toContainText(MARKUP);
    await page.keyboard.press("Escape");
  }
  const long = await preview("long.txt");
  await expect(long.getByText("Only the first 256 KiB")).toBeVisible();
  expect(await long.locator("pre").textContent()).toHaveLength(256 * 1024);
  await page.keyboard.press("Escape");
  await expect(await preview("broken.png")).toContainText("cannot be shown here");
  await page.keyboard.press("Escape");
  await expect((await preview("clip.webm")).locator("video")).toHaveJSProperty("videoWidth", 64);
  await page.keyboard.press("Escape");
  await expect((await preview("picture.png")).getByRole("img")).toHaveJSProperty("naturalWidth", 192);
  await ui.expectAccessible();
  await page.keyboard.press("Escape");

  const [download] = await Promise.all([page.waitForEvent("download"), button(files, "Download page.html").click()]);
  expect(download.suggestedFilename()).toBe("page.html");
  expect(readFileSync(await download.path(), "utf8")).toBe(MARKUP);
  await ui.close();
  await expect(button(page, "Needs you: 1")).toBeVisible();
  await page.setViewportSize({ width: 320, height: 640 });
  await ui.expectAccessible();
  expect(await page.getByRole("banner").evaluate((header) => header.scrollWidth)).toBe(320);
  await ui.link("Machines").click();
  await expect(page.getByRole("article")).toContainText("Online");
  await ui.expectAccessible();
});

test("a workflow's run is followed on the card, with its link", async ({ ui, nudge, sandbox }) => {
  const github = await new GitHub().start(sandbox);
  try {
    const defaults = { agent: null, model: null, instructions: "", repository: REPOSITORY };
    await nudge.call("set_board_defaults", { boardId: (await nudge.board()).id, defaults });
    const deploy = { mcp: "run_ci_workflow", args: { workflow: "Deploy", inputs: { target: "staging" } } };
    await nudge.giveCard("Ship it", script(deploy, { say: "It failed." }));
    const runs = region(await ui.open("Ship it"), "Runs on GitHub");
    const step = runs.locator("[aria-current]");
    await expect(step).toHaveText("Queued");
    await expect(runs).toContainText("Deploy on trunk · with target");
    await expect(runs.getByRole("link", { name: "Open run" })).toHaveAttribute("href", github.runs[0].html_url);
    await ui.expectAccessible();

    Object.assign(github.runs[0], { status: "completed", conclusion: "failure", html_url: "javascript:void 0" });
    await expect(step).toHaveText("Failed");
    await expect(runs.locator("a:not([href^='https://'])")).toHaveCount(0);
  } finally {
    github.stop();
  }
});
