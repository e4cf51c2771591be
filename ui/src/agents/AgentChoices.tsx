import type { VNode } from "preact";
import { call } from "../api/client";
import { MenuGroup, MenuItem } from "../design/Menu";
import { computer, installedAgents } from "../state/computer";
import { type AgentChoice, resolveChoice } from "./choice";
import { READINESS } from "./readiness";

/** The items of a menu that chooses an agent and its model. */
export function AgentChoices({
  choice,
  onChoose,
}: {
  choice: AgentChoice;
  onChoose: (choice: AgentChoice) => void;
}): VNode {
  const { agent, model } = resolveChoice(choice);
  return (
    <>
      <MenuGroup title="Agent">
        {installedAgents.value.map(({ id, name, readiness, models }) => (
          <MenuItem
            key={id}
            text={name}
            hint={readiness === "ready" ? undefined : READINESS[readiness].text}
            checked={id === agent?.id}
            staysOpen={models.length > 0}
            onPress={() => id === agent?.id || onChoose({ agent: id })}
          />
        ))}
        {installedAgents.value.length === 0 && computer.value.isOwner && (
          <MenuItem text="Check again" hint="None installed" staysOpen onPress={() => call("check_agents", {})} />
        )}
      </MenuGroup>
      {agent && agent.models.length > 0 && (
        <MenuGroup title="Model">
          <MenuItem text="Let Nudge choose" checked={!model} onPress={() => onChoose({ agent: agent.id })} />
          {agent.models.map(({ id, name }) => (
            <MenuItem
              key={id}
              text={name}
              checked={id === model}
              onPress={() => onChoose({ agent: agent.id, model: id })}
            />
          ))}
        </MenuGroup>
      )}
    </>
  );
}
