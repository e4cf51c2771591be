import { chromium, type Page } from "@playwright/test";
import { Mock, script } from "../../support/mock.ts";
import { Nudge } from "../../support/nudge.ts";
import { BROWSER } from "../../support/programs.ts";
import { inSandbox, medians } from "../measure.ts";
import type { Peer } from "../peers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = [];

const MESSAGES_A_TURN = 100;

export function measure(): Promise<Row[]> {
  return inSandbox(async (sandbox) => {
    new Mock(sandbox).install();
    const nudge = await new Nudge(sandbox).start();
    const browser = await chromium.launch(BROWSER);
    try {
      for (const count of [100, 10_000]) await fillChat(nudge, count);
      const page = await browser.newPage();
      await page.goto(await nudge.newPairingUrl());
      const { short, long } = await medians(15, async () => ({
        short: await reopenTime(page, 100),
        long: await reopenTime(page, 10_000),
      }));
      const measure = "reopen a chat of 10,000 messages";
      return [{ part: "Chat", measure, unit: "ms", ours: long, peer: ["Nudge at 100", short], target: { within: 2 } }];
    } finally {
      await browser.close();
      await nudge.stop();
    }
  });
}

/** Each turn is the user's message and a series of the agent's. */
async function fillChat(nudge: Nudge, messages: number): Promise<void> {
  const chatId = await nudge.openChat();
  for (let made = 0; made < messages; made += MESSAGES_A_TURN) {
    await nudge.converse(chatId, script({ series: MESSAGES_A_TURN - 1 }));
  }
  await nudge.call("rename_chat", { chatId, title: `${messages} messages` });
}

/** From the press on a past chat until its last message has been drawn. */
async function reopenTime(page: Page, messages: number): Promise<number> {
  const time = await page.getByRole("button", { name: `${messages} messages`, exact: true }).evaluate(
    async (button: HTMLElement, last) => {
      const start = performance.now();
      button.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(".transcript")?.textContent?.includes(last));
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    },
    `Message ${MESSAGES_A_TURN - 1}`,
  );
  await page.getByRole("button", { name: "New chat" }).click();
  return time;
}
