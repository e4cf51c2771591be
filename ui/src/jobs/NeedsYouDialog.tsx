import { CircleCheck } from "lucide-preact";
import type { VNode } from "preact";
import type { Job } from "../api/types";
import { Dialog } from "../design/Dialog";
import { EmptyState } from "../design/EmptyState";
import { firstLine, formatCount, formatMoment } from "../design/format";
import { attempt } from "../design/notices";
import { Callout } from "../design/Status";
import type { Closable } from "../design/showDialog";
import { boards } from "../state/boards";
import { computer } from "../state/computer";
import { isOpen, jobPath, jobsNeedingYou } from "../state/jobs";
import { openIntake } from "./intake/intakes";
import { DismissJob } from "./JobButtons";

const MARKDOWN_MARKS = /^#+ |\*\*|`/g;
const GROUPS: Record<string, Job["state"][]> = {
  Questions: ["waiting"],
  Problems: ["failed", "queued", "running", "cancelled"],
  "Ready for review": ["succeeded"],
};

export default function NeedsYouDialog({ onClose }: Closable): VNode {
  const jobs = jobsNeedingYou.value;
  const { approvals, isOwner } = computer.value;
  return (
    <Dialog label="Needs you" onClose={onClose}>
      {approvals.length > 0 && (
        <section class="stack" aria-label="Permissions">
          <h3 class="soft">Permissions</h3>
          {/* The oldest is pinned over every screen and dialog, with its buttons. */}
          <Callout
            tone="warn"
            text={`${formatCount(approvals.length, "request")} to answer on ${isOwner ? "this screen" : "your computer"}:\n${approvals.map(({ agentName, title }) => `${agentName}: ${firstLine(title)}`).join("\n")}`}
          />
        </section>
      )}
      {Object.entries(GROUPS).map(([title, states]) => {
        const group = jobs.filter(({ state }) => states.includes(state));
        return (
          group.length > 0 && (
            <section key={title} aria-label={title}>
              <h3 class="soft">{title}</h3>
              <ul class="rows">
                {group.map((job) => (
                  <JobRow key={job.id} job={job} onFollow={onClose} />
                ))}
              </ul>
            </section>
          )
        );
      })}
      {jobs.length + approvals.length === 0 && (
        <EmptyState
          icon={CircleCheck}
          title="Nothing needs you"
          text="Questions, problems and finished work show up here."
        />
      )}
    </Dialog>
  );
}

function JobRow({ job, onFollow }: { job: Job; onFollow: () => void }): VNode {
  const board = boards.value.length > 1 ? boards.value.find(({ id }) => id === job.boardId) : undefined;
  const facts = [job.agentName, board?.title, formatMoment(job.finishedAt ?? job.createdAt)];

  function follow(): void {
    onFollow();
    if (!job.cardId) void attempt(() => openIntake(job));
  }

  return (
    <li>
      <div class="grow">
        <a class="stretched-link" href={jobPath(job)} dir="auto" onClick={follow}>
          {job.cardTitle}
        </a>
        <p class="one-line" dir="auto">
          {firstLine(job.question ?? job.error ?? job.answer ?? "").replace(MARKDOWN_MARKS, "")}
        </p>
        <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!isOpen(job) && <DismissJob job={job} />}
    </li>
  );
}
