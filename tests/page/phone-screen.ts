import { chromium, type Page } from "@playwright/test";
import { onOwnNetwork } from "../support/phone/fixtures.ts";
import type { Network } from "../support/phone/network.ts";
import { BROWSER } from "../support/programs.ts";
import { test as base, expect, PHONE, Screen } from "./screen.ts";

const ANDROID =
  "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";

interface Fixtures {
  /** Stands in for a certificate that the phone trusts, as Tailscale's is. */
  trustsCertificate: boolean;
  /** A phone-sized Chromium that runs in the phone's network namespace. */
  phone: Screen;
}

export const test = base.extend<{ network: Network }>(onOwnNetwork).extend<Fixtures>({
  trustsCertificate: [false, { option: true }],
  phone: async ({ network, trustsCertificate, nudge: _stoppedLater }, use) => {
    const browser = await chromium.launch({
      executablePath: network.phone.wrap(BROWSER.executablePath ?? chromium.executablePath()),
      args: [...BROWSER.args, "--no-proxy-server", ...(trustsCertificate ? ["--ignore-certificate-errors"] : [])],
    });
    const page = await (await browser.newContext({ ...PHONE, userAgent: ANDROID })).newPage();
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(new Screen(page));
    await browser.close();
    expect(errors).toEqual([]);
  },
});

/** Opens a link and takes the way through Chrome's warning that the panel describes. */
export async function openPastWarning(page: Page, link: string): Promise<void> {
  await expect(page.goto(link)).rejects.toThrow("ERR_CERT_AUTHORITY_INVALID");
  await page.getByRole("button", { name: "Advanced" }).click();
  await page.getByRole("link", { name: /Proceed/ }).click();
}
