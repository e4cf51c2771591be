import { fillBoard } from "./daily-board.ts";
import { button, choose, expect, PHONE, region, test } from "./screen.ts";

test("filters narrow the board, add up, and follow changes", async ({ ui, nudge, page }) => {
  const { fence } = await fillBoard(nudge);
  const bar = region(page, "Filter");
  await button(page, "Filter").click();
  await page.keyboard.type("night");
  await expect(ui.titles("Backlog")).toHaveText(["Plan the trip"]);
  await nudge.call("update_card", { cardId: fence.id, description: "Not at night" });
  await expect(ui.titles("Backlog")).toHaveText(["Plan the trip", "Paint the fence"]);
  await choose(button(bar, "Priority"), "Low");
  await expect(ui.titles("Backlog")).toHaveText(["Plan the trip"]);
  await button(bar, "Clear filter").click();
  await expect(ui.titles("Backlog")).toHaveCount(3);

  await button(page, "Filter").click();
  await choose(button(bar, "Assignee"), "You");
  await expect(ui.titles("Backlog")).toHaveText(["Pay the rent", "Plan the trip"]);
  await choose(button(bar, "Due"), "Overdue");
  await expect(ui.titles("Backlog")).toHaveText(["Pay the rent"]);
  await choose(button(bar, "Label"), "Family");
  await expect(region(page, "Backlog")).toContainText("No card here matches.");
});

test("the slash key searches all boards, except while typing", async ({ ui, nudge, page }) => {
  await fillBoard(nudge);
  const { board } = await nudge.call("create_board", { title: "Garden" });
  await nudge.call("create_card", { boardId: board.id, title: "Train the roses" });
  const field = await ui.write("and");
  await page.keyboard.type("/or");
  await expect(field).toHaveValue("and/or");
  await field.blur();

  await page.keyboard.type("/trai");
  await expect(ui.dialog.getByRole("link")).toHaveText(["Train the roses", "Plan the trip"]);
  await expect(ui.dialog).toContainText("Garden · Backlog");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Train the roses" })).toBeVisible();
  await ui.close();
  await expect(page).toHaveURL(`${nudge.url}/boards/${board.id}`);

  await page.keyboard.type("/rent\n");
  await expect(page.getByRole("dialog", { name: "Pay the rent" })).toBeVisible();
});

test("My cards groups by due date, follows changes, and ticks off", async ({ ui, nudge, page }) => {
  const { fence } = await fillBoard(nudge);
  await ui.link("My cards").click();
  const [groups, titles] = [page.getByRole("heading", { level: 2 }), page.getByRole("main").getByRole("link")];
  await expect(groups).toHaveText(["Overdue", "Later"]);
  await nudge.call("update_card", { cardId: fence.id, assigneeIds: ["me"] });
  await expect(titles).toHaveText(["Pay the rent", "Plan the trip", "Paint the fence"]);
  await button(page, "Complete Pay the rent").click();
  await expect(groups).toHaveText(["Later", "No due date"]);
  await page.getByRole("checkbox", { name: "Show completed" }).check();
  await expect(groups).toHaveText(["Later", "No due date", "Completed"]);
  await expect(await ui.open("Plan the trip")).toBeVisible();
});

test("the bell counts unread notifications, which link to their cards", async ({ ui, nudge, page }) => {
  for (const title of ["One", "Two", "Three"]) await nudge.waitForJob((await nudge.giveCard(title)).id, "succeeded");
  await page.reload();
  await button(page, "Notifications, 3 unread").click();
  await expect(ui.dialog.getByRole("link")).toHaveText(["Three", "Two", "One"]);
  await button(ui.dialog, "Mark read").first().click();
  await expect(button(ui.dialog, "Mark read")).toHaveCount(2);
  await ui.dialog.getByRole("link", { name: "Two" }).click();
  await expect(page.getByRole("dialog", { name: "Two" })).toBeVisible();
  await ui.close();

  await button(page, "Notifications, 1 unread").click();
  await button(ui.dialog, "Mark all read").click();
  await expect(button(ui.dialog, "Mark read")).toHaveCount(0);
  await ui.close();
  await expect(button(page, "Notifications")).toBeVisible();
  await expect(ui.toasts, "reading a notification is not news").toBeEmpty();
});

for (const [width, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${width}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, reducedMotion: "reduce" });

      test("a full board and the ways to find a card are accessible", async ({ ui, nudge, page, mcp }) => {
        const { fence, rent } = await fillBoard(nudge);
        const labelIds = ["gray", "red", "orange", "teal", "blue", "purple", "pink"];
        for (const color of labelIds) await nudge.call("create_label", { boardId: rent.boardId, title: color, color });
        await nudge.call("update_card", { cardId: rent.id, labelIds });
        await nudge.call("delete_card", { cardId: (await nudge.addCard("Old idea")).id });
        await (await mcp.stdio()).call("propose_job", { cardId: fence.id });
        await button(page, "Filter").click();
        await expect(ui.card("Paint the fence")).toContainText("Suggested by");
        await ui.expectAccessible();

        for (const name of ["Trash", "Notifications, 1 unread", "Search"]) {
          await button(page, name).click();
          if (name === "Search") await page.keyboard.type("the");
          await expect(ui.dialog.getByRole("listitem").first()).toBeVisible();
          await ui.expectAccessible();
          await ui.close();
        }
        await ui.link("My cards").click();
        await expect(page.getByRole("heading", { name: "Overdue" })).toBeVisible();
        await ui.expectAccessible();
      });
    });
  }
}
