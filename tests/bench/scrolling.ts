import { type Browser, chromium } from "@playwright/test";
import { Nudge } from "../support/nudge.ts";
import { BROWSER } from "../support/programs.ts";
import { importCards } from "./cards.ts";
import { inSandbox, medians } from "./measure.ts";

const FRAMES = 300;

/** Milliseconds until the first card shows, main-thread milliseconds a frame of scrolling, and tasks over 50 ms. */
type PageTimes = Record<"open" | "frame" | "longTasks", number>;

export function timePage(cards: number): Promise<PageTimes> {
  return inSandbox(async (sandbox) => {
    const { boardId } = await importCards(sandbox, cards);
    const nudge = await new Nudge(sandbox).start();
    const browser = await chromium.launch(BROWSER);
    try {
      return await medians(3, () => visit(browser, nudge, boardId));
    } finally {
      await browser.close();
      await nudge.stop();
    }
  });
}

async function visit(browser: Browser, nudge: Nudge, boardId: string): Promise<PageTimes> {
  const page = await browser.newPage();
  await page.goto(await nudge.newPairingUrl());
  await page.getByRole("region", { name: "Backlog" }).waitFor();
  await page.goto(`${nudge.url}/boards/${boardId}`, { waitUntil: "commit" });
  const open = await page.evaluate(async () => {
    while (!document.querySelector(".list-cards li")) await new Promise(requestAnimationFrame);
    return performance.now();
  });

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const busySeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  const before = await busySeconds();
  const longTasks = await page.locator(".list-cards").first().evaluate(scroll, FRAMES);
  const frame = (((await busySeconds()) - before) * 1000) / FRAMES;
  await page.close();
  return { open, frame, longTasks };
}

/** Runs in the page. Turns round at the ends, so that a short list scrolls as far as a long one. */
async function scroll(list: Element, frames: number): Promise<number> {
  let longTasks = 0;
  new PerformanceObserver((seen) => {
    longTasks += seen.getEntries().length;
  }).observe({ type: "longtask", buffered: true });
  if (list.scrollHeight <= list.clientHeight) throw new Error("The list does not scroll.");
  for (let frame = 0, step = 120; frame < frames; frame++) {
    const top = list.scrollTop;
    list.scrollTop += step;
    const waitsForMore = step > 0 && !list.lastElementChild?.matches("ul");
    if (list.scrollTop === top && !waitsForMore) step = -step;
    await new Promise(requestAnimationFrame);
  }
  return longTasks;
}
