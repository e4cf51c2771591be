import type { VNode } from "preact";
import { useQuietTime } from "../agents/JobBadge";
import { Remedy } from "../agents/Remedy";
import type { Job, ProblemKind } from "../api/types";
import { Button } from "../design/Button";
import { formatUpcoming } from "../design/format";
import { Callout } from "../design/Status";
import { computer, setPaused } from "../state/computer";
import { retryJob } from "../state/jobs";
import { TryAgain } from "./JobButtons";
import type { JobProps } from "./JobView";
import { FallbackMenu } from "./LimitPlan";

/** Why a job is not getting on, with the way on. */
export function JobNotice({ job, current }: JobProps): VNode | null {
  if (job.quietSince) return <Quiet job={job} since={job.quietSince} />;
  if (job.state === "queued" && job.problem === "outOfUsage") return <UsageWait job={job} />;
  if (!job.error) return job.state === "queued" ? <Queued /> : null;
  return (
    <Callout tone={job.needsYou ? "warn" : "neutral"} text={job.error}>
      {current && (
        <>
          <JobRemedy job={job} problem={job.problem} />
          <TryAgain job={job} />
        </>
      )}
    </Callout>
  );
}

export function offersRetry({ quietSince, error, problem }: Job): boolean {
  return Boolean(quietSince || error || problem === "outOfUsage");
}

export function JobRemedy({ job, problem }: { job: Job; problem: ProblemKind | null }): VNode {
  const { id, agent, folder, boardId } = job;
  return <Remedy problem={problem} agent={agent} folder={folder} boardId={boardId} onNewFolder={() => retryJob(id)} />;
}

function Quiet({ job, since }: { job: Job; since: string }): VNode {
  const text = `${job.agentName ?? "The agent"} has shown no sign of work for ${useQuietTime(since)}. It may be running something slow. You can wait, stop it, or have it try again from where it was.`;
  return (
    <Callout tone="warn" text={text}>
      <TryAgain job={job} />
    </Callout>
  );
}

function UsageWait({ job }: { job: Job }): VNode {
  const next = job.resumesAt
    ? `This job goes on by itself ${formatUpcoming(job.resumesAt)}.`
    : "Press “Try again” when the limit has lifted.";
  return (
    <Callout tone="warn" text={`${job.agentName ?? "The agent"} has reached its usage limit. ${next}`}>
      <TryAgain job={job} />
      {computer.value.isOwner && <FallbackMenu small>Hand over to</FallbackMenu>}
    </Callout>
  );
}

function Queued(): VNode {
  const { paused, isOwner } = computer.value;
  if (!paused) return <p class="soft">It starts by itself when the jobs ahead of it have ended.</p>;
  return (
    <Callout tone="neutral" text="Nudge is paused, so this job waits.">
      {isOwner && (
        <Button small onPress={() => setPaused(false)}>
          Resume
        </Button>
      )}
    </Callout>
  );
}
