import "./BoardScreen.css";
import { MessagesSquare, SearchX, SquareKanban } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useRoute } from "preact-iso/router";
import { Doorstep } from "../app/Doorstep";
import { useTitle } from "../app/useTitle";
import { WindowLink } from "../app/WindowLink";
import { CardDialog } from "../card/CardDialog";
import { ChatPane } from "../chat/ChatPane";
import { chatBesideBoard as chatBeside, phoneTab as tab } from "../chat/placement";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { boards, lastBoardId } from "../state/boards";
import { filterOf } from "../state/filters";
import { BoardHeader } from "./BoardHeader";
import { FilterBar } from "./filter/FilterBar";
import { Lists } from "./Lists";

export function BoardScreen(): VNode {
  const { boardId, cardId } = useRoute().params;
  const board = boards.value.find(({ id }) => id === boardId);
  const filterButton = useRef<HTMLButtonElement>(null);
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
  const filter = filterOf(board.id);
  const filtering = filter.value !== null;
  const toggleFilter = (): void => {
    filter.value = filtering ? null : {};
    tab.value = "board";
    if (filtering) filterButton.current?.focus();
  };
  return (
    <div class="board-screen" data-tab={tab.value} data-chat-beside={chatBeside.value}>
      <BoardHeader
        board={board}
        chatBeside={chatBeside}
        filtering={filtering}
        filterButton={filterButton}
        onFilter={toggleFilter}
      />
      <Lists key={board.id} board={board}>
        {filtering && <FilterBar board={board} onClose={toggleFilter} />}
      </Lists>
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
