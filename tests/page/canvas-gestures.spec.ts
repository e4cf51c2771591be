import type { Locator, Page } from "@playwright/test";
import { test } from "./canvas-screen.ts";
import { button, expect, PHONE } from "./screen.ts";

type Point = { x: number; y: number };
type Stroke = [from: Point, to: Point];

async function boxOf(locator: Locator): Promise<Point & { width: number; height: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on screen`);
  return box;
}

/** From the middle of an element. */
async function stroke(locator: Locator, right: number, down: number): Promise<Stroke> {
  const { x, y, width, height } = await boxOf(locator);
  const from = { x: x + width / 2, y: y + height / 2 };
  return [from, { x: from.x + right, y: from.y + down }];
}

async function byMouse(page: Page, [from, to]: Stroke): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** One stroke for each finger. */
async function byTouch(page: Page, ...strokes: Stroke[]): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const points = (end: 0 | 1) => strokes.map((ends, id) => ({ id, ...ends[end] }));
  await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(0) });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(1) });
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

for (const [name, device, drag] of [
  ["mouse", {}, byMouse],
  ["touch", PHONE, byTouch],
] as const) {
  test.describe(name, () => {
    test.use(device);

    test("moves and resizes a node, and pans", async ({ canvas, page }) => {
      await canvas.put("Clock", { kind: "html", content: "<p>Twelve</p>", width: 240, height: 160 });
      await drag(page, await stroke(button(page, "Move Clock"), 30, 40));
      await expect.poll(() => canvas.saved()).toMatchObject([{ x: 70, y: 120 }]);
      await drag(page, await stroke(button(page, "Resize Clock"), -40, -30));
      await expect.poll(() => canvas.saved()).toMatchObject([{ x: 70, y: 120, width: 200, height: 130 }]);

      const { x, y } = await boxOf(canvas.node("Clock"));
      await drag(page, await stroke(canvas.area, -50, 60));
      await expect.poll(() => boxOf(canvas.node("Clock"))).toMatchObject({ x: x - 50, y: y + 60 });
    });
  });
}

test("the wheel pans and zooms, and a drag keeps pace with the pointer when zoomed", async ({ canvas, page }) => {
  await canvas.put("Plan", { x: 500, y: 160 });
  const { y } = await boxOf(canvas.node("Plan"));
  await page.mouse.move(400, 400);
  await page.mouse.wheel(0, 50);
  await expect.poll(() => boxOf(canvas.node("Plan"))).toMatchObject({ y: y - 50 });
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  await button(page, "Zoom is 78%. Reset").click();

  await button(page, "Zoom out").click();
  await byMouse(page, await stroke(button(page, "Move Plan"), 80, 0));
  await expect.poll(() => canvas.saved()).toMatchObject([{ x: 600, y: 160 }]);
});

test.describe("phone", () => {
  test.use(PHONE);

  test("two fingers zoom", async ({ canvas, page }) => {
    const [{ x, y }] = await stroke(canvas.area, 0, 0);
    const spread = (side: number): Stroke => [
      { x: x + side * 40, y },
      { x: x + side * 80, y },
    ];
    await byTouch(page, spread(-1), spread(1));
    await expect(button(page, "Zoom is 200%. Reset")).toBeVisible();
  });
});

test("the keyboard pans, zooms, fits, moves, resizes, edits and removes", async ({ canvas, page, ui }) => {
  await canvas.put("Plan");
  await canvas.put("Far", { x: 3000 });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const { x } = await boxOf(canvas.node("Plan"));
  await canvas.area.press("ArrowLeft");
  await expect.poll(() => boxOf(canvas.node("Plan"))).toMatchObject({ x: x + 60 });
  await press("+");
  await expect.poll(() => boxOf(canvas.node("Plan"))).toMatchObject({ width: 375 });

  await press("Tab", "ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowRight");
  await expect.poll(async () => (await canvas.saved())[0]).toMatchObject({ x: 80, y: 100, width: 320, height: 240 });
  await button(page, "Move Far").focus();
  await expect(canvas.node("Far")).toBeInViewport({ ratio: 0.99 });
  await press("0");
  for (const title of ["Plan", "Far"]) await expect(canvas.node(title)).toBeInViewport({ ratio: 0.99 });

  await press("Enter");
  await expect(ui.dialog.getByRole("textbox", { name: "Text" })).toBeFocused();
  await press("Escape");
  await expect(button(page, "Move Far")).toBeFocused();
  await press("Delete");
  await expect(canvas.area).toBeFocused();
  await expect.poll(() => canvas.saved()).toMatchObject([{ title: "Plan" }]);
});
