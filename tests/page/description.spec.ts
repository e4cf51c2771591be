import type { Locator } from "@playwright/test";
import type { Client } from "../support/client.ts";
import { button, expect, PHONE, region, type Screen, test } from "./screen.ts";

const savedText = (client: Client, cardId: string) =>
  expect.poll(async () => (await client.call("get_card", { cardId })).card.description);

/** Makes a card and opens its description for editing, with the caret at the end. */
async function edit(ui: Screen, client: Client, text = ""): Promise<{ cardId: string; field: Locator }> {
  const { id } = await client.addCard("Notes", text);
  await button(await ui.open("Notes"), text ? "Edit" : "Add details").click();
  const field = ui.dialog.getByRole("textbox", { name: "Description" });
  await expect(field).toBeFocused();
  return { cardId: id, field };
}

test("typed Markdown signs format the text, which is saved as Markdown", async ({ ui, nudge, page }) => {
  const { cardId, field } = await edit(ui, nudge);
  await page.keyboard.type("## Plan\n**Bold** *thin* `a*b` [site](https://example.com) 2*3 https://example.com/~a_\n");
  await page.keyboard.type("- one\ntwo\n\n1. first\n\n> said\n\n```let a;\n\n[] open\n[x] done\n");
  await expect(field.getByRole("heading")).toHaveText("Plan");
  await expect(field.getByRole("checkbox", { name: "done" })).toBeChecked();
  await page.keyboard.press("ControlOrMeta+Enter");
  await savedText(nudge, cardId).toBe(
    [
      "## Plan",
      "**Bold** *thin* `a*b` [site](https://example.com) 2\\*3 https://example.com/~a_",
      "- one\n- two",
      "1. first",
      "> said",
      "```\nlet a;\n```",
      "- [ ] open\n- [x] done",
    ].join("\n\n"),
  );
  await expect(button(ui.dialog, "Edit")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the toolbar formats without taking the focus", async ({ ui, nudge, page }) => {
    const { cardId, field } = await edit(ui, nudge);
    const tool = (name: string) => button(ui.dialog.getByRole("toolbar"), name);
    await tool("Checklist").tap();
    await tool("Bold").tap();
    await expect(tool("Bold")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.type("Read");
    await tool("Bold").tap();
    await page.keyboard.type(" ");
    await tool("Link").tap();
    await ui.dialog.getByLabel("Link address").fill("example.com");
    await button(ui.dialog, "Apply").tap();
    await field.getByRole("checkbox").tap();
    await button(ui.dialog, "Save").tap();
    await savedText(nudge, cardId).toBe("- [x] **Read** [example.com](https://example.com)");
  });
});

test("editing leaves the rest of a formatted text as it was", async ({ ui, nudge, page }) => {
  const text = [
    "# Title",
    "One line\nand ~~the~~ next, snake_case & a < b, @some_one\n\\- no list",
    "- [x] done\n  - [ ] inner\n- plain",
    "3. loose\n\n4. list",
    "```js\n\n  if (a < b) return;\n```",
    "---",
    "> [A link](https://example.com/a_b) and https://example.com/c_d",
  ].join("\n\n");
  const { cardId } = await edit(ui, nudge, `${text}\n\nEnd`);
  await expect(ui.dialog.getByRole("toolbar")).toBeVisible();
  await page.keyboard.type("ed");
  await button(ui.dialog, "Save").click();
  await savedText(nudge, cardId).toBe(`${text}\n\nEnded`);
});

for (const [name, text] of Object.entries({
  "a table": "| A | B |\n|---|---|\n| 1 | 2 |",
  HTML: "<details>\n  <summary>More</summary>\n</details>",
  "an image": "![Plan](plan.png)",
})) {
  test(`${name} is edited as Markdown and kept`, async ({ ui, nudge }) => {
    const { cardId, field } = await edit(ui, nudge, text);
    await expect(ui.dialog).toContainText("Shown as Markdown");
    await button(ui.dialog, "Edit formatted").click();
    await expect(field).toHaveValue(text);
    await field.fill(`${text}\n\nMore`);
    await button(ui.dialog, "Save").click();
    await savedText(nudge, cardId).toBe(`${text}\n\nMore`);
  });
}

test("the two ways of editing hand the text to each other, and pasted Markdown is formatted", async ({ ui, nudge }) => {
  const { field } = await edit(ui, nudge);
  await field.evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "- **one**\n- two");
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await button(ui.dialog, "Edit as Markdown").click();
  await expect(field).toHaveValue("- **one**\n- two");
  await field.fill("## Other");
  await button(ui.dialog, "Edit formatted").click();
  await expect(field.getByRole("heading")).toHaveText("Other");
});

test("boxes are ticked without editing, and nothing else changes", async ({ ui, nudge, page }) => {
  const text = (tick: string) => `\`\`\`\n- [ ] code\n\`\`\`\n\n* [${tick}] One\n  * [${tick}] Two\n* [ ] Three\n\n<b>`;
  const { id } = await nudge.addCard("Notes", text(" "));
  const description = region(await ui.open("Notes"), "Description");
  await description.getByRole("checkbox", { name: "One" }).focus();
  for (const key of ["Space", "Tab", "Space"]) await page.keyboard.press(key);
  await savedText(nudge, id).toBe(text("x"));
  await expect(description).toContainText("2 of 3");
  await expect(description.getByRole("checkbox", { name: "Two" })).toBeFocused();
});

test.describe("when saving is refused", () => {
  test.use({ failsRequests: true });

  for (const [choice, result] of Object.entries({
    "Keep only mine": "Start mine",
    "Keep only theirs": "Start theirs",
    "Keep both": "Start theirs\n\nStart mine",
  })) {
    test(`two edits are shown side by side, even after a reload: ${choice}`, async ({ ui, nudge, page }) => {
      const { cardId, field } = await edit(ui, nudge, "Start");
      await page.keyboard.type(" mine");
      await nudge.call("update_card", { cardId, description: "Start theirs" });
      await page.reload();
      await expect(field).toHaveText("Start mine");
      await button(ui.dialog, "Save").click();
      await expect(region(ui.dialog, "Their version")).toContainText("Start theirs");
      await expect(region(ui.dialog, "Your version")).toContainText("Start mine");
      await savedText(nudge, cardId).toBe("Start theirs");

      await button(ui.dialog, choice).click();
      if (choice === "Keep both") await button(ui.dialog, "Save").click();
      await expect(button(ui.dialog, "Edit")).toBeVisible();
      await savedText(nudge, cardId).toBe(result);
    });
  }

  test("no agent starts on a description that is in conflict", async ({ ui, nudge, page }) => {
    const { cardId } = await edit(ui, nudge);
    await page.keyboard.type("Mine");
    await nudge.call("update_card", { cardId, description: "Theirs" });
    await button(ui.dialog, "Give to agent").click();
    await expect(button(ui.dialog, "Keep both")).toBeFocused();
    expect((await nudge.call("list_jobs", { cardId })).jobs).toEqual([]);
  });

  test("with no connection a tick rolls back and a draft stays", async ({ ui, nudge, page }) => {
    const { cardId, field } = await edit(ui, nudge, "- [ ] One");
    await button(ui.dialog, "Cancel").click();
    await nudge.stop();
    const box = ui.dialog.getByRole("checkbox", { name: "One" });
    await box.click();
    await expect(ui.toasts).toContainText("not reachable");
    await expect(box).not.toBeChecked();
    await button(ui.dialog, "Edit").click();
    await expect(field).toBeFocused();
    await page.keyboard.type(" more");
    await button(ui.dialog, "Save").click();
    await expect(button(ui.dialog, "Save")).toBeEnabled();
    await nudge.start();
    await button(ui.dialog, "Save").click();
    await savedText(nudge, cardId).toBe("- [ ] One more");
  });
});
