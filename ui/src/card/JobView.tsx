import { RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { describeAgent } from "../agents/choice";
import { JobBadge } from "../agents/JobBadge";
import { Remedy } from "../agents/Remedy";
import { StopButton } from "../agents/StopButton";
import type { Job, ProblemKind } from "../api/types";
import { Button } from "../design/Button";
import { Disclosure } from "../design/Disclosure";
import { baseName, formatMoment } from "../design/format";
import { Callout } from "../design/Status";
import { Markdown } from "../markdown/Markdown";
import { computer, setPaused } from "../state/computer";
import { isOpen, retryJob, stopJob } from "../state/jobs";
import { TranscriptView } from "../transcript/TranscriptView";

export function JobView({ job, latest, pending }: { job: Job; latest: boolean; pending: boolean }): VNode {
  const retry = (): Promise<void> => retryJob(job.id);
  const tryAgain = (
    <Button small icon={RotateCcw} onPress={retry}>
      Try again
    </Button>
  );
  const remedy = (problem: ProblemKind | null): VNode => (
    <Remedy problem={problem} agent={job.agent} folder={job.folder} onNewFolder={retry} />
  );
  const facts = [
    job.agentName && describeAgent(job.agent, job.agentName, job.model),
    job.folder && `in ${baseName(job.folder)}`,
    formatMoment(job.finishedAt ?? job.createdAt),
  ];
  const running = job.state === "running";
  return (
    <article class="job stack" aria-label={latest ? "Latest job" : "Earlier job"}>
      <div class="job-heading row wrap">
        <span role="status" class="row">
          <JobBadge job={job} pending={pending} />
        </span>
        <p class="job-facts soft">{facts.filter(Boolean).join(" · ")}</p>
        {isOpen(job) && <StopButton stopping={job.stopping} onStop={() => stopJob(job.id)} />}
        {latest && job.state === "cancelled" && !job.error && tryAgain}
      </div>
      {job.state === "queued" && !job.error && <Waiting />}
      {job.error && (
        <Callout tone={pending ? "warn" : "neutral"} text={job.error}>
          {latest && (
            <>
              {remedy(job.problem)}
              {tryAgain}
            </>
          )}
        </Callout>
      )}
      {job.answer && (
        <section aria-label="Answer">
          <Markdown text={job.answer} />
        </section>
      )}
      {job.startedAt && (
        <Disclosure
          summary="What the agent did"
          suggestOpen={running || job.state === "waiting" || (latest && job.state === "cancelled")}
        >
          <TranscriptView
            source={{ jobId: job.id }}
            activity={running ? "Working…" : undefined}
            remedy={latest ? (problem) => problem !== job.problem && remedy(problem) : undefined}
          />
        </Disclosure>
      )}
    </article>
  );
}

function Waiting(): VNode {
  if (!computer.value.paused) return <p class="soft">It starts by itself when the jobs ahead of it have ended.</p>;
  return (
    <Callout tone="neutral" text="Nudge is paused, so this job waits.">
      <Button small onPress={() => setPaused(false)}>
        Resume
      </Button>
    </Callout>
  );
}
