import "./CardRow.css";
import type { ComponentChildren, VNode } from "preact";
import type { Card } from "../api/types";
import { boards, cardPath } from "../state/boards";
import { CardFacts, CardLabels } from "./CardFacts";

interface CardRowProps {
  card: Card;
  onOpen?: () => void;
  /** A control at the start of the row. */
  children?: ComponentChildren;
}

/** A card away from its board, which says where it is from. */
export function CardRow({ card, onOpen, children }: CardRowProps): VNode {
  const board = boards.value.find(({ id }) => id === card.boardId);
  const list = board?.lists.find(({ id }) => id === card.listId);
  const place = [board?.title, card.parentCardId ? "Subtask" : list?.title, card.completed && !children && "Completed"];
  return (
    <li class="card-row" data-completed={card.completed}>
      {children}
      <div class="card-row-words row wrap grow">
        <div class="card-row-title">
          {card.icon && `${card.icon} `}
          <a class="stretched-link" href={cardPath(card.boardId, card.id)} dir="auto" onClick={onOpen}>
            {card.title}
          </a>
          <p class="soft one-line">{place.filter(Boolean).join(" · ")}</p>
        </div>
        <div class="row wrap">
          {board && <CardLabels board={board} card={card} />}
          <CardFacts card={card} />
        </div>
      </div>
    </li>
  );
}
