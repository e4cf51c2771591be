import type { Locator } from "@playwright/test";
import type { Json } from "../support/mock/types.ts";
import { button, configure, expect, openPaired, PHONE, region, Screen, test } from "./screen.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

test.use({ mockAgent: { flags: ["--pictures", "--commands", "review,compact,preview"] } });

function deliver(target: Locator, how: "paste" | "drop", name: string): Promise<void> {
  return target.evaluate(
    (element, { how, name, pixel }) => {
      const data = new DataTransfer();
      data.items.add(
        new File([Uint8Array.from(atob(pixel), (byte) => byte.charCodeAt(0))], name, { type: "image/png" }),
      );
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    { how, name, pixel: PIXEL },
  );
}

test("files are pasted, dropped, picked and removed; too much is refused", async ({ ui, mock, page }) => {
  const field = ui.chat.getByRole("textbox");
  async function pick(name: string, buffer: Buffer): Promise<void> {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(ui.chat, "Attach files").click()]);
    await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  }
  await deliver(field, "paste", "pasted.png");
  await deliver(ui.chat, "drop", "dropped.png");
  await pick("notes.txt", Buffer.from("Milk"));
  await button(ui.chat, "Remove dropped.png").click();
  await field.evaluate((element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(20 << 20)], "film.mov"));
    element.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  });
  await expect(ui.toasts).toContainText("20 MiB");
  await expect(ui.chat.getByRole("list", { name: "Attached files" }).getByRole("listitem")).toHaveText([
    "pasted.png",
    "notes.txt",
  ]);

  await field.press("Enter");
  await expect(ui.chat.getByText(/You: Have a look/)).toContainText(/pasted.png.*notes.txt/);
  await expect(ui.chat).toContainText("Echo:");
  await expect(ui.chat.getByRole("list", { name: "Attached files" })).toBeHidden();
  const blocks: Json[] = mock.journal("session/prompt")[0].params.prompt;
  expect(blocks.slice(-2)).toMatchObject([{ type: "image", data: PIXEL }, { name: "notes.txt" }]);
});

test("a slash offers the agent's commands, and Enter in an input method sends nothing", async ({ ui, page, mock }) => {
  const field = ui.chat.getByRole("textbox");
  const options = ui.chat.getByRole("option");
  await field.pressSequentially("/");
  await expect(options).toHaveCount(3);
  await page.keyboard.type("rev");
  await expect(options).toHaveText([/^\/review/, /^\/preview/]);
  await ui.expectAccessible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(ui.chat).toContainText("Then: what to preview");
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    await field.dispatchEvent("keydown", { key: "Enter", ...composing });
  }
  await page.keyboard.type("it\n");
  await expect(ui.chat).toContainText("Echo: /preview it");
  expect(mock.journal("session/prompt")).toHaveLength(1);

  await page.keyboard.type("/c");
  await expect(options).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(options).toHaveCount(0);
});

test("a reload and a second page show the same reply and queue, and a message can be taken back", async ({
  ui,
  mock,
  nudge,
  page,
  browser,
}) => {
  mock.when("Count", { say: "One, " }, { wait: "joined" }, { say: "two." });
  for (const text of ["Count", "Second thoughts", "And then?"]) await ui.say(text);
  const other = new Screen(await browser.newPage(PHONE));
  await openPaired(other.page, nudge);
  await button(other.page, "Chat").click();
  await button(other.chat, "Count").click();
  await page.reload();
  for (const { chat } of [ui, other]) {
    await expect(region(chat, "Transcript")).toContainText("One,");
    await expect(region(chat, "Queued messages").getByRole("listitem")).toHaveText([/Second thoughts/, /And then/]);
  }

  await button(other.chat, "Take back").first().click();
  await expect(other.chat.getByRole("textbox")).toHaveValue("Second thoughts");
  mock.open("joined");
  for (const { chat } of [ui, other]) {
    await expect(region(chat, "Transcript")).toContainText(/^You: CountOne, two\..*You: And then\?Echo:/s);
    await expect(region(chat, "Transcript")).not.toContainText("Second thoughts");
    await expect(region(chat, "Queued messages")).toBeHidden();
  }
  await other.page.close();
});

test("code can be copied, and a remote image is only a link", async ({ ui, mock, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  mock.when("Show me", { say: "![A chart](https://example.invalid/chart.png)\n\n```sh\nls <here>\n" }, { say: "```" });
  await ui.say("Show me");
  await expect(ui.chat.getByRole("link", { name: "Image: A chart" })).toBeVisible();
  await expect(ui.chat.locator("img")).toHaveCount(0);
  await button(ui.chat, "Copy code").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("ls <here>");
});

test.describe("where agents cannot be confined", () => {
  test.use({ confined: false, mockAgent: { flags: ["--modes", "Ask"] } });

  test("a question is still waiting after a reload", async ({ ui, mock, page, nudge }) => {
    await configure(nudge, 'asking_mode = "ask"');
    mock.when("Look around", { ask: "List the files", kind: "execute", command: "ls" }, { say: "Got $LAST" });
    await ui.say("Look around");
    await nudge.approval();
    await page.reload();
    await button(ui.chat, "Past chats").click();
    await expect(ui.dialog.getByRole("listitem")).toContainText("Needs you");
    await page.keyboard.press("Escape");
    await button(ui.chat, "Allow").click();
    await expect(ui.chat).toContainText("Got allow_once");
  });
});
