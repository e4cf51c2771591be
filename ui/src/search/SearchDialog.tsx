import { SearchX } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { call } from "../api/client";
import { usePages } from "../api/usePages";
import { CardRow } from "../board/CardRow";
import { Dialog } from "../design/Dialog";
import { EmptyState } from "../design/EmptyState";
import { formatCount } from "../design/format";
import { Rows } from "../design/Rows";
import { TextField } from "../design/TextField";
import { cardPath } from "../state/boards";

export function SearchDialog({ onClose }: { onClose: () => void }): VNode {
  const { route } = useLocation();
  const [typed, setTyped] = useState("");
  const query = typed.trim();

  // It asks afresh, since the results on screen may be those of the key before.
  async function openFirst(): Promise<void> {
    const first = query && (await call("search_cards", { query, limit: 1 })).cards[0];
    if (!first) return;
    onClose();
    route(cardPath(first.boardId, first.id));
  }

  const field = (
    <TextField
      label="Search all boards"
      placeholder="Search all boards"
      value={typed}
      onInput={setTyped}
      onSubmit={openFirst}
    />
  );
  return (
    <Dialog wide forTyping label="Search" heading={field} onKeyDown={walkResults} onClose={onClose}>
      {query ? (
        <Results query={query} onOpen={onClose} />
      ) : (
        <p class="soft">Finds cards by the words in their title and description.</p>
      )}
    </Dialog>
  );
}

function Results({ query, onOpen }: { query: string; onOpen: () => void }): VNode {
  const paged = usePages((paging) => call("search_cards", { query, ...paging }), [query]);
  const found = paged.value?.flatMap((page) => page.cards) ?? [];
  return (
    <>
      <p class="unseen" role="status">
        {paged.value && `${formatCount(found.length, "card")} shown`}
      </p>
      <Rows
        paged={paged}
        empty={<EmptyState icon={SearchX} title="No card found" text="Try fewer words, or other ones." />}
      >
        {found.map((card) => (
          <CardRow key={card.id} card={card} onOpen={onOpen} />
        ))}
      </Rows>
    </>
  );
}

function walkResults(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("textarea, li a")];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}
