import { ListTree, type LucideIcon, MessageSquare, SquareCheckBig } from "lucide-preact";
import type { VNode } from "preact";
import type { Board, Card, Tally } from "../api/types";
import { Avatar, DueBadge, LabelChip, PriorityBadge } from "../design/Chips";
import { formatCount } from "../design/format";
import { AutoStartChip } from "../schedule/AutoStartChip";

interface CardFactsProps {
  board: Board;
  card: Card;
}

export function CardLabels({ board, card }: CardFactsProps): VNode[] {
  return board.labels
    .filter(({ id }) => card.labelIds.includes(id))
    .map((label) => <LabelChip key={label.id} label={label} />);
}

/** What can be told about a card at a glance. */
export function CardFacts({ card }: Pick<CardFactsProps, "card">): VNode {
  return (
    <>
      {card.autoStart && <AutoStartChip autoStart={card.autoStart} />}
      {card.priority && <PriorityBadge priority={card.priority} />}
      {card.dueDate && <DueBadge dueDate={card.dueDate} completed={card.completed} />}
      {card.checklist.total > 0 && <Progress name="Checklist" icon={SquareCheckBig} {...card.checklist} />}
      {card.subtasks.total > 0 && <Progress name="Subtasks" icon={ListTree} {...card.subtasks} />}
      {card.commentCount > 0 && (
        <span class="fact" role="img" aria-label={formatCount(card.commentCount, "comment")}>
          <MessageSquare /> {card.commentCount}
        </span>
      )}
    </>
  );
}

export function CardAssignees({ board, card }: CardFactsProps): VNode[] {
  return board.members
    .filter(({ id }) => card.assigneeIds.includes(id))
    .map(({ id, displayName }) => <Avatar key={id} name={displayName} />);
}

function Progress({ name, icon: Icon, done, total }: Tally & { name: string; icon: LucideIcon }): VNode {
  const words = `${name}: ${done} of ${total} done`;
  return (
    <span class="fact" data-tone={done === total ? "good" : "neutral"} role="img" aria-label={words} title={words}>
      <Icon /> {done}/{total}
    </span>
  );
}
