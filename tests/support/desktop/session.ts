import { join } from "node:path";
import type { Child } from "../processes.ts";
import { requireProgram } from "../programs.ts";
import type { Sandbox } from "../sandbox.ts";
import { waitFor } from "../wait.ts";

const NOTIFICATIONS = "org.freedesktop.Notifications";

/** A Linux desktop of one test's own: a screen, a session bus, a window manager, a tray and notifications. */
export class DesktopSession {
  private readonly sandbox: Sandbox;
  private readonly daemons: Child[] = [];

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  async start({ tray = true } = {}): Promise<this> {
    const { env, root } = this.sandbox;
    Object.assign(env, { XDG_RUNTIME_DIR: this.sandbox.folder("run"), NO_AT_BRIDGE: "1" });
    const screen = this.daemon(
      "Xvfb",
      "-displayfd",
      "1",
      "-screen",
      "0",
      "1440x900x24",
      "-nolisten",
      "tcp",
      "-noreset",
    );
    env.DISPLAY = `:${await screen.firstLine()}`;
    const config = this.sandbox.write("run/bus.conf", busConfig(join(root, "run/bus")));
    const bus = this.daemon("dbus-daemon", "--config-file", config, "--print-address", "--nofork");
    env.DBUS_SESSION_BUS_ADDRESS = await bus.firstLine();
    // Openbox announces itself before it is ready, and can miss a window that appears in between.
    await this.daemon("openbox", "--startup", "sh -c 'echo ready'").firstLine();
    this.daemon("dunst");
    await waitFor("the notification daemon", async () => (await this.bus("list")).includes(NOTIFICATIONS));
    if (tray) {
      this.daemon(
        "trayer",
        "--edge",
        "top",
        "--align",
        "right",
        "--widthtype",
        "pixel",
        "--width",
        "60",
        "--height",
        "28",
      );
      await waitFor("the tray", () => this.run("xdotool", "search", "--onlyvisible", "--name", "^panel$"));
    }
    return this;
  }

  async stop(): Promise<void> {
    for (const daemon of this.daemons.toReversed()) await daemon.stop();
  }

  /** Starts a program that lasts as long as the session. */
  daemon(program: string, ...args: string[]): Child {
    const child = this.sandbox.start(requireProgram(program), args);
    this.daemons.push(child);
    return child;
  }

  /** What a program prints. The tools used here fail when they find nothing, which reads as "". */
  async run(program: string, ...args: string[]): Promise<string> {
    return (await this.sandbox.start(requireProgram(program), args).exited).stdout.trim();
  }

  bus(...args: string[]): Promise<string> {
    return this.run("busctl", "--user", "--json=short", "--", ...args);
  }

  /** The summary and body of every notification so far. */
  async notifications(): Promise<string[]> {
    const dunst = ["call", NOTIFICATIONS, "/org/freedesktop/Notifications", "org.dunstproject.cmd0"];
    // Only those that were closed are in the history.
    await this.bus(...dunst, "NotificationCloseAll");
    const history: Record<string, { data: string }>[] = JSON.parse(await this.bus(...dunst, "NotificationListHistory"))
      .data[0];
    return history.map(({ summary, body }) => `${summary.data}\n${body.data}`);
  }
}

/** Names no service folder, so the bus starts none of the computer's own services. */
export function busConfig(socket: string): string {
  const policy = '<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>';
  return `<busconfig><type>session</type><listen>unix:path=${socket}</listen><policy context="default">${policy}</policy></busconfig>`;
}
