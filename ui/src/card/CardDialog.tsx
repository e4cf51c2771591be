import "./CardDialog.css";
import { Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { allPages } from "../api/allPages";
import { call, hasCode } from "../api/client";
import type { Board, Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { dismissToast } from "../design/notices";
import { Callout, LoadFailure } from "../design/Status";
import { TextField } from "../design/TextField";
import { boardPath, cardPath } from "../state/boards";
import { cards, rememberCards, restoreCard, setCompleted, updateCard } from "../state/cards";
import { Details } from "./Details";
import { IconPicker } from "./IconPicker";
import { Tick } from "./Picker";

export function CardDialog({ board, cardId }: { board: Board; cardId: string }): VNode {
  const { route } = useLocation();
  useEffect(() => dismissToast(cardId), []);
  const listed = cards.value.get(cardId);
  // Lists and live changes carry no description, so each new revision is read in full.
  const full = useLoad(() => readCard(board.id, cardId), [listed?.revision]);
  const card = listed ?? full.value;
  const close = (): void => route(boardPath(board.id));
  const leave = (): void => (card?.parentCardId ? route(cardPath(board.id, card.parentCardId)) : close());
  const heading = card && !card.deletedAt ? <Heading card={card} /> : <h2>{card?.title ?? "Card"}</h2>;
  return (
    <Dialog wide label={card?.title ?? "Card"} heading={heading} onClose={close}>
      <LoadFailure {...full} />
      {card?.deletedAt ? (
        <Callout tone="warn" text="This card is in the trash, which keeps it for 30 days.">
          <Button look="primary" small icon={Undo2} onPress={() => restoreCard(cardId)}>
            Restore
          </Button>
        </Callout>
      ) : (
        card &&
        full.value?.description !== undefined && <Details board={board} card={card} read={full.value} leave={leave} />
      )}
    </Dialog>
  );
}

async function readCard(boardId: string, cardId: string): Promise<Card> {
  try {
    const { card, subtasks } = await call("get_card", { cardId });
    rememberCards(card, ...subtasks);
    return card;
  } catch (error) {
    if (!hasCode(error, "notFound")) throw error;
    const trash = await allPages((paging) => call("list_trash", { boardId, ...paging }));
    const card = trash.flatMap((page) => page.cards).find(({ id }) => id === cardId);
    if (!card) throw error;
    rememberCards(card);
    return card;
  }
}

function Heading({ card }: { card: Card }): VNode {
  return (
    <div class="card-heading">
      <Tick label="Completed" checked={card.completed} onChange={(ticked) => setCompleted(card.id, ticked)} />
      <IconPicker card={card} />
      <Title card={card} />
    </div>
  );
}

function Title({ card }: { card: Card }): VNode {
  const [typed, setTyped] = useState<string>();

  async function save(): Promise<void> {
    const title = typed?.trim();
    setTyped(undefined);
    if (title && title !== card.title) await updateCard(card.id, { title });
  }

  return (
    <TextField
      look="title"
      label="Title"
      value={typed ?? card.title}
      onInput={setTyped}
      onSubmit={save}
      onBlur={save}
      onEscape={typed === undefined ? undefined : () => setTyped(undefined)}
    />
  );
}
