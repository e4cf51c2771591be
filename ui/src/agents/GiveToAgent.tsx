import { ChevronDown, Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import { Button, type ButtonProps } from "../design/Button";
import { Menu } from "../design/Menu";
import { ensureFolder } from "../folder/chooseFolder";
import { startJob } from "../state/jobs";
import { stored } from "../state/stored";
import { AgentChoices } from "./AgentChoices";
import { type AgentChoice, resolveChoice } from "./choice";

const choice = stored<AgentChoice>("jobAgent", {});

interface GiveToAgentProps extends Pick<ButtonProps, "look" | "small" | "disabled"> {
  /** Gives the card's id, having first saved or created it if need be. */
  prepare: () => string | Promise<string | undefined>;
}

export function GiveToAgent({ prepare, disabled, ...style }: GiveToAgentProps): VNode {
  async function give(): Promise<void> {
    const cardId = (await ensureFolder()) && (await prepare());
    const { agent, model } = resolveChoice(choice.value);
    if (cardId) await startJob(cardId, { agent: agent?.id, model });
  }

  function remember(chosen: AgentChoice): void {
    choice.value = chosen;
  }

  return (
    <div class="split-button">
      <Button {...style} icon={Sparkles} disabled={disabled} onPress={give}>
        Give to agent
      </Button>
      <Menu
        {...style}
        icon={ChevronDown}
        label="Choose agent and model"
        items={() => <AgentChoices choice={choice.value} onChoose={remember} />}
      />
    </div>
  );
}
