import type { VNode } from "preact";
import { Disclosure } from "../design/Disclosure";
import { TranscriptView } from "../transcript/TranscriptView";
import { JobRemedy } from "./JobNotice";
import type { JobProps } from "./JobView";

export function JobTranscript({ job, current }: JobProps): VNode | null {
  if (!job.startedAt) return null;
  const running = job.state === "running";
  const watched = job.kind !== "question" && (running || (current && job.state === "cancelled"));
  return (
    <Disclosure summary="What the agent did" suggestOpen={watched}>
      <TranscriptView
        source={{ jobId: job.id }}
        activity={running ? "Working…" : undefined}
        remedy={current ? (problem) => problem !== job.problem && <JobRemedy job={job} problem={problem} /> : undefined}
      />
    </Disclosure>
  );
}
