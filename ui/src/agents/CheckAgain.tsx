import { RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import { Button } from "../design/Button";
import { computer } from "../state/computer";

/** Checks one agent, or looks for all of them. */
export function CheckAgain({ agent }: { agent?: string }): VNode {
  const checking = computer.value.agents.some(({ id, checking }) => checking && id === (agent ?? id));
  return (
    <Button small icon={RefreshCw} busy={checking} onPress={() => call("check_agents", { agent })}>
      Check again
    </Button>
  );
}
