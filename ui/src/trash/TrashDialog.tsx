import { Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Board, Card } from "../api/types";
import { useChangeCount, usePages } from "../api/usePages";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { EmptyState } from "../design/EmptyState";
import { formatMoment } from "../design/format";
import { showToast } from "../design/notices";
import { Rows } from "../design/Rows";
import { restoreCard } from "../state/cards";

const KEPT = "A deleted card can be restored for 30 days.";

export function TrashDialog({ board, onClose }: { board: Board; onClose: () => void }): VNode {
  const changes = useChangeCount("card", ({ card }) => card.boardId === board.id);
  const paged = usePages((paging) => call("list_trash", { boardId: board.id, ...paging }), [changes]);
  const deleted = paged.value?.flatMap((page) => page.cards) ?? [];

  async function restore({ id, title }: Card): Promise<void> {
    await restoreCard(id);
    showToast({ id: `trash ${id}`, tone: "good", title, text: "Back on the board." });
  }

  return (
    <Dialog label="Trash" heading={<h2>Trash</h2>} onClose={onClose}>
      <Rows paged={paged} empty={<EmptyState icon={Trash2} title="The trash is empty" text={KEPT} />}>
        {deleted.map((card) => (
          <li key={card.id}>
            <div class="grow">
              <p dir="auto">{card.title}</p>
              <p class="soft">
                {card.parentCardId ? "Subtask" : board.lists.find(({ id }) => id === card.listId)?.title}
                {card.deletedAt && ` · Deleted ${formatMoment(card.deletedAt)}`}
              </p>
            </div>
            <Button small icon={Undo2} label={`Restore ${card.title}`} onPress={() => restore(card)}>
              Restore
            </Button>
          </li>
        ))}
      </Rows>
      {deleted.length > 0 && <p class="soft">{KEPT}</p>}
    </Dialog>
  );
}
