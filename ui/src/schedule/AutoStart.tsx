import "./schedule.css";
import { AlarmClock } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { AutoStart, Board, Card } from "../api/types";
import { ensureFolderOf } from "../boardSettings/boardFolder";
import { Button } from "../design/Button";
import { formatUpcoming } from "../design/format";
import { Callout } from "../design/Status";
import { showDialog } from "../design/showDialog";
import { cardPath } from "../state/boards";
import { rememberCards } from "../state/cards";
import { BROWSER_ZONE, zoneName } from "./timeZone";
import { useCard } from "./useCard";

const EDITED =
  "A phone or an agent edited this card, so it will not start by itself until you have read it and confirmed.";

interface AutoStartButtonProps {
  board: Board;
  card: Card;
  /** Saves what was typed, which the agent must get too. */
  prepare: () => Promise<string | undefined>;
}

export function AutoStartButton({ board, card, prepare }: AutoStartButtonProps): VNode {
  async function open(): Promise<void> {
    if (!((await ensureFolderOf(board.id)) && (await prepare()))) return;
    await showDialog(import("./AutoStartDialog"), { board, card });
  }

  return (
    <Button look="quiet" icon={AlarmClock} aria-haspopup="dialog" onPress={open}>
      Start by itself
    </Button>
  );
}

/** When a card will go to an agent by itself. */
export function AutoStartNotice({ card: { id: cardId, boardId, autoStart } }: { card: Card }): VNode | null {
  if (!autoStart) return null;
  const confirm = async (): Promise<void> => rememberCards((await call("confirm_auto_start", { cardId })).card);
  const turnOff = async (): Promise<void> => rememberCards((await call("set_auto_start", { cardId })).card);
  const { needsConfirming, waitsFor } = autoStart;
  const lines = [needsConfirming && EDITED, describe(autoStart)].filter(Boolean);
  return (
    <section aria-label="Starts by itself">
      <Callout tone={needsConfirming ? "warn" : "accent"} text={lines.join("\n")}>
        {waitsFor.length > 0 && (
          <ul class="awaited">
            {waitsFor.map((id) => (
              <Awaited key={id} boardId={boardId} cardId={id} />
            ))}
          </ul>
        )}
        {needsConfirming && (
          <Button small look="primary" onPress={confirm}>
            Confirm
          </Button>
        )}
        <Button small onPress={turnOff}>
          Turn off
        </Button>
      </Callout>
    </section>
  );
}

function describe({ when, timeZone, nextAt, repeats, waitsFor }: AutoStart): string {
  const waits = waitsFor.length > 0;
  if (!when || !nextAt) return waits ? "Starts by itself once these are done:" : "Starts by itself shortly.";
  const zone = timeZone === BROWSER_ZONE ? "" : ` (${zoneName(timeZone)} time)`;
  const start = repeats ? `${when}${zone}. Next: ${formatUpcoming(nextAt)}` : `Starts ${formatUpcoming(nextAt)}`;
  return waits ? `${start}, once these are done:` : `${start}.`;
}

function Awaited({ boardId, cardId }: { boardId: string; cardId: string }): VNode {
  const card = useCard(cardId);
  return (
    <li>
      <a href={cardPath(boardId, cardId)} dir="auto">
        {card?.title ?? "Another card"}
      </a>
      {card?.deletedAt ? " (in the trash)" : card?.completed && " (done)"}
    </li>
  );
}
