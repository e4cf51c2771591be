import { Activity, Check, CircleSlash, Pause, RefreshCw, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { AgentFix } from "../agents/AgentFix";
import { adviceLine, READINESS } from "../agents/readiness";
import { call } from "../api/client";
import { isReachable } from "../api/follow";
import type { AgentStatus, Keeper, Machine } from "../api/types";
import { Button } from "../design/Button";
import { Disclosure } from "../design/Disclosure";
import { formatCount, formatMoment } from "../design/format";
import { showToast } from "../design/notices";
import { Badge, type BadgeProps } from "../design/Status";
import { computer, findAgent } from "../state/computer";
import { Facts } from "./Facts";
import { Recovery } from "./Recovery";

const SIGN_IN_THERE = "Sign in on that machine, then press Reload.";
const KEEPERS: Record<Keeper, string> = { app: "The Nudge app", terminal: "A terminal" };

export function MachineView({ machine, onForgotten }: { machine: Machine; onForgotten: () => void }): VNode {
  const { id: machineId, name, instance } = machine;
  const title = instance ? `${name} (${instance})` : name;
  const online = machine.health === "online";
  const agents = machine.agents.filter(({ readiness }) => readiness !== "notInstalled");

  async function reload(): Promise<void> {
    await call("reload_machine", { machineId });
    showToast({ id: machineId, tone: "good", text: `${title} is checking its agents again.` });
  }

  return (
    <article class="settings-topic" aria-label={title}>
      <div class="row wrap">
        <h2>{title}</h2>
        <span role="status" class="row">
          <Badge {...healthOf(machine)} />
        </span>
        <span class="grow" />
        {online && (
          <Button small icon={RefreshCw} busy={agents.some(({ checking }) => checking)} onPress={reload}>
            Reload
          </Button>
        )}
        {!online && computer.value.isOwner && (
          <Button small onPress={() => call("forget_machine", { machineId }).then(onForgotten)}>
            Forget
          </Button>
        )}
      </div>
      {!online && <Recovery name={name} command={machine.recoveryCommand} />}
      <Facts
        facts={{
          "Last heard from": formatMoment(machine.lastSeenAt),
          System: machine.system,
          Version: machine.version,
          "Kept running by": KEEPERS[machine.keptAliveBy],
          "Jobs at once": `${machine.concurrency}`,
          Folder: machine.folder,
        }}
      />
      {agents.length === 0 ? (
        <p class="soft">No agent is installed on it.</p>
      ) : (
        <ul class="machine-agents" aria-label="Agents">
          {agents.map((agent) => (
            <MachineAgent key={agent.id} agent={agent} isHere={machineId === computer.value.machineId} />
          ))}
        </ul>
      )}
    </article>
  );
}

function healthOf({ health, runningJobs, paused }: Machine): BadgeProps {
  if (!isReachable.value) return { tone: "neutral", text: "Not known", icon: CircleSlash };
  if (health === "stopped") return { tone: "neutral", text: "Stopped", icon: CircleSlash };
  if (health === "offline") return { tone: "warn", text: "Offline", icon: TriangleAlert };
  if (runningJobs > 0) return { tone: "accent", text: `Running ${formatCount(runningJobs, "job")}`, icon: Activity };
  return paused ? { tone: "neutral", text: "Paused", icon: Pause } : { tone: "good", text: "Online", icon: Check };
}

function MachineAgent({ agent, isHere }: { agent: AgentStatus; isHere: boolean }): VNode {
  const { name, version, readiness, advice, models } = agent;
  return (
    <li class="stack">
      <div class="row">
        <p class="grow">
          {name} <span class="soft">{version}</span>
        </p>
        <Badge {...READINESS[readiness]} />
        {isHere && <AgentFix agent={findAgent(agent.id) ?? agent} small />}
      </div>
      {advice && <p class="soft">{!isHere && readiness === "signedOut" ? SIGN_IN_THERE : adviceLine(agent)}</p>}
      {models.length > 0 && (
        <Disclosure summary={formatCount(models.length, "model")} suggestOpen={models.length <= 6}>
          <p class="soft">{models.map((model) => model.name).join(", ")}</p>
        </Disclosure>
      )}
    </li>
  );
}
