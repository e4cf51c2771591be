import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Tick, withChoice } from "../card/Picker";
import { Disclosure } from "../design/Disclosure";
import { LineField } from "../design/LineField";
import { LoadFailure } from "../design/Status";
import { useCard } from "./useCard";

const MOST_SHOWN = 20;

interface WaitsForProps {
  card: Card;
  chosen: string[];
  onChoose: (cardIds: string[]) => void;
}

export function WaitsFor(props: WaitsForProps): VNode {
  const { length } = props.chosen;
  return (
    <Disclosure summary={`Wait for other cards${length > 0 ? ` (${length})` : ""}`} suggestOpen={length > 0}>
      <Candidates {...props} />
    </Disclosure>
  );
}

function Candidates({ card, chosen, onChoose }: WaitsForProps): VNode {
  const [typed, setTyped] = useState("");
  const query = typed.trim();
  const scope = { boardId: card.boardId, limit: MOST_SHOWN };
  const { value: found, ...loading } = useLoad<{ cards: Card[]; nextCursor?: string }>(
    () => (query ? call("search_cards", { ...scope, query }) : call("list_cards", scope)),
    [query],
  );
  const offered = found?.cards.filter(({ id, completed }) => id !== card.id && !completed).map(({ id }) => id) ?? [];
  const shown = [...chosen.filter((id) => !offered.includes(id)), ...offered];
  return (
    <>
      <LineField label="Search this board’s cards" value={typed} onInput={setTyped} />
      <LoadFailure {...loading} />
      <ul class="tick-list" aria-label="Cards to wait for">
        {shown.map((id) => (
          <li key={id}>
            <Tick checked={chosen.includes(id)} onChange={(ticked) => onChoose(withChoice(chosen, id, ticked))}>
              <Title cardId={id} />
            </Tick>
          </li>
        ))}
      </ul>
      <p class="soft" role="status">
        {found && shown.length === 0 ? "No other open card was found." : "It starts once all that you tick are done."}
        {found?.nextCursor && " Type to find more."}
      </p>
    </>
  );
}

function Title({ cardId }: { cardId: string }): VNode {
  return <span class="one-line">{useCard(cardId)?.title ?? "Another card"}</span>;
}
