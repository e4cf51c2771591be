import { SquareKanban } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { boardPath, createBoard, homeBoard } from "../state/boards";
import { Doorstep } from "./Doorstep";

/** Goes on to the board that was open last, or to the first. */
export function Home(): VNode | null {
  const { route } = useLocation();
  const board = homeBoard.value;
  useLayoutEffect(() => {
    if (board) route(boardPath(board.id), true);
  }, [board]);
  if (board) return null;
  return (
    <Doorstep>
      <EmptyState icon={SquareKanban} title="No board yet" text="A board holds the cards that you give to agents.">
        <Button look="primary" onPress={() => createBoard("My board")}>
          Make a board
        </Button>
      </EmptyState>
    </Doorstep>
  );
}
