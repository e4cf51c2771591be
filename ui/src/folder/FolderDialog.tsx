import "./FolderDialog.css";
import { ChevronRight, Folder } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { Callout } from "../design/Status";
import { TextField } from "../design/TextField";
import { computer } from "../state/computer";
import { folderRequest } from "./chooseFolder";

export function FolderDialog(): VNode | null {
  return folderRequest.value && <FolderBrowser onDone={folderRequest.value} />;
}

function FolderBrowser({ onDone }: { onDone: (chosen: boolean) => void }): VNode {
  const { workspace } = computer.value;
  const [wanted, setWanted] = useState({ path: workspace?.exists ? workspace.path : undefined });
  const [typed, setTyped] = useState<string>();
  const browser = useRef<HTMLDivElement>(null);
  const { value: listing, error } = useLoad(() => call("list_folders", wanted), [wanted]);
  const path = typed ?? wanted.path ?? listing?.trail.at(-1)?.path ?? "";

  function open(path: string): void {
    setTyped(undefined);
    setWanted({ path });
    // The pressed button is about to go; the keyboard carries on from the top of the new listing.
    browser.current?.focus();
  }

  async function choose(): Promise<void> {
    await call("set_workspace", { path: path.trim() });
    onDone(true);
  }

  const footer = (
    <>
      <Button onPress={() => onDone(false)}>Cancel</Button>
      <Button look="primary" disabled={!path.trim()} onPress={choose}>
        Use this folder
      </Button>
    </>
  );
  return (
    <Dialog label="Choose a folder" footer={footer} onClose={() => onDone(false)}>
      <div class="stack">
        <p class="soft">Agents read and change the files in this folder when you give them a card.</p>
        <TextField label="Folder path" value={path} onInput={setTyped} onSubmit={() => open(path.trim())} />
        {error && <Callout tone="bad" text={error} />}
        <div class="folders" ref={browser} tabIndex={-1}>
          <nav class="folder-trail row wrap" aria-label="Parent folders">
            {listing?.trail.map((folder, index) => (
              <span class="row" key={folder.path}>
                {index > 0 && <ChevronRight />}
                <Button look="quiet" small onPress={() => open(folder.path)}>
                  <span class="one-line">{folder.name}</span>
                </Button>
              </span>
            ))}
          </nav>
          <ul class="folder-list" aria-label="Folders">
            {listing?.folders.map((folder) => (
              <li key={folder.path}>
                <button type="button" class="menu-item row" onClick={() => open(folder.path)}>
                  <Folder />
                  <span class="one-line">{folder.name}</span>
                </button>
              </li>
            ))}
            {listing?.folders.length === 0 && <li class="soft">There are no folders inside this one.</li>}
            {listing?.more && <li class="soft">Only the first 1,000 are shown. Type a path to reach another.</li>}
          </ul>
        </div>
      </div>
    </Dialog>
  );
}
