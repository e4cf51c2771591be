import { readdirSync } from "node:fs";
import { button, region, Screen } from "../page/screen.ts";
import { expect } from "../support/fixtures.ts";
import { labScript, PATIENCE, test } from "./lab.ts";

test("Claude's changes to a plain folder are shown, undone around the user's edit, and accepted", async ({
  nudge,
  sandbox,
  pairedPage: page,
}) => {
  const ui = new Screen(page);
  sandbox.write("work/letter.txt", "Dear Sam,\n\nThe rent is 900.\n\nRegards\n");
  sandbox.write("work/draft.txt", "An old draft\n");
  const steps = [
    { shell: "sed -i s/900/950/ letter.txt && rm draft.txt" },
    { write: "summary.txt", content: "Raised" },
  ];
  await nudge.giveCard("Raise the rent", labScript(...steps, { say: "Done." }), { agent: "claude" });
  const changes = region(await ui.open("Raise the rent"), "Changes");
  await expect(changes.getByRole("status")).toHaveText("3 in your folder", { timeout: PATIENCE });
  await expect(changes.getByRole("listitem")).toHaveText([/draft.txtRemoved/, /letter.txtChanged/, /summary.txtAdded/]);
  await button(changes, "letter.txt").click();
  await expect(page.getByRole("insertion")).toHaveText("The rent is 950.");
  await page.keyboard.press("Escape");

  sandbox.write("work/letter.txt", sandbox.read("work/letter.txt").replace("Regards", "Yours"));
  await button(changes, "Undo").click();
  await button(page.getByRole("dialog", { name: "Undo this job" }), "Undo").click();
  await expect(changes.getByRole("status")).toHaveText("3 undone");
  expect(readdirSync(sandbox.work)).toEqual(["draft.txt", "letter.txt"]);
  expect(sandbox.read("work/letter.txt")).toBe("Dear Sam,\n\nThe rent is 900.\n\nYours\n");

  await button(changes, "Redo").click();
  await button(page.getByRole("dialog", { name: "Redo this job" }), "Redo").click();
  await button(changes, "Accept").click();
  await expect(ui.titles("Done")).toHaveText(["Raise the rent"]);
  expect(sandbox.read("work/letter.txt")).toBe("Dear Sam,\n\nThe rent is 950.\n\nYours\n");
});
