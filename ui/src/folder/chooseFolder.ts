import { signal } from "@preact/signals";
import { call } from "../api/client";
import { computer } from "../state/computer";

export interface FolderQuestion {
  /** What the folder is for, in a sentence. */
  purpose: string;
  /** Where browsing starts; by default the home folder, or a phone's shared folders. */
  start?: string;
  /** If it fails, the dialog stays and shows why. */
  use: (path: string) => unknown;
}

/** Set while the page's own folder dialog is open. */
export const folderRequest = signal<(FolderQuestion & { onDone: (chosen: boolean) => void }) | null>(null);

/** Lets the user browse the computer's folders, from any paired page. False if they cancel. */
export async function browseFolders(question: FolderQuestion): Promise<boolean> {
  const chosen = await new Promise<boolean>((onDone) => {
    folderRequest.value = { ...question, onDone };
  });
  folderRequest.value = null;
  return chosen;
}

/** For the computer's owner: the system's own dialog in the tray app, and otherwise the page's. */
export async function pickFolder(question: FolderQuestion): Promise<boolean> {
  if (!window.nudgeWindow) return browseFolders(question);
  const { path } = await call("pick_folder", {});
  if (path) await question.use(path);
  return path !== null;
}

/** Lets the user set the folder that agents work in. False if they cancel. */
export async function chooseFolder(): Promise<boolean> {
  const { isOwner, workspace } = computer.value;
  if (!isOwner) throw new Error("Choose the folder for jobs on your computer, under “This computer”.");
  return pickFolder({
    purpose: "Agents read and change the files in this folder when you give them a card.",
    start: workspace?.exists ? workspace.path : undefined,
    use: (path) => call("set_workspace", { path }),
  });
}

export async function ensureFolder(): Promise<boolean> {
  return computer.value.workspace !== null || chooseFolder();
}
