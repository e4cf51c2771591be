import { ChevronDown, Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import type { Board } from "../api/types";
import { ensureFolderOf } from "../boardSettings/boardFolder";
import { Button, type ButtonProps } from "../design/Button";
import { Menu } from "../design/Menu";
import { startJob } from "../state/jobs";
import { AgentChoices } from "./AgentChoices";
import { type AgentChoice, pickedOn, resolveChoice } from "./choice";

type Style = Pick<ButtonProps, "look" | "small" | "disabled">;

interface GiveToAgentProps extends Style {
  board: Board;
  /** Gives the card's id, having first saved or created it if need be. */
  prepare: () => string | Promise<string | undefined>;
}

export function GiveToAgent({ board, prepare, ...style }: GiveToAgentProps): VNode {
  async function give(): Promise<void> {
    const cardId = (await ensureFolderOf(board.id)) && (await prepare());
    if (cardId) await startJob(cardId, choiceFor(board));
  }

  return (
    <AgentButton {...style} board={board} onPress={give}>
      Give to agent
    </AgentButton>
  );
}

/** What to ask for when a job starts. Nothing, if the board's default applies. */
export function choiceFor(board: Board): AgentChoice {
  const picked = pickedOn(board.id).value;
  const { agent, model } = resolveChoice(picked);
  return board.defaults.agent && agent?.id !== (picked.agent ?? null) ? {} : { agent: agent?.id, model };
}

/** A button that starts a job, with the menu that picks its agent and model. */
export function AgentButton(props: Style & Pick<ButtonProps, "onPress" | "children"> & { board: Board }): VNode {
  const { board, disabled, onPress, children, ...style } = props;
  const items = (): VNode => {
    const picked = pickedOn(board.id);
    const { agent, model } = board.defaults;
    const shown = picked.value.agent ? picked.value : { agent: agent ?? undefined, model: model ?? undefined };
    return <AgentChoices choice={shown} onChoose={(chosen) => (picked.value = chosen)} />;
  };
  return (
    <div class="split-button">
      <Button {...style} icon={Sparkles} disabled={disabled} onPress={onPress}>
        {children}
      </Button>
      <Menu {...style} icon={ChevronDown} label="Choose agent and model" items={items} />
    </div>
  );
}
