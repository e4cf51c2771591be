import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { call } from "../api/client";
import type { Board } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import type { Closable } from "../design/showDialog";
import { boardPath } from "../state/boards";

export default function DeleteBoardDialog({ board, onClose }: { board: Board } & Closable): VNode {
  const { route } = useLocation();

  async function remove(): Promise<void> {
    const [next] = (await call("delete_board", { boardId: board.id })).boards;
    route(next ? boardPath(next.id) : "/", true);
  }

  return (
    <ActionDialog title={`Delete “${board.title}”?`} action="Delete board" onAct={remove} onClose={onClose}>
      <p>
        All its cards, comments, canvases, jobs and output files go for good, and so does its trash. An earlier backup
        can bring back all but the output files.
      </p>
      <p class="soft">The files in your folders stay as they are.</p>
    </ActionDialog>
  );
}
