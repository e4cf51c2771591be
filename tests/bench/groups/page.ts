import { chromium } from "@playwright/test";
import { Nudge } from "../../support/nudge.ts";
import { BROWSER } from "../../support/programs.ts";
import { inSandbox } from "../measure.ts";
import { type Peer, setUpKanban } from "../peers.ts";
import type { Row } from "../table.ts";

export const peers: Peer[] = ["kanban"];

export async function measure(): Promise<Row[]> {
  const ours = await inSandbox(async (sandbox) => {
    const nudge = await new Nudge(sandbox).start();
    return kibibytesLoaded(await nudge.newPairingUrl()).finally(() => nudge.stop());
  });
  const peer = await inSandbox(async (sandbox) => {
    const kanban = await (await setUpKanban(sandbox))();
    return kibibytesLoaded(kanban.url).finally(kanban.stop);
  });
  const measure = "first page load, as sent";
  return [{ part: "Start", measure, unit: "KiB", ours, peer: ["Cline Kanban", peer], target: { under: 150 } }];
}

/** Everything that a new browser receives until the board shows, and in the two seconds after. */
async function kibibytesLoaded(url: string): Promise<number> {
  const browser = await chromium.launch(BROWSER);
  const page = await browser.newPage({ serviceWorkers: "block" });
  const network = await page.context().newCDPSession(page);
  let bytes = 0;
  network.on("Network.loadingFinished", ({ encodedDataLength }) => {
    bytes += encodedDataLength;
  });
  await network.send("Network.enable");
  await page.goto(url);
  await page.getByText("Backlog").filter({ visible: true }).first().waitFor();
  await page.waitForTimeout(2000);
  await browser.close();
  return bytes / 1024;
}
