import "./CardTile.css";
import { Ellipsis, MessageSquare } from "lucide-preact";
import type { VNode } from "preact";
import { GiveToAgent } from "../agents/GiveToAgent";
import { isPending, JobBadge } from "../agents/JobBadge";
import type { Board, Card, Stage } from "../api/types";
import { formatCount } from "../design/format";
import { Menu } from "../design/Menu";
import { cardPath } from "../state/boards";
import { isOpen } from "../state/jobs";
import { dragging } from "./drag/dragging";
import { cancelKeyboardDrag, dragByKeyboard, KEYBOARD_HELP } from "./drag/keyboard";
import { dragByPointer } from "./drag/pointer";
import { MoveChoices } from "./MoveChoices";

interface CardTileProps {
  board: Board;
  card: Card;
  stage: Stage | null;
  dropAbove: boolean;
}

export function CardTile({ board, card, stage, dropAbove }: CardTileProps): VNode {
  const job = card.completed && !isOpen(card.job) ? null : card.job;
  return (
    <li class="tile-slot" data-card={card.id} data-drop-above={dropAbove}>
      <div
        class="tile stack"
        data-lifted={dragging.value === card.id}
        data-completed={card.completed}
        onPointerDown={(event) => dragByPointer(event, event.currentTarget, card)}
      >
        <div>
          <div class="tile-menu">
            <Menu
              look="quiet"
              small
              icon={Ellipsis}
              label="Move to"
              items={() => <MoveChoices board={board} card={card} />}
            />
          </div>
          <a
            class="tile-title"
            href={cardPath(board.id, card.id)}
            dir="auto"
            draggable={false}
            aria-describedby={KEYBOARD_HELP.id}
            onKeyDown={(event) => dragByKeyboard(event, board, card)}
            onBlur={cancelKeyboardDrag}
          >
            {card.title}
          </a>
          {card.preview && <p class="tile-preview soft">{card.preview}</p>}
        </div>
        {(job || card.commentCount > 0) && (
          <div class="tile-facts row">
            {job && <JobBadge job={job} pending={isPending(job, stage)} />}
            {card.commentCount > 0 && (
              <span class="tile-comments row soft" role="img" aria-label={formatCount(card.commentCount, "comment")}>
                <MessageSquare /> {card.commentCount}
              </span>
            )}
          </div>
        )}
        {!isOpen(card.job) && !card.completed && (
          <div class="tile-actions">
            <GiveToAgent look={stage === "review" ? "quiet" : "tinted"} small prepare={() => card.id} />
          </div>
        )}
      </div>
    </li>
  );
}
