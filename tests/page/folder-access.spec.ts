import { button, expect, region, script, test } from "./screen.ts";

test("full access is given only after its warning", async ({ ui, nudge, page }) => {
  const access = async () => (await nudge.call("get_computer", {})).computer.workspace?.access;
  await ui.link("This computer").click();
  await button(region(page, "Folder"), "Access").click();
  await expect(page.getByRole("radio", { name: "Standard" })).toBeChecked();
  await page.getByRole("radio", { name: "Full access" }).check();
  await expect(ui.dialog).toContainText("delete any of your files");
  await ui.expectAccessible();
  expect(await access()).toBe("standard");
  await button(ui.dialog, "Give full access").click();
  await expect(region(page, "Folder")).toContainText("Full access");
  expect(await access()).toBe("full");
});

test("a job that was blocked leads to its folder's access", async ({ ui, nudge, page, sandbox }) => {
  const { id } = await nudge.giveCard("Reach out", script({ shell: `touch ${sandbox.home}/outside` }, { say: "No." }));
  await nudge.waitForJob(id, "succeeded");
  const card = await ui.open("Reach out");
  await button(card, "What the agent did").click();
  await button(card, "Change folder access").click();
  await page.getByRole("radio", { name: "Allow push" }).check();
  await button(page.getByRole("dialog", { name: "Access" }), "Save").click();
  await expect.poll(async () => (await nudge.call("get_computer", {})).computer.workspace?.access).toBe("push");
});
