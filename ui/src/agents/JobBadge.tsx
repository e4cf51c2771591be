import {
  Check,
  CircleSlash,
  Clock,
  Eye,
  Hourglass,
  MessageCircleQuestionMark,
  Pause,
  TriangleAlert,
} from "lucide-preact";
import type { VNode } from "preact";
import type { CardJob, Job, Stage } from "../api/types";
import { Badge, type BadgeProps } from "../design/Status";
import { useNow } from "../design/useNow";
import { computer } from "../state/computer";
import { needsYou } from "../state/jobs";

const NEEDS_YOU: BadgeProps = { tone: "warn", text: "Needs you", icon: TriangleAlert };

const DOING: Record<Job["kind"], string> = { work: "working", intake: "writing", question: "answering" };
const DONE: Record<Job["kind"], string> = { work: "Finished", intake: "Wrote the card", question: "Answered" };

/** What a card knows of its job is always about work. */
type ShownJob = CardJob & Partial<Pick<Job, "kind" | "restarting">>;

interface JobBadgeProps {
  job: ShownJob;
  /** The job's outcome still waits for the user. */
  pending: boolean;
}

export function JobBadge({ job, pending }: JobBadgeProps): VNode {
  if (job.quietSince && !job.stopping) return <QuietBadge since={job.quietSince} />;
  return <Badge {...describe(job, pending)} />;
}

function QuietBadge({ since }: { since: string }): VNode {
  return <Badge tone="warn" text={`Quiet for ${useQuietTime(since)}`} icon={Hourglass} />;
}

/** In whole minutes, since a screen reader speaks each change. */
export function useQuietTime(since: string): string {
  const minutes = Math.floor((useNow(10_000) - Date.parse(since)) / 60_000);
  if (minutes < 1) return "a moment";
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

function describe(job: ShownJob, pending: boolean): BadgeProps {
  const kind = job.kind ?? "work";
  switch (job.state) {
    case "queued":
      if (job.resumesAt) return { tone: "neutral", text: "Waits for usage", icon: Clock };
      if (job.problem) return NEEDS_YOU;
      if (computer.value.paused) return { tone: "neutral", text: "Paused", icon: Pause };
      return { tone: "neutral", text: "Queued", icon: Clock };
    case "running":
      if (job.stopping) return { tone: "neutral", text: "Stopping" };
      if (job.restarting) return { tone: "accent", text: "Restarting" };
      return { tone: "accent", text: `${job.agentName ?? "Agent"} is ${DOING[kind]}` };
    case "waiting":
      return { tone: "warn", text: "Has a question", icon: MessageCircleQuestionMark };
    case "failed":
      return pending ? NEEDS_YOU : { tone: "neutral", text: "Failed", icon: TriangleAlert };
    case "succeeded":
      return pending
        ? { tone: "good", text: "Ready for review", icon: Eye }
        : { tone: "neutral", text: DONE[kind], icon: Check };
    case "cancelled":
      return { tone: "neutral", text: "Stopped", icon: CircleSlash };
  }
}

/** Whether the outcome of a card's latest job still waits for the user, given where the card is. */
export function isPending(job: CardJob, stage: Stage | null | undefined): boolean {
  return job.state === "succeeded" ? stage === "review" : stage !== "done" && needsYou(job.id);
}
