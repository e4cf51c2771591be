import type { VNode } from "preact";
import { AgentFix } from "../agents/AgentFix";
import { InstallStatus } from "../agents/InstallStatus";
import { adviceLine, READINESS } from "../agents/readiness";
import type { AgentStatus } from "../api/types";
import { Disclosure } from "../design/Disclosure";
import { formatCount } from "../design/format";
import { Badge } from "../design/Status";
import { Words } from "../design/Words";
import { computer } from "../state/computer";
import { AgentMenu } from "./AgentMenu";

/** One line, unless there is something to explain. */
export function AgentRow({ agent, prominent }: { agent: AgentStatus; prominent?: boolean }): VNode {
  const { name, version, readiness, advice, models, checking, installing } = agent;
  const missing = readiness === "notInstalled";
  // The badge and the button already say that an agent is signed out.
  const lead = readiness === "signedOut" ? "" : adviceLine(agent);
  const marks = [agent.usesApiKey && "API key", agent.trusted && "Trusted", agent.unverified && "Not tried by us yet"];
  return (
    <article class="panel-agent" aria-label={name}>
      <div class="row">
        <div class="panel-agent-name row wrap grow">
          <h3 class="one-line" title={version ? `Version ${version}` : undefined}>
            {name}
          </h3>
          <span class="soft">{marks.filter(Boolean).join(" · ")}</span>
        </div>
        <span role="status" class="row">
          {!installing && (checking || !missing) && <Badge {...READINESS[checking ? "unknown" : readiness]} />}
        </span>
        <AgentFix agent={agent} small look={prominent ? "primary" : "tinted"} />
        {computer.value.isOwner && <AgentMenu agent={agent} />}
      </div>
      {advice && !missing && !installing && (
        <div class="soft">
          <Words text={advice} lead={lead} />
        </div>
      )}
      <InstallStatus agent={agent} />
      {readiness === "ready" && models.length > 0 && (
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
