import { Folder, Plus, X } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import { Button } from "../design/Button";
import { browseFolders } from "../folder/chooseFolder";
import { computer } from "../state/computer";
import { isShared } from "./sharing";

export function SharedFolders(): VNode {
  const { sharedFolders, workspace } = computer.value;
  const setShared = (path: string, shared: boolean): Promise<unknown> => call("set_folder_shared", { path, shared });
  const browse = (): Promise<boolean> =>
    browseFolders({
      purpose: "Paired phones can have agents read and change everything in this folder.",
      use: (path) => setShared(path, true),
    });
  return (
    <section class="stack" aria-label="Shared folders">
      <div>
        <h3>Shared folders</h3>
        <p class="soft">
          {sharedFolders.length > 0
            ? "Phones chat and start jobs in these, and in the folders inside them."
            : "None yet. Phones can use your boards, but cannot chat or start jobs."}
        </p>
      </div>
      {sharedFolders.map(({ name, path }) => (
        <div key={path} class="row">
          <Folder />
          <p class="grow">
            {name} <span class="soft">{path}</span>
          </p>
          <Button small look="quiet" icon={X} label={`Stop sharing ${name}`} onPress={() => setShared(path, false)} />
        </div>
      ))}
      <div class="row wrap">
        {workspace?.exists && !isShared(workspace.path) && (
          <Button small look="tinted" icon={Plus} onPress={() => setShared(workspace.path, true)}>
            <span class="one-line">Share “{workspace.name}”</span>
          </Button>
        )}
        <Button small icon={Plus} onPress={browse}>
          Share another folder…
        </Button>
      </div>
    </section>
  );
}
