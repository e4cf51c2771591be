import { waitFor } from "../wait.ts";
import type { DesktopSession } from "./session.ts";

export const FOLDER_DIALOG = "Choose the folder to work in";

/** The windows on the screen, worked with the mouse and the keyboard. */
export class Windows {
  private readonly session: DesktopSession;

  constructor(session: DesktopSession) {
    this.session = session;
  }

  xdotool(...args: (string | number)[]): Promise<string> {
    return this.session.run("xdotool", ...args.map(String));
  }

  /** The titles of the app's visible windows. */
  async titles(): Promise<string[]> {
    const titles = await this.xdotool("search", "--onlyvisible", "--class", "nudge", "getwindowname", "%@");
    // The tray icon and its menu are windows too, named after the program.
    return titles
      .split("\n")
      .filter((title) => title && title !== "nudge-desktop")
      .sort();
  }

  find(title: string): Promise<string> {
    return waitFor(`the window "${title}"`, () =>
      this.xdotool("search", "--onlyvisible", "--name", `^${title.replace("?", "[?]")}$`),
    );
  }

  activeTitle(): Promise<string> {
    return this.xdotool("getactivewindow", "getwindowname");
  }

  async focus(title: string): Promise<void> {
    await this.xdotool("windowactivate", "--sync", await this.find(title));
  }

  async minimize(title: string): Promise<void> {
    await this.xdotool("windowminimize", "--sync", await this.find(title));
  }

  async close(title: string): Promise<void> {
    await this.focus(title);
    await this.xdotool("key", "alt+F4");
  }

  /** Opens the first bookmark in the system's folder dialog. Typing a path would race with GTK's completion. */
  async chooseBookmarkedFolder(): Promise<void> {
    await this.focus(FOLDER_DIALOG);
    await waitFor("the folder dialog to close", async () => {
      await this.xdotool("key", "--delay", "500", "alt+1", "alt+o");
      return !(await this.titles()).includes(FOLDER_DIALOG);
    });
  }

  /** Presses one of a dialog's two buttons. */
  async answer(title: string, button: "left" | "right"): Promise<void> {
    await this.focus(title);
    await this.click(await this.find(title), button === "left" ? 0.25 : 0.75, 0.9);
  }

  /** Clicks the tray icon, then the top of the menu that opens. */
  async clickFirstTrayItem(): Promise<void> {
    await this.click(await this.find("nudge-desktop"), 0.5, 0.5);
    const menu = await waitFor("the tray menu", () =>
      this.xdotool("search", "--onlyvisible", "--maxdepth", "1", "--class", "nudge"),
    );
    await this.click(menu, 0.5, 0.1);
  }

  /** Clicks a point given as shares of the window's width and height. */
  private async click(window: string, across: number, down: number): Promise<void> {
    const [width, height] =
      (await this.xdotool("getwindowgeometry", window)).split(": ").at(-1)?.split("x").map(Number) ?? [];
    await this.xdotool(
      "mousemove",
      "--window",
      window,
      Math.round(width * across),
      Math.round(height * down),
      "click",
      1,
    );
  }
}
