import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { test as base } from "../support/file-server.ts";
import { expect } from "../support/fixtures.ts";
import type { Nudge } from "../support/nudge.ts";

export { expect, openPaired, script } from "../support/fixtures.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function region(within: Page | Locator, name: string): Locator {
  return within.getByRole("region", { name, exact: true });
}

/** Adds lines to config.toml, after the mock's own, and has Nudge read them. */
export async function configure(nudge: Nudge, lines: string): Promise<void> {
  const config = nudge.sandbox.read("nudge/config.toml");
  nudge.sandbox.write("nudge/config.toml", config.replace(/^writable = .*$/m, `$&\n${lines}`));
  await nudge.call("check_agents", {});
}

/** Opens a menu and presses one of its items. */
export async function choose(menuButton: Locator, item: string): Promise<void> {
  await menuButton.click();
  await menuButton.page().getByRole("menu").getByText(item, { exact: true }).click();
}

/** The page as a user finds their way around it. */
export class Screen {
  readonly page: Page;
  readonly dialog: Locator;
  readonly chat: Locator;
  readonly toasts: Locator;

  constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole("dialog");
    this.chat = page.getByRole("complementary", { name: "Chat" });
    this.toasts = region(page, "Notifications");
  }

  /** The title of each card in a list, top to bottom. */
  titles(list: string): Locator {
    return region(this.page, list).getByRole("link");
  }

  link(title: string): Locator {
    return this.page.getByRole("link", { name: title, exact: true });
  }

  card(title: string): Locator {
    return this.page.getByRole("listitem").filter({ has: this.link(title) });
  }

  /** Types into Backlog's composer, and returns the field. */
  async write(title: string): Promise<Locator> {
    await button(region(this.page, "Backlog"), "Add a card").click();
    const field = this.page.getByRole("textbox", { name: "New card" });
    await field.fill(title);
    return field;
  }

  async give(title: string): Promise<void> {
    await this.write(title);
    await button(region(this.page, "Backlog"), "Give to agent").last().click();
  }

  async open(title: string): Promise<Locator> {
    await this.link(title).click();
    return this.page.getByRole("dialog", { name: title });
  }

  async close(): Promise<void> {
    await button(this.dialog, "Close").click();
    await expect(this.dialog).toBeHidden();
  }

  agent(name: string): Locator {
    return region(this.page, "Agents").getByRole("article", { name, exact: true });
  }

  async chooseForAgent(name: string, item: string): Promise<void> {
    await button(this.page, `More for ${name}`).click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  async say(text: string): Promise<void> {
    await this.chat.getByRole("textbox", { name: "Message" }).fill(text);
    await button(this.chat, "Send").click();
  }

  async expectAccessible(): Promise<void> {
    // Without `preload`, axe fetches the style sheet itself, which the page's policy may refuse.
    const { violations } = await new AxeBuilder({ page: this.page }).options({ preload: false }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  }
}

interface Fixtures {
  ui: Screen;
  /** Set it in tests that make requests fail, which the browser logs as errors. */
  failsRequests: boolean;
  cleanConsole: undefined;
  /** Turn it off for a computer that cannot confine agents. */
  confined: boolean;
}

export const test = base.extend<Fixtures>({
  failsRequests: [false, { option: true }],
  confined: [true, { option: true }],
  sandbox: ({ sandbox, confined }, use) => {
    // A bus that is not there, so that no test meets the user's keychain.
    sandbox.env.DBUS_SESSION_BUS_ADDRESS = `unix:path=${sandbox.root}/bus`;
    if (!confined) sandbox.env.NUDGE_CONFINEMENT = "none";
    return use(sandbox);
  },
  ui: ({ pairedPage }, use) => use(new Screen(pairedPage)),

  // Chromium logs what the content security policy blocks as an error, so this covers that too.
  // It depends on `nudge` so that it is over before the server stops.
  cleanConsole: [
    async ({ context, failsRequests, nudge: _stoppedLater }, use) => {
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(`${error.error().stack}`));
      context.on("console", (message) => {
        const expected = failsRequests && message.text().startsWith("Failed to load resource");
        if (message.type() === "error" && !expected) errors.push(message.text());
      });
      await use(undefined);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});
