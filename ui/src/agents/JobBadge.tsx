import { Check, CircleSlash, Clock, Eye, Pause, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import type { CardJob, Stage } from "../api/types";
import { Badge, type BadgeProps } from "../design/Status";
import { computer } from "../state/computer";

const NEEDS_YOU: BadgeProps = { tone: "warn", text: "Needs you", icon: TriangleAlert };

interface JobBadgeProps {
  job: CardJob;
  /** The job's outcome still waits for the user. */
  pending: boolean;
}

export function JobBadge({ job, pending }: JobBadgeProps): VNode {
  return <Badge {...describe(job, pending)} />;
}

function describe(job: CardJob, pending: boolean): BadgeProps {
  switch (job.state) {
    case "queued":
      if (job.problem) return NEEDS_YOU;
      if (computer.value.paused) return { tone: "neutral", text: "Paused", icon: Pause };
      return { tone: "neutral", text: "Queued", icon: Clock };
    case "running":
      if (job.stopping) return { tone: "neutral", text: "Stopping" };
      return { tone: "accent", text: `${job.agentName ?? "Agent"} is working` };
    case "waiting":
      return NEEDS_YOU;
    case "failed":
      return pending ? NEEDS_YOU : { tone: "neutral", text: "Failed", icon: TriangleAlert };
    case "succeeded":
      return pending
        ? { tone: "good", text: "Ready for review", icon: Eye }
        : { tone: "neutral", text: "Finished", icon: Check };
    case "cancelled":
      return { tone: "neutral", text: "Stopped", icon: CircleSlash };
  }
}

/** Whether the outcome of a card's latest job still waits for the user, given where the card is. */
export function isPending(job: CardJob, stage: Stage | null | undefined): boolean {
  return job.state === "succeeded" ? stage === "review" : stage !== "done";
}
