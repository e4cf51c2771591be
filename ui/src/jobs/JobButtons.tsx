import { RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { StopButton } from "../agents/StopButton";
import type { Job } from "../api/types";
import { Button, type ButtonProps } from "../design/Button";
import { dismissJob, retryJob, stopJob } from "../state/jobs";

export function TryAgain({ job, look }: { job: Job; look?: ButtonProps["look"] }): VNode {
  return (
    <Button small look={look} icon={RotateCcw} busy={job.restarting} onPress={() => retryJob(job.id)}>
      {job.problem === "conflict" ? "Have the agent redo it on top" : "Try again"}
    </Button>
  );
}

export function StopJob({ job }: { job: Job }): VNode {
  return <StopButton stopping={job.stopping} onStop={() => stopJob(job.id)} />;
}

export function DismissJob({ job }: { job: Job }): VNode {
  return (
    <Button small look="quiet" onPress={() => dismissJob(job.id)}>
      Dismiss
    </Button>
  );
}
