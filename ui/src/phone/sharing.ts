import { computer } from "../state/computer";

/** Whether phones may use a folder: it is a shared one, or inside one. */
export function isShared(path: string): boolean {
  const parts = (path: string): string[] => path.split(/[\\/]/).filter(Boolean);
  const wanted = parts(path);
  return computer.value.sharedFolders.some((shared) => parts(shared.path).every((part, at) => part === wanted[at]));
}
