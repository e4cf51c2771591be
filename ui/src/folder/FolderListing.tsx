import { ChevronRight, Folder as FolderIcon, History, House } from "lucide-preact";
import type { VNode } from "preact";
import type { Folder, Folders } from "../api/types";
import { Button } from "../design/Button";
import { computer } from "../state/computer";

interface ListingProps {
  listing?: Folders;
  /** Without a path it opens the home folder, or a phone's shared folders. */
  onOpen: (path?: string) => void;
}

export function RecentFolders({ listing, onOpen }: ListingProps): VNode | null {
  if (!listing?.recent.length) return null;
  return (
    <nav class="folder-recent row wrap" aria-label="Recent folders">
      <span class="soft">Recent</span>
      {listing.recent.map(({ name, path }) => (
        <Button key={path} small look="tinted" icon={History} label={path} onPress={() => onOpen(path)}>
          <span class="one-line">{name}</span>
        </Button>
      ))}
    </nav>
  );
}

export function FolderTrail({ listing, onOpen }: ListingProps): VNode {
  const top = computer.value.isOwner ? "Home folder" : "Shared folders";
  return (
    <nav class="folder-trail row wrap" aria-label="Parent folders">
      <Button look="quiet" small icon={House} label={top} onPress={() => onOpen()} />
      {listing?.trail.map((folder, index, trail) => (
        <span class="row" key={folder.path}>
          {index > 0 && <ChevronRight />}
          <Button
            look="quiet"
            small
            aria-current={index === trail.length - 1 ? "location" : undefined}
            onPress={() => onOpen(folder.path)}
          >
            <span class="one-line">{folder.name}</span>
          </Button>
        </span>
      ))}
    </nav>
  );
}

export function FolderList({ listing, filtered, onOpen }: ListingProps & { filtered: boolean }): VNode {
  const row = ({ name, path }: Folder): VNode => (
    <li key={path}>
      <button type="button" class="menu-item row" onClick={() => onOpen(path)}>
        <FolderIcon />
        <span class="one-line">{name}</span>
      </button>
    </li>
  );
  const none = filtered ? "No folder here has that in its name." : "There are no folders inside this one.";
  return (
    <ul class="folder-list" aria-label="Folders">
      {listing?.more && <li class="soft">Only the first 1,000 are shown. Type part of a name to find another.</li>}
      {listing?.folders.map(row)}
      {listing?.folders.length === 0 && <li class="soft">{none}</li>}
    </ul>
  );
}
