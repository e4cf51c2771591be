import type { FolderAccess } from "../api/types";

export const ACCESS: Record<FolderAccess, { name: string; meaning: string }> = {
  standard: { name: "Standard", meaning: "Agents change files in this folder only, and can install what it needs." },
  push: { name: "Allow push", meaning: "Agents can also send changes to GitHub and the like, signed in as you." },
  full: { name: "Full access", meaning: "Agents can do anything you can do on this computer." },
};
