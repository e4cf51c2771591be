import { Check, ChevronDown, Link, MessagesSquare, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { GiveToAgent } from "../agents/GiveToAgent";
import type { Board, Card } from "../api/types";
import { MoveChoices } from "../board/MoveChoices";
import { trashCard } from "../board/trashCard";
import { askAbout } from "../chat/placement";
import { Button } from "../design/Button";
import { Menu } from "../design/Menu";
import { showToast } from "../design/notices";
import { AutoStartButton } from "../schedule/AutoStart";
import { boardPath, cardPath, listAt } from "../state/boards";
import { moveCard } from "../state/cards";
import { isOpen } from "../state/jobs";

interface ActionsProps {
  board: Board;
  card: Card;
  prepare: () => Promise<string | undefined>;
  /** Goes back to the board, or from a subtask to its card. */
  leave: () => void;
}

export function Actions({ board, card, prepare, leave }: ActionsProps): VNode {
  const { route } = useLocation();
  const list = card.parentCardId ? undefined : board.lists.find(({ id }) => id === card.listId);
  const done = list?.stage === "review" ? listAt(board, "done") : undefined;

  function trash(): Promise<void> {
    leave();
    return trashCard(card);
  }

  function ask(): void {
    route(boardPath(board.id));
    askAbout(card);
  }

  return (
    <div class="row wrap">
      {done && (
        <Button look="primary" icon={Check} onPress={() => moveCard(card.id, done.id).then(leave)}>
          Mark done
        </Button>
      )}
      {!isOpen(card.job) && (
        <GiveToAgent board={board} look={done || card.completed ? "tinted" : "primary"} prepare={prepare} />
      )}
      <AutoStartButton board={board} card={card} prepare={prepare} />
      <div class="card-placing row">
        {list && (
          <Menu
            label={`Move to another list, now in ${list.title}`}
            items={() => <MoveChoices board={board} card={card} />}
          >
            <span class="one-line">{list.title}</span> <ChevronDown />
          </Menu>
        )}
        <div class="card-tools">
          <Button look="quiet" icon={MessagesSquare} label="Ask about this card" onPress={ask} />
          <Button look="quiet" icon={Link} label="Copy link" onPress={() => copyLink(card)} />
          <Button look="quiet" icon={Trash2} label="Delete card" onPress={trash} />
        </div>
      </div>
    </div>
  );
}

async function copyLink({ id, boardId }: Card): Promise<void> {
  const link = location.origin + cardPath(boardId, id);
  try {
    await navigator.clipboard.writeText(link);
    showToast({ id: "link", tone: "good", text: "Link copied." });
  } catch {
    showToast({ id: "link", tone: "neutral", title: "Copy this link yourself", text: link });
  }
}
