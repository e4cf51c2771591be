import { MAIN_JOB } from "../support/main-job.ts";
import type { Step } from "../support/mock.ts";
import { button, expect, PHONE, region, script, test } from "./screen.ts";

const EVERY_ENTRY: Step[] = [
  { think: "Hmm." },
  {
    plan: [
      ["Look", "completed"],
      ["Write", "in_progress"],
    ],
  },
  { tool: "Search", kind: "search", status: "failed", output: "Nothing" },
  { say: "# Title\n\n- [x] A `list` and [a link](/boards/x)\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n```\ncode\n```" },
];

for (const [width, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${width}, ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, reducedMotion: "reduce" });

      test("no screen has a serious accessibility problem or scrolls sideways", async ({ ui, nudge, page }) => {
        await button(page, "Write a card").click();
        expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
        await ui.expectAccessible();

        await nudge.giveCard("Fails", script({ crash: "Out of memory" }));
        await nudge.giveCard("Works", script(...EVERY_ENTRY, ...MAIN_JOB));
        await expect(ui.toasts.getByRole("link")).toHaveCount(2);
        await button(ui.card("Fails"), "Choose agent and model").click();
        await ui.expectAccessible();
        await page.keyboard.press("Escape");

        await ui.open("Works");
        await button(ui.dialog, "What the agent did").click();
        await button(ui.dialog, "Write greeting.txt").click();
        await ui.expectAccessible();
        await ui.close();

        if (width === "phone") await button(page, "Chat").click();
        for (const dismiss of (await button(ui.toasts, "Dismiss").all()).reverse()) await dismiss.click();
        await ui.say(script(...EVERY_ENTRY));
        await expect(ui.chat.getByRole("table")).toBeVisible();
        await ui.expectAccessible();

        await ui.link("This computer").click();
        await expect(region(page, "Agents")).toContainText("Ready");
        await ui.expectAccessible();
        await button(page, "Change").click();
        await expect(ui.dialog.getByRole("navigation", { name: "Parent folders" })).toContainText("work");
        await ui.expectAccessible();
      });
    });
  }
}
