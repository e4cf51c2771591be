import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { SetLimitPlan } from "../api/types";
import { Tick } from "../card/Picker";
import { Menu, MenuGroup, MenuItem } from "../design/Menu";
import { computer, findAgent, installedAgents } from "../state/computer";

/** What becomes of jobs whose agent is out of usage. */
export function LimitPlan(): VNode {
  return (
    <div class="stack">
      <div class="row wrap">
        <FallbackMenu>{findAgent(computer.value.fallbackAgent)?.name ?? "No other agent"}</FallbackMenu>
        <p class="soft">takes over the jobs of an agent that is out of usage.</p>
      </div>
      <Tick checked={computer.value.resumeAfterLimit} onChange={(resumeAfterLimit) => changePlan({ resumeAfterLimit })}>
        Jobs wait, and go on by themselves when the limit lifts
      </Tick>
    </div>
  );
}

export function FallbackMenu({ small, children }: { small?: boolean; children: string }): VNode {
  const items = (): VNode => (
    <MenuGroup title="Whenever an agent is out of usage, use">
      {[{ id: undefined, name: "No other agent" }, ...installedAgents.value].map(({ id, name }) => (
        <MenuItem
          key={id}
          text={name}
          checked={(id ?? null) === computer.value.fallbackAgent}
          onPress={() => changePlan({ fallbackAgent: id })}
        />
      ))}
    </MenuGroup>
  );
  return (
    <Menu small={small} items={items}>
      {children} <ChevronDown />
    </Menu>
  );
}

function changePlan(change: Partial<SetLimitPlan>): Promise<unknown> {
  const { fallbackAgent, resumeAfterLimit } = computer.value;
  return call("set_limit_plan", { fallbackAgent: fallbackAgent ?? undefined, resumeAfterLimit, ...change });
}
