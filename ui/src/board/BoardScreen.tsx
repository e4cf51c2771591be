import "./BoardScreen.css";
import { useSignal } from "@preact/signals";
import { MessagesSquare, SearchX, SquareKanban } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useRoute } from "preact-iso/router";
import type { Board } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Doorstep } from "../app/Doorstep";
import { useTitle } from "../app/useTitle";
import { WindowLink } from "../app/WindowLink";
import { CardDialog } from "../card/CardDialog";
import { ChatPane } from "../chat/ChatPane";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { LoadFailure } from "../design/Status";
import { boards, lastBoardId } from "../state/boards";
import { loadCards } from "../state/cards";
import { stored } from "../state/stored";
import { BoardHeader } from "./BoardHeader";
import { dragging } from "./drag/dragging";
import { KEYBOARD_HELP } from "./drag/keyboard";
import { ListColumn } from "./ListColumn";
import { ListShortcuts } from "./ListShortcuts";
import { NextStep } from "./NextStep";

const chatBeside = stored("chatBeside", true);

export function BoardScreen(): VNode {
  const { boardId, cardId } = useRoute().params;
  const board = boards.value.find(({ id }) => id === boardId);
  // A phone shows the board or the chat. The style sheet applies whichever of the two settings fits the width.
  const tab = useSignal<"board" | "chat">("board");
  useTitle(board?.title ?? "Board not found");
  useEffect(() => {
    if (board) lastBoardId.value = board.id;
  }, [board]);

  if (!board) {
    return (
      <Doorstep>
        <EmptyState icon={SearchX} title="This board is not here" text="The link may be from another computer.">
          <WindowLink href="/" look="primary">
            Open my board
          </WindowLink>
        </EmptyState>
      </Doorstep>
    );
  }
  return (
    <div class="board-screen" data-tab={tab.value} data-chat-beside={chatBeside.value}>
      <BoardHeader board={board} chatBeside={chatBeside} />
      <Lists key={board.id} board={board} />
      <ChatPane boardId={board.id} />
      <nav class="board-tabs" aria-label="Views">
        <Button
          look="quiet"
          icon={SquareKanban}
          aria-pressed={tab.value === "board"}
          onPress={() => (tab.value = "board")}
        >
          Board
        </Button>
        <Button
          look="quiet"
          icon={MessagesSquare}
          aria-pressed={tab.value === "chat"}
          onPress={() => (tab.value = "chat")}
        >
          Chat
        </Button>
      </nav>
      {cardId && <CardDialog key={cardId} board={board} cardId={cardId} />}
    </div>
  );
}

function Lists({ board }: { board: Board }): VNode {
  const loading = useLoad(() => loadCards(board).then(() => true), [board]);
  return (
    <main class="board">
      <div class="board-advice">
        <LoadFailure {...loading} />
        {loading.value && <NextStep board={board} />}
      </div>
      <ListShortcuts board={board} />
      <div
        class="lists"
        data-dragging={dragging.value !== null}
        // Safari lets a touch stop scrolling only if the listener was there before the touch began.
        onTouchMove={(event) => dragging.value && event.preventDefault()}
      >
        {board.lists.map((list) => (
          <ListColumn key={list.id} board={board} list={list} />
        ))}
      </div>
      <p id={KEYBOARD_HELP.id} hidden>
        {KEYBOARD_HELP.text}
      </p>
    </main>
  );
}
