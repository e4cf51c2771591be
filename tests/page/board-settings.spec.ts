import { prompts } from "../support/jobs.ts";
import { button, choose, expect, region, test } from "./screen.ts";

test.use({ failsRequests: true });

test("a board's jobs take its folder, model and instructions", async ({ ui, nudge, mock, sandbox, page }) => {
  mock.when("Write a letter", { write: "letter.txt", content: "Dear" }, { say: "I am $MODEL." });
  await choose(button(page, "Switch board"), "Board settings…");
  const settings = page.getByRole("dialog", { name: "Board settings" });
  await button(settings, "Choose a folder").click();
  await page.getByRole("textbox", { name: "Folder path" }).fill(sandbox.folder("letters"));
  await button(page, "Use this folder").click();
  await expect(region(settings, "Folder")).toContainText("letters");
  await choose(button(settings, "The first that is ready"), "Deep");
  await settings.getByRole("textbox", { name: "Standing instructions" }).fill("Be polite.");
  await button(settings, "Access: Standard").click();
  const access = page.getByRole("dialog", { name: /^Access for jobs/ });
  await expect(access.getByRole("radio", { name: /^Standard/ })).toBeChecked();
  await button(access, "Cancel").click();
  const repository = settings.getByRole("textbox", { name: /^Repository/ });
  await repository.fill("not a repository");
  await button(settings, "Save").click();
  await expect(settings.getByRole("alert").first()).toContainText(/repository/i);
  await ui.expectAccessible();
  await repository.fill("example/site");
  await button(settings, "Save").click();
  await expect(button(page, "Change the folder, now letters")).toBeVisible();

  await ui.give("Write a letter");
  await expect(region(await ui.open("Write a letter"), "Answer")).toHaveText("I am deep.");
  expect(sandbox.read("letters/letter.txt")).toBe("Dear");
  expect(prompts(mock)[0]).toContain("Be polite.");
  expect((await nudge.board()).defaults.repository).toBe("example/site");
});

test("a board is deleted after a warning, unless it is the only one", async ({ ui, nudge, page }) => {
  const first = await nudge.board();
  await nudge.call("create_board", { title: "Garden" });
  await choose(button(page, "Switch board"), "Garden");
  await choose(button(page, "Switch board"), "Delete this board…");
  await expect(ui.dialog).toContainText(/Delete “Garden”\?.*cards.*for good/);
  await button(ui.dialog, "Delete board").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(first.title);
  await button(page, "Switch board").click();
  await expect(page.getByRole("menuitemradio")).toHaveText([first.title]);
  await expect(page.getByRole("menuitem", { name: "Delete this board…" })).toBeHidden();
});
