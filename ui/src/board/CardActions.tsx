import type { VNode } from "preact";
import type { Board, Card } from "../api/types";
import { MenuGroup, MenuItem } from "../design/Menu";
import { showToast } from "../design/notices";
import { cardPath } from "../state/boards";
import { setCompleted, updateCard } from "../state/cards";
import { isOpen, retryJob, stopJob } from "../state/jobs";
import { me } from "../state/me";
import { tileOf } from "./drag/dragging";
import { MoveChoices } from "./MoveChoices";
import { trashCard } from "./trashCard";

/** The items of the menu on a card's face. */
export function CardActions({ board, card }: { board: Board; card: Card }): VNode {
  const { job } = card;
  const others = card.assigneeIds.filter((id) => id !== me.value.id);
  const mine = others.length < card.assigneeIds.length;

  async function copyLink(): Promise<void> {
    await navigator.clipboard.writeText(location.origin + cardPath(board.id, card.id));
    showToast({ id: "link", tone: "good", text: "The link is copied." });
  }

  function trash(): Promise<void> {
    const tile = tileOf(card.id);
    (tile?.nextElementSibling ?? tile?.previousElementSibling)?.querySelector("a")?.focus();
    return trashCard(card);
  }

  return (
    <>
      {job && job.state !== "succeeded" && (
        <MenuGroup title="Its job">
          {isOpen(job) && <MenuItem text="Stop" onPress={() => stopJob(job.id)} />}
          <MenuItem text="Try again" onPress={() => retryJob(job.id)} />
        </MenuGroup>
      )}
      <MenuGroup title="This card">
        <MenuItem
          text={card.completed ? "Reopen" : "Mark complete"}
          onPress={() => setCompleted(card.id, !card.completed)}
        />
        <MenuItem
          text={mine ? "Unassign me" : "Assign to me"}
          onPress={() => updateCard(card.id, { assigneeIds: mine ? others : [...others, me.value.id] })}
        />
        {isSecureContext && <MenuItem text="Copy link" onPress={copyLink} />}
        <MenuItem text="Move to trash" onPress={trash} />
      </MenuGroup>
      <MoveChoices board={board} card={card} />
    </>
  );
}
