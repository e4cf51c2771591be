import "./FolderDialog.css";
import { FolderPlus } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { NameDialog } from "../design/NameDialog";
import { Callout } from "../design/Status";
import { TextField } from "../design/TextField";
import { type FolderQuestion, folderRequest } from "./chooseFolder";
import { FolderList, FolderTrail, RecentFolders } from "./FolderListing";

export function FolderDialog(): VNode | null {
  return folderRequest.value && <FolderBrowser {...folderRequest.value} />;
}

function FolderBrowser({ purpose, start, use, onDone }: FolderQuestion & { onDone: (chosen: boolean) => void }): VNode {
  const [wanted, setWanted] = useState({ path: start, query: "" });
  const [typed, setTyped] = useState<string>();
  const [naming, setNaming] = useState(false);
  const browser = useRef<HTMLDivElement>(null);
  const { value: listing, error } = useLoad(
    () => call("list_folders", { path: wanted.path, query: wanted.query.trim() || undefined }),
    [wanted],
  );
  // A folder that cannot be read leaves the last good one on screen, to go on from.
  const listed = listing?.trail.at(-1)?.path;
  const here = error ? listed : (wanted.path ?? listed);
  const path = (typed ?? here ?? "").trim();

  function open(path?: string): void {
    setTyped(undefined);
    setWanted({ path, query: "" });
    // The pressed button is about to go; the keyboard carries on from the top of the new listing.
    browser.current?.focus();
    browser.current?.querySelector("ul")?.scrollTo(0, 0);
  }

  async function create(parent: string, name: string): Promise<void> {
    open((await call("create_folder", { path: parent, name })).trail.at(-1)?.path);
  }

  async function choose(): Promise<void> {
    await use(path);
    onDone(true);
  }

  const footer = (
    <>
      <Button onPress={() => onDone(false)}>Cancel</Button>
      <Button look="primary" disabled={!path} onPress={choose}>
        Use this folder
      </Button>
    </>
  );
  return (
    <>
      <Dialog label="Choose a folder" footer={footer} onClose={() => onDone(false)}>
        <div class="stack">
          <p class="soft">{purpose}</p>
          <RecentFolders listing={listing} onOpen={open} />
          <TextField
            label="Folder path"
            placeholder="Folder path"
            value={typed ?? here ?? ""}
            onInput={setTyped}
            onSubmit={() => setWanted({ path: path || undefined, query: "" })}
          />
          <div role="alert" class="folder-problem">
            {error && <Callout tone="bad" text={error} />}
          </div>
          <div class="folders" ref={browser} tabIndex={-1}>
            <FolderTrail listing={listing} onOpen={open} />
            {listed && (
              <div class="folder-tools row">
                <TextField
                  look="bare"
                  label="Filter folders"
                  placeholder="Filter by name"
                  value={wanted.query}
                  onInput={(query) => setWanted({ path: here, query })}
                  onSubmit={() => browser.current?.querySelector<HTMLElement>("li button")?.focus()}
                />
                <Button look="quiet" small icon={FolderPlus} onPress={() => setNaming(true)}>
                  New folder
                </Button>
              </div>
            )}
            <FolderList listing={listing} filtered={wanted.query.trim() !== ""} onOpen={open} />
          </div>
        </div>
      </Dialog>
      {naming && here && (
        <NameDialog
          title="New folder"
          action="Create"
          onSave={(name) => create(here, name)}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}
