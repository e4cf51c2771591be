import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { CheckAgain } from "../agents/CheckAgain";
import { suggestedAgents } from "../agents/SuggestedInstall";
import type { AgentStatus } from "../api/types";
import { Button } from "../design/Button";
import { Disclosure } from "../design/Disclosure";
import { formatCount } from "../design/format";
import { showDialog } from "../design/showDialog";
import { computer, installedAgents } from "../state/computer";
import { AgentRow } from "./AgentRow";
import { Section } from "./Section";

export function AgentsSection(): VNode {
  const { agents, isOwner } = computer.value;
  const none = installedAgents.value.length === 0;
  const isShown = (agent: AgentStatus): boolean =>
    agent.readiness !== "notInstalled" ||
    Boolean(agent.installing || agent.installError) ||
    suggestedAgents().includes(agent);
  const folded = agents.filter((agent) => isOwner && !isShown(agent));
  return (
    <Section title="Agents">
      {none && <p>An agent does the work on your cards. Install the one you have an account for, then sign in.</p>}
      {agents.filter(isShown).map((agent) => (
        <AgentRow key={agent.id} agent={agent} prominent={none} />
      ))}
      {folded.length > 0 && (
        <Disclosure summary={`${formatCount(folded.length, none ? "other agent" : "agent")} not installed`}>
          {folded.map((agent) => (
            <AgentRow key={agent.id} agent={agent} />
          ))}
        </Disclosure>
      )}
      {isOwner && (
        <div class="panel-actions row wrap">
          <Button small look="quiet" icon={Plus} onPress={() => showDialog(import("../setup/RegistryDialog"), {})}>
            Add another agent…
          </Button>
          {folded.length > 0 && <CheckAgain />}
        </div>
      )}
    </Section>
  );
}
