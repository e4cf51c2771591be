import { TrayApp } from "../support/desktop/app.ts";
import { DesktopSession } from "../support/desktop/session.ts";
import { Tray } from "../support/desktop/tray.ts";
import { Windows } from "../support/desktop/windows.ts";
import { test as base } from "../support/fixtures.ts";

interface Fixtures {
  withTray: boolean;
  session: DesktopSession;
  /** Not launched yet. */
  app: TrayApp;
  tray: Tray;
  windows: Windows;
}

export const test = base.extend<Fixtures>({
  withTray: [true, { option: true }],

  session: async ({ sandbox, withTray }, use) => {
    const session = new DesktopSession(sandbox);
    await use(await session.start({ tray: withTray }));
    await session.stop();
  },

  app: async ({ sandbox, session: _startedFirst, mock: _configuredFirst }, use) => {
    const app = new TrayApp(sandbox);
    await use(app);
    await app.stop();
  },

  tray: ({ session }, use) => use(new Tray(session)),
  windows: ({ session }, use) => use(new Windows(session)),
});
