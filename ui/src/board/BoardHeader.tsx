import type { Signal } from "@preact/signals";
import { ChevronDown, Folder, MessagesSquare, Monitor } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import type { Board } from "../api/types";
import { WindowLink } from "../app/WindowLink";
import { Button } from "../design/Button";
import { Logo } from "../design/Logo";
import { Menu, MenuItem } from "../design/Menu";
import { chooseFolder } from "../folder/chooseFolder";
import { boardPath, boards } from "../state/boards";
import { computer } from "../state/computer";

export function BoardHeader({ board, chatBeside }: { board: Board; chatBeside: Signal<boolean> }): VNode {
  const { route } = useLocation();
  const { workspace } = computer.value;
  const otherBoards = (): VNode[] =>
    boards.value.map(({ id, title }) => (
      <MenuItem key={id} text={title} checked={id === board.id} onPress={() => route(boardPath(id))} />
    ));
  return (
    <header class="board-header row">
      <Logo size={28} />
      <div class="row grow">
        <h1 class="one-line">{board.title}</h1>
        {boards.value.length > 1 && (
          <Menu look="quiet" small icon={ChevronDown} label="Switch board" items={otherBoards} />
        )}
      </div>
      {workspace && (
        <div class="board-header-folder">
          <Button look="quiet" icon={Folder} label={`Change the folder, now ${workspace.name}`} onPress={chooseFolder}>
            <span class="one-line">{workspace.name}</span>
          </Button>
        </div>
      )}
      <WindowLink href="/panel" look="quiet">
        <Monitor /> This computer
      </WindowLink>
      <div class="board-header-chat">
        <Button
          look="quiet"
          icon={MessagesSquare}
          aria-pressed={chatBeside.value}
          onPress={() => (chatBeside.value = !chatBeside.value)}
        >
          Chat
        </Button>
      </div>
    </header>
  );
}
