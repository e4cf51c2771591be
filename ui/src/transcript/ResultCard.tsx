import "./ResultCard.css";
import { ChevronRight, Columns3, type LucideIcon, Shapes, SquareKanban, StickyNote, Tag } from "lucide-preact";
import type { VNode } from "preact";
import { isPending, JobBadge } from "../agents/JobBadge";
import { call, hasCode } from "../api/client";
import type { Entity, EntityKind } from "../api/types";
import { useLoad } from "../api/useLoad";
import { makeRoom } from "../chat/placement";
import { boards } from "../state/boards";
import { cards, rememberCards } from "../state/cards";
import { MakeTaskButton } from "./MakeTaskButton";

const KINDS: Record<EntityKind, { icon: LucideIcon; name: string }> = {
  board: { icon: SquareKanban, name: "Board" },
  list: { icon: Columns3, name: "List" },
  label: { icon: Tag, name: "Label" },
  card: { icon: StickyNote, name: "Card" },
  canvas: { icon: Shapes, name: "Canvas" },
};

interface ResultCardProps {
  entity: Entity;
  /** The chat whose agent suggests giving this card to an agent. */
  proposedIn?: string;
}

/** Something that a chat made. A card is shown as it is now, with its list and its job. */
export function ResultCard({ entity, proposedIn }: ResultCardProps): VNode {
  const { value: missing } = useLoad(() => isMissing(entity), [entity.id]);
  const card = cards.value.get(entity.id);
  const gone = card ? card.deletedAt !== null : missing;
  const list = boards.value.find(({ id }) => id === card?.boardId)?.lists.find(({ id }) => id === card?.listId);
  const { icon: Icon, name } = KINDS[entity.kind];
  const title = card?.title ?? entity.title;
  const suggested = proposedIn && !gone && card?.proposedBy;
  return (
    <article class="result-card" aria-label={`${name}: ${title}`}>
      <Icon class="result-card-icon" />
      <div class="result-card-words" dir="auto">
        {gone ? (
          <s>{title}</s>
        ) : (
          <a class="stretched-link" href={entity.url} onClick={entity.kind === "card" ? undefined : makeRoom}>
            {title}
          </a>
        )}
        <p class="soft">{gone ? "Deleted" : list ? `${name} · ${list.title}` : name}</p>
        {card?.job && !gone && <JobBadge job={card.job} pending={isPending(card.job, list?.stage)} />}
        {suggested && <MakeTaskButton look="primary" task={{ chatId: proposedIn, cardId: entity.id }} />}
      </div>
      {!gone && <ChevronRight />}
    </article>
  );
}

/** Also fetches a card that the page has not heard of. */
async function isMissing({ kind, id }: Entity): Promise<boolean> {
  if (kind !== "card" || cards.value.has(id)) return false;
  try {
    rememberCards((await call("get_card", { cardId: id })).card);
    return false;
  } catch (error) {
    if (hasCode(error, "notFound")) return true;
    throw error;
  }
}
