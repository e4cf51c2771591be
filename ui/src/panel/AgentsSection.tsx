import type { VNode } from "preact";
import { CheckAgain } from "../agents/CheckAgain";
import { READINESS } from "../agents/readiness";
import type { AgentStatus } from "../api/types";
import { Disclosure } from "../design/Disclosure";
import { formatCount } from "../design/format";
import { Badge } from "../design/Status";
import { computer, installedAgents } from "../state/computer";
import { Section } from "./Section";

export function AgentsSection(): VNode {
  const installed = installedAgents.value;
  const missing = computer.value.agents.filter((agent) => !installed.includes(agent));
  return (
    <Section title="Agents">
      {installed.map((agent) => (
        <InstalledAgent key={agent.id} agent={agent} />
      ))}
      {missing.length > 0 && (
        <Disclosure
          summary={`${formatCount(missing.length, "agent")} not installed`}
          suggestOpen={installed.length === 0}
        >
          {missing.map(({ id, name, advice }) => (
            <article key={id} aria-label={name}>
              <h3>{name}</h3>
              <p class="soft plain-text">{advice}</p>
            </article>
          ))}
          <div class="row">
            <CheckAgain />
          </div>
        </Disclosure>
      )}
    </Section>
  );
}

function InstalledAgent({ agent }: { agent: AgentStatus }): VNode {
  const { id, name, version, readiness, advice, models } = agent;
  return (
    <article aria-label={name}>
      <div class="row">
        <h3 class="one-line">{name}</h3>
        <span class="grow one-line soft">{version}</span>
        <span role="status" class="row">
          <Badge {...READINESS[readiness]} />
        </span>
      </div>
      {readiness !== "ready" && readiness !== "unknown" && (
        <div class="panel-advice row">
          <p class="grow soft plain-text">{advice}</p>
          <CheckAgain agent={id} />
        </div>
      )}
      {models.length > 0 && (
        <Disclosure
          summary={
            <span class="one-line">
              {formatCount(models.length, "model")}: {models.map((model) => model.name).join(", ")}
            </span>
          }
        >
          <ul class="panel-models row wrap soft" aria-label="Models">
            {models.map((model) => (
              <li key={model.id}>{model.name}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </article>
  );
}
