import type { Signal } from "@preact/signals";
import { Folder, ListFilter, Trash2 } from "lucide-preact";
import type { Ref, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Board } from "../api/types";
import { AppHeader } from "../app/AppHeader";
import { changeFolderOf, folderOf } from "../boardSettings/boardFolder";
import { ChatToggle } from "../chat/placement";
import { Button } from "../design/Button";
import { computer } from "../state/computer";
import { TrashDialog } from "../trash/TrashDialog";

interface BoardHeaderProps {
  board: Board;
  chatBeside: Signal<boolean>;
  filtering: boolean;
  filterButton: Ref<HTMLButtonElement>;
  onFilter: () => void;
}

export function BoardHeader({ board, chatBeside, filtering, filterButton, onFilter }: BoardHeaderProps): VNode {
  const { isOwner } = computer.value;
  const workspace = folderOf(board.id);
  const [trashOpen, setTrashOpen] = useState(false);
  return (
    <>
      <AppHeader board={board}>
        {workspace && isOwner && (
          <div class="board-header-folder">
            <Button
              look="quiet"
              icon={Folder}
              label={`Change the folder, now ${workspace.name}`}
              onPress={() => changeFolderOf(board.id)}
            >
              <span class="one-line">{workspace.name}</span>
            </Button>
          </div>
        )}
        <Button
          look="quiet"
          icon={ListFilter}
          label="Filter"
          buttonRef={filterButton}
          aria-pressed={filtering}
          onPress={onFilter}
        >
          <span class="when-roomy">Filter</span>
        </Button>
        <div class="board-header-chat">
          <ChatToggle shown={chatBeside} />
        </div>
        <Button look="quiet" icon={Trash2} label="Trash" aria-haspopup="dialog" onPress={() => setTrashOpen(true)} />
      </AppHeader>
      {trashOpen && <TrashDialog key={board.id} board={board} onClose={() => setTrashOpen(false)} />}
    </>
  );
}
