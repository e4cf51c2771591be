import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Dialog } from "../design/Dialog";
import { attempt } from "../design/notices";
import { LoadFailure } from "../design/Status";
import { TextField } from "../design/TextField";
import { listTitleOf } from "./nodes/CardBody";
import { KINDS } from "./nodes/kinds";

const MOST_SHOWN = 20;

interface CardPickerProps {
  boardId: string;
  onAdd: (cardId: string) => Promise<void>;
  onClose: () => void;
}

export function CardPicker({ boardId, onAdd, onClose }: CardPickerProps): VNode {
  const [typed, setTyped] = useState("");
  const query = typed.trim();
  const { value: found, ...loading } = useLoad(search, [query]);

  function search(): Promise<{ cards: Card[]; nextCursor?: string }> {
    const scope = { boardId, limit: MOST_SHOWN };
    return query ? call("search_cards", { ...scope, query }) : call("list_cards", scope);
  }

  async function pick(card?: Card): Promise<void> {
    if (!card) return;
    onClose();
    await onAdd(card.id);
  }

  return (
    <Dialog forTyping label={KINDS.card.add} onClose={onClose}>
      <div class="stack">
        <TextField
          label="Search cards"
          placeholder="Search this board’s cards"
          value={typed}
          onInput={setTyped}
          onSubmit={async () => pick((await search()).cards[0])}
        />
        <LoadFailure {...loading} />
        <ul aria-label="Cards">
          {found?.cards.map((card) => (
            <li key={card.id}>
              <button type="button" class="menu-item row" onClick={() => attempt(() => pick(card))}>
                <span class="grow one-line">{card.title}</span>
                <span class="soft">{listTitleOf(card)}</span>
              </button>
            </li>
          ))}
        </ul>
        <p class="soft" role="status">
          {found?.cards.length === 0 && (query ? "No card has these words." : "This board has no cards yet.")}
          {found?.nextCursor && "There are more. Type to narrow them down."}
        </p>
      </div>
    </Dialog>
  );
}
