import { CircleCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { call, hasCode } from "../../api/client";
import { onChange } from "../../api/follow";
import type { CanvasNode, Card } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { CardFacts } from "../../board/CardFacts";
import { Badge, LoadFailure } from "../../design/Status";
import { boards, cardPath } from "../../state/boards";

export function CardBody({ node }: { node: CanvasNode }): VNode | null {
  const cardId = node.content ?? "";
  const { value: card, ...loading } = useLoad(() => readCard(cardId), [cardId]);
  useEffect(() => onChange("card", (change) => change.card.id === cardId && loading.reload()), [cardId]);

  if (card === undefined) return <LoadFailure {...loading} />;
  if (card === null || card.deletedAt) {
    return <p class="canvas-node-text soft">This card was deleted. It shows again if you restore it from the trash.</p>;
  }
  return (
    <a class="canvas-node-text canvas-card stack" href={cardPath(card.boardId, card.id)} draggable={false}>
      <strong>
        {card.icon} {card.title}
      </strong>
      <span class="row wrap soft">
        {listTitleOf(card)}
        <CardFacts card={card} />
        {card.completed && <Badge tone="good" icon={CircleCheck} text="Completed" />}
      </span>
      {card.preview && <span class="soft">{card.preview}</span>}
    </a>
  );
}

export function listTitleOf(card: Card): string | undefined {
  return boards.value.find(({ id }) => id === card.boardId)?.lists.find(({ id }) => id === card.listId)?.title;
}

async function readCard(cardId: string): Promise<Card | null> {
  try {
    return (await call("get_card", { cardId })).card;
  } catch (error) {
    if (hasCode(error, "notFound")) return null;
    throw error;
  }
}
