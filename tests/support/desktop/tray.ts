import { waitFor } from "../wait.ts";
import type { DesktopSession } from "./session.ts";

export interface MenuItem {
  id: number;
  label: string;
  enabled: boolean;
  checked: boolean;
}

type Layout = { data: [id: number, properties: Record<string, { data: unknown } | undefined>, children: Layout[]] };

/** The app's tray menu, through the interface that desktops use to show it. */
export class Tray {
  private readonly session: DesktopSession;

  constructor(session: DesktopSession) {
    this.session = session;
  }

  async items(): Promise<MenuItem[]> {
    // The icon is on the bus a moment before its menu is.
    const ask = async () => (await this.callMenu("GetLayout", "iias", "0", "-1", "0")) || undefined;
    const layout = await waitFor("the menu's items", ask);
    const children: Layout[] = JSON.parse(layout).data[1][2];
    return children
      .filter(({ data: [, { type, visible }] }) => type?.data !== "separator" && visible?.data !== false)
      .map(({ data: [id, properties] }) => ({
        id,
        label: `${properties.label?.data}`,
        enabled: properties.enabled?.data !== false,
        checked: properties["toggle-state"]?.data === 1,
      }));
  }

  async labels(): Promise<string[]> {
    return (await this.items()).map(({ label }) => label);
  }

  /** The first item whose label contains `text`, once there is one. */
  item(text: string): Promise<MenuItem> {
    return waitFor(`"${text}" in the menu`, async () => (await this.items()).find(({ label }) => label.includes(text)));
  }

  async choose(text: string): Promise<void> {
    await this.callMenu("Event", "isvu", `${(await this.item(text)).id}`, "clicked", "i", "0", "0");
  }

  private async callMenu(...args: string[]): Promise<string> {
    const menu = await waitFor("the tray menu", () => this.findMenu());
    return this.session.bus("call", ...menu, "com.canonical.dbusmenu", ...args);
  }

  private async findMenu(): Promise<string[] | undefined> {
    const connections: { name: string; process: string }[] = JSON.parse(await this.session.bus("list"));
    const root = "/org/ayatana/NotificationItem";
    for (const { name } of connections.filter(({ process }) => process === "nudge-desktop")) {
      // A connection that only sends would never answer.
      const nodes = await this.session.run(
        "busctl",
        "--user",
        "--timeout=1",
        "call",
        name,
        root,
        "org.freedesktop.DBus.Introspectable",
        "Introspect",
      );
      const item = nodes.match(/node name=\\"(\w+)/)?.[1];
      if (item) return [name, `${root}/${item}/Menu`];
    }
    return undefined;
  }
}
