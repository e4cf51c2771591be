import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import type { Board } from "../api/types";
import { Menu, MenuGroup, MenuItem } from "../design/Menu";
import { NameDialog } from "../design/NameDialog";
import { showDialog } from "../design/showDialog";
import { boardPath, boards, createBoard, renameBoard } from "../state/boards";
import { computer } from "../state/computer";

export function BoardSwitcher({ board }: { board?: Board }): VNode {
  const { route } = useLocation();
  const [naming, setNaming] = useState<"new" | "this">();
  const close = (): void => setNaming(undefined);
  const create = async (title: string): Promise<void> => route(boardPath((await createBoard(title)).id));
  const items = (): VNode => (
    <>
      <MenuGroup title="Your boards">
        {boards.value.map(({ id, title }) => (
          <MenuItem key={id} text={title} checked={id === board?.id} onPress={() => route(boardPath(id))} />
        ))}
      </MenuGroup>
      <hr class="menu-line" />
      <MenuItem text="New board…" onPress={() => setNaming("new")} />
      {board && <MenuItem text="Rename this board…" onPress={() => setNaming("this")} />}
      {board && computer.value.isOwner && (
        <>
          <MenuItem
            text="Board settings…"
            onPress={() => showDialog(import("../boardSettings/BoardSettingsDialog"), { board })}
          />
          {boards.value.length > 1 && (
            <MenuItem
              text="Delete this board…"
              onPress={() => showDialog(import("../boardSettings/DeleteBoardDialog"), { board })}
            />
          )}
        </>
      )}
    </>
  );
  return (
    <>
      <Menu look="quiet" small icon={ChevronDown} label="Switch board" items={items} />
      {naming === "new" && <NameDialog title="New board" action="Create board" onSave={create} onClose={close} />}
      {naming === "this" && board && (
        <NameDialog
          title="Rename this board"
          action="Rename"
          name={board.title}
          onSave={(title) => renameBoard(board.id, title)}
          onClose={close}
        />
      )}
    </>
  );
}
