import { signal } from "@preact/signals";
import { call } from "../api/client";
import { computer } from "../state/computer";

/** Set while the page's own folder dialog is open; called with whether a folder was set. */
export const folderRequest = signal<((chosen: boolean) => void) | null>(null);

/** Lets the user set the folder that agents work in. False if they cancel. */
export async function chooseFolder(): Promise<boolean> {
  if (window.nudgeWindow) {
    const { path } = await call("pick_folder", {});
    if (path) await call("set_workspace", { path });
    return path !== null;
  }
  const chosen = await new Promise<boolean>((resolve) => {
    folderRequest.value = resolve;
  });
  folderRequest.value = null;
  return chosen;
}

export async function ensureFolder(): Promise<boolean> {
  return computer.value.workspace !== null || chooseFolder();
}
