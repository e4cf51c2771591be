import "./CardTile.css";
import { CircleCheck, Ellipsis } from "lucide-preact";
import type { VNode } from "preact";
import { GiveToAgent } from "../agents/GiveToAgent";
import { isPending, JobBadge } from "../agents/JobBadge";
import type { Board, Card, Stage } from "../api/types";
import { Button } from "../design/Button";
import { Menu } from "../design/Menu";
import { cardPath } from "../state/boards";
import { dismissProposal } from "../state/cards";
import { isOpen } from "../state/jobs";
import { CardActions } from "./CardActions";
import { CardAssignees, CardFacts, CardLabels } from "./CardFacts";
import { dragCard } from "./drag/dragCard";
import { dragging } from "./drag/dragging";
import { cancelKeyboardDrag, dragByKeyboard, KEYBOARD_HELP } from "./drag/keyboard";

interface CardTileProps {
  board: Board;
  card: Card;
  stage: Stage | null;
}

export function CardTile({ board, card, stage }: CardTileProps): VNode {
  const job = card.completed && !isOpen(card.job) ? null : card.job;
  const canBeGiven = !isOpen(card.job) && !card.completed;
  const assignees = <CardAssignees board={board} card={card} />;
  return (
    <div
      class="tile stack"
      data-lifted={dragging.value === card.id}
      data-completed={card.completed}
      onPointerDown={(event) => dragCard(event, event.currentTarget, card)}
    >
      <div>
        <div class="tile-menu">
          <Menu
            look="quiet"
            small
            icon={Ellipsis}
            label="Card actions"
            items={() => <CardActions board={board} card={card} />}
          />
        </div>
        <div class="tile-labels row wrap">
          <CardLabels board={board} card={card} />
        </div>
        <div class="tile-title" dir="auto">
          {card.completed && <CircleCheck class="tile-tick" role="img" aria-label="Completed" />}
          {card.icon && `${card.icon} `}
          <a
            class="stretched-link"
            href={cardPath(board.id, card.id)}
            draggable={false}
            aria-describedby={KEYBOARD_HELP.id}
            onKeyDown={(event) => dragByKeyboard(event, board, card)}
            onBlur={cancelKeyboardDrag}
          >
            {card.title}
          </a>
        </div>
        {card.preview && <p class="tile-preview soft">{card.preview}</p>}
      </div>
      <div class="tile-facts row wrap">
        {job && <JobBadge job={job} pending={isPending(job, stage)} />}
        <CardFacts card={card} />
        {(!canBeGiven || card.proposedBy) && assignees}
      </div>
      {canBeGiven && card.proposedBy && <Proposal board={board} card={card} />}
      {canBeGiven && !card.proposedBy && (
        <div class="tile-facts tile-handover row wrap">
          <GiveToAgent board={board} look={stage === "review" ? "quiet" : "tinted"} small prepare={() => card.id} />
          {assignees}
        </div>
      )}
    </div>
  );
}

function Proposal({ board, card }: { board: Board; card: Card }): VNode {
  return (
    <div class="tile-proposal row wrap">
      <p class="soft">Suggested by {card.proposedBy}</p>
      <GiveToAgent board={board} look="primary" small prepare={() => card.id} />
      <Button look="quiet" small onPress={() => dismissProposal(card.id)}>
        Dismiss
      </Button>
    </div>
  );
}
