import { test } from "./canvas-screen.ts";
import { button, expect, PHONE } from "./screen.ts";

test("canvases are created, switched, renamed and deleted", async ({ ui, page, nudge }) => {
  const name = ui.dialog.getByRole("textbox", { name: "Name" });
  const heading = page.getByRole("navigation", { name: "Canvases" }).getByRole("heading").first();
  const choose = async (menu: string, item: string) => {
    await button(page, menu).click();
    await page.getByRole("menu").getByText(item).click();
  };
  await ui.link("Canvas").click();
  for (const [opener, title] of [
    ["Create a canvas", "First"],
    ["New canvas", "Second"],
  ]) {
    await button(page, opener).click();
    await expect(name).toBeFocused();
    await name.fill(title);
    await name.press("Enter");
    await expect(heading).toHaveText(title);
  }

  await choose("Switch canvas", "First");
  await expect(heading).toHaveText("First");
  await choose("Canvas actions", "Rename");
  await name.fill("Plans");
  await button(ui.dialog, "Rename").click();
  await expect(heading).toHaveText("Plans");

  await choose("Canvas actions", "Delete");
  await expect(ui.dialog).toContainText("Its cards stay on the board.");
  await button(ui.dialog, "Delete the canvas").click();
  await expect(heading).toHaveText("Second");
  const { canvases } = await nudge.call("list_canvases", { boardId: (await nudge.board()).id });
  expect(canvases.map(({ title }) => title)).toEqual(["Second"]);
});

test("a note is written in Markdown, its draft survives a reload, and removing it can be undone", async ({
  canvas,
  page,
  ui,
}) => {
  await button(page, "Add a note").click();
  await ui.dialog.getByRole("textbox", { name: "Title" }).fill("Plan");
  await page.reload();
  await button(page, "Add a note").click();
  await canvas.save("Text", "**Bold** <b>plain</b>");
  await expect(canvas.node("Plan").locator("strong")).toHaveText("Bold");
  await expect(canvas.node("Plan")).toContainText("<b>plain</b>");
  const [{ title, content, x, y, width, height }] = await canvas.saved();

  await button(page, "Remove Plan").click();
  await expect(canvas.node("Plan")).toBeHidden();
  await button(ui.toasts, "Undo").click();
  await expect(canvas.node("Plan")).toBeVisible();
  expect(await canvas.saved()).toMatchObject([{ title, content, x, y, width, height }]);
});

test("a card is picked by search, follows its changes and opens", async ({ canvas, nudge, page, ui }) => {
  await nudge.addCard("Water the plants");
  const card = await nudge.addCard("Paint the fence");
  await button(page, "Add a card").click();
  await expect(ui.dialog.getByRole("listitem")).toHaveCount(2);
  await ui.dialog.getByRole("textbox").fill("fen");
  await expect(ui.dialog.getByRole("listitem")).toHaveCount(1);
  await ui.dialog.getByRole("button", { name: "Paint the fence" }).click();
  await expect(canvas.area.getByRole("link")).toContainText("Paint the fence");

  await nudge.call("update_card", { cardId: card.id, title: "Paint the gate" });
  await canvas.area.getByRole("link", { name: "Paint the gate" }).click();
  await expect(page.getByRole("dialog", { name: "Paint the gate" })).toBeVisible();
});

test.describe("when the server refuses", () => {
  test.use({ failsRequests: true });

  test("two people editing one note both keep their text", async ({ canvas, nudge, page, ui }) => {
    const { id: nodeId } = await canvas.put("Plan");
    await button(page, "Edit Plan").click();
    await nudge.call("update_canvas_node", { nodeId, content: "Theirs" });
    await expect(await canvas.save("Text", "Mine")).toHaveValue("Mine");
    await expect(ui.dialog.getByRole("textbox", { name: "Their version" })).toHaveValue("Theirs");
    await button(ui.dialog, "Keep both").click();
    await expect(ui.dialog).toBeHidden();
    expect(await canvas.saved()).toMatchObject([{ content: "Theirs\n\nMine" }]);
  });

  test("a note that was removed while being edited is saved anew", async ({ canvas, nudge, page, ui }) => {
    const { id: nodeId } = await canvas.put("Plan");
    await button(page, "Edit Plan").click();
    await nudge.call("delete_canvas_node", { nodeId });
    await canvas.save("Text", "Mine");
    await expect(ui.dialog).toBeHidden();
    expect(await canvas.saved()).toMatchObject([{ title: "Plan", content: "Mine" }]);
  });

  test("a card in the trash is named as such, and comes back", async ({ canvas, nudge, page }) => {
    const { id: cardId } = await nudge.addCard("Paint the fence");
    await nudge.call("create_canvas_node", { canvasId: canvas.id, kind: "card", content: cardId });
    await nudge.call("delete_card", { cardId });
    await page.reload();
    await expect(canvas.area).toContainText("This card was deleted.");
    await nudge.call("restore_card", { cardId });
    await expect(canvas.area.getByRole("link")).toContainText("Paint the fence");
  });

  test("a move that cannot be saved rolls back with a message", async ({ canvas, page, ui }) => {
    await canvas.put("Plan");
    await page.route("**/update_canvas_node", (route) => route.abort());
    await button(page, "Move Plan").press("ArrowRight");
    await expect(ui.toasts).toContainText("not reachable");
    await expect(canvas.node("Plan")).toHaveCSS("left", "40px");
  });
});

for (const [width, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${width}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, reducedMotion: "reduce" });

      test("the canvas and its dialogs are accessible", async ({ canvas, nudge, page, ui }) => {
        const card = await nudge.addCard("Paint the fence", "Two coats, before the rain.");
        await canvas.put("Plan", { content: "## This week\n\n- Buy **paint**\n- Borrow a ladder", height: 180 });
        await canvas.put("Paint the fence", { kind: "card", content: card.id, x: 364, height: 180 });
        await canvas.put("Clock", { kind: "html", content: "<h1>Twelve</h1>", y: 284 });
        const design = "https://www.canva.com/design/DAFexample1/view";
        await canvas.put("Poster", { kind: "canva", content: design, x: 364, y: 284 });
        await expect(canvas.inside("Clock").getByRole("heading")).toBeAttached();
        await ui.expectAccessible();
        await button(page, "Add an HTML page").click();
        await ui.expectAccessible();
        await canvas.save("HTML", "<p>New</p>");
        await expect(canvas.node("HTML page")).toBeInViewport({ ratio: 0.99 });
      });
    });
  }
}
