import { button, expect, region, test } from "./screen.ts";

const TITLES = Array.from({ length: 400 }, (_, index) => `Card ${index + 1}`);
const MOST_DRAWN = 40;

test.beforeEach(async ({ nudge, ui }) => {
  const data = Buffer.from(["Title,List", ...TITLES.map((title) => `${title},Long`)].join("\n")).toString("base64");
  const { boards } = await nudge.call("import_file", { fileName: "long.csv", data });
  await ui.page.goto(`${nudge.url}/boards/${boards[0].id}`);
  await expect(ui.link("Card 1")).toBeVisible();
});

test("scrolling passes every card in order, with only a few drawn at a time", async ({ ui, page }) => {
  await expect(region(page, "Long")).toContainText("40+");
  await ui.link("Card 1").hover();
  const seen = new Set<string>();
  while (seen.size < TITLES.length) {
    const drawn = await ui.titles("Long").allTextContents();
    expect(drawn.length).toBeLessThan(MOST_DRAWN);
    for (const title of drawn) seen.add(title);
    await ui
      .titles("Long")
      .last()
      .evaluate((link) => link.scrollIntoView({ block: "end" }));
  }
  expect([...seen]).toEqual(TITLES);
  await page.mouse.wheel(0, -100_000);
  await expect(ui.link("Card 1")).toBeInViewport();
});

test("the keyboard carries a card further than what is drawn", async ({ ui, page }) => {
  await ui.link("Card 1").focus();
  await page.keyboard.press("Space");
  for (let place = 2; place <= 51; place++) {
    await page.keyboard.press("ArrowDown");
    await expect(ui.link(`Card ${place + 1}`)).toBeInViewport();
  }
  await page.keyboard.press("Space");
  await expect(ui.card("Card 1")).toHaveAttribute("aria-posinset", "51");
  await expect(ui.link("Card 1")).toBeFocused();
});

test("the filter finds a card that was never loaded", async ({ ui, page }) => {
  await button(page, "Filter").click();
  await page.keyboard.type("card 399");
  await expect(ui.titles("Long")).toHaveText(["Card 399"]);
  await button(page, "Clear filter").click();
  await expect(ui.titles("Long").first()).toHaveText("Card 1");
  await expect(region(page, "Long")).toContainText("40+");
});
