import type { Card } from "../api/types";
import { attempt, dismissToast, showToast } from "../design/notices";
import { deleteCard, restoreCard } from "../state/cards";

/** Moves a card to the trash and offers the way back. */
export async function trashCard({ id, title }: Card): Promise<void> {
  await deleteCard(id);
  const toastId = `trash ${id}`;
  function undo(): void {
    dismissToast(toastId);
    void attempt(() => restoreCard(id));
  }
  const action = (
    <button type="button" class="toast-action" onClick={undo}>
      Undo
    </button>
  );
  showToast({ id: toastId, tone: "neutral", title, text: "Moved to the trash.", action });
}
