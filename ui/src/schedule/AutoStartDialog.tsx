import "./schedule.css";
import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { choiceFor } from "../agents/GiveToAgent";
import { call } from "../api/client";
import type { Board, Card } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { Menu, MenuItem } from "../design/Menu";
import type { Closable } from "../design/showDialog";
import { rememberCards } from "../state/cards";
import { findAgent, installedAgents } from "../state/computer";
import { BROWSER_ZONE } from "./timeZone";
import { WaitsFor } from "./WaitsFor";
import { WhenField } from "./WhenField";

const BOARDS_AGENT = "The board’s choice";

export default function AutoStartDialog({ board, card, onClose }: { board: Board; card: Card } & Closable): VNode {
  const before = card.autoStart;
  const [when, setWhen] = useState(before?.when ?? "");
  const [waitsFor, setWaitsFor] = useState(before?.waitsFor ?? []);
  const [agent, setAgent] = useState(before ? (before.agent ?? undefined) : choiceFor(board).agent);
  // Words that were set in another zone keep their meaning until they are changed.
  const timeZone = before && when === before.when ? before.timeZone : BROWSER_ZONE;
  const isEmpty = !when.trim() && waitsFor.length === 0;

  async function save(): Promise<void> {
    const input = { cardId: card.id, when: when.trim() || undefined, timeZone, waitsFor, agent };
    rememberCards((await call("set_auto_start", isEmpty ? { cardId: card.id } : input)).card);
  }

  const agents = (): VNode[] =>
    [{ id: undefined, name: BOARDS_AGENT }, ...installedAgents.value].map(({ id, name }) => (
      <MenuItem key={name} text={name} checked={id === agent} onPress={() => setAgent(id)} />
    ));
  return (
    <ActionDialog
      title="Start by itself"
      action={isEmpty && before ? "Turn off" : "Save"}
      disabled={isEmpty && !before}
      onAct={save}
      onClose={onClose}
    >
      <div class="schedule stack">
        <WhenField when={when} timeZone={timeZone} onInput={setWhen} />
        <WaitsFor card={card} chosen={waitsFor} onChoose={setWaitsFor} />
        <div>
          <Menu small items={agents}>
            Agent: {agent ? (findAgent(agent)?.name ?? agent) : BOARDS_AGENT} <ChevronDown />
          </Menu>
        </div>
        <p class="soft">Nudge must be running. If it misses a time, the card starts once when Nudge is back.</p>
      </div>
    </ActionDialog>
  );
}
