import { Check, GitCommitHorizontal, GitPullRequest, Redo2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { call } from "../api/client";
import type { Job } from "../api/types";
import { Button } from "../design/Button";
import { showDialog } from "../design/showDialog";
import { boardPath, boards } from "../state/boards";
import { cards } from "../state/cards";
import { computer } from "../state/computer";
import { isOpen } from "../state/jobs";
import { type Review, showPlan } from "./review";

export function ChangeButtons({ current, ...review }: Review & { current: boolean }): VNode | null {
  const { job, changes } = review;
  const { held, applied, undone } = changes;
  if (applied + undone === 0) return null;
  const canCommit = applied > 0 && changes.isRepository && computer.value.isOwner;
  const commit = (): Promise<unknown> => call("commit_job", { jobId: job.id, message: job.cardTitle });
  return (
    <div class="row wrap">
      {current && applied > 0 && held === 0 && !isOpen(job) && !isDone(job) && <Accept job={job} />}
      {applied > 0 && (
        <Button small icon={Undo2} onPress={() => showPlan(review, "undo_job")}>
          Undo
        </Button>
      )}
      {undone > 0 && (
        <Button small icon={Redo2} onPress={() => showPlan(review, "redo_job")}>
          Redo
        </Button>
      )}
      {canCommit && (
        <Button small look="quiet" icon={GitCommitHorizontal} onPress={commit}>
          Commit
        </Button>
      )}
      {canCommit && !changes.pullRequestUrl && (
        <Button
          small
          look="quiet"
          icon={GitPullRequest}
          onPress={() => showDialog(import("./PullRequestDialog"), { job })}
        >
          Pull request
        </Button>
      )}
    </div>
  );
}

function isDone({ boardId, cardId }: Job): boolean {
  const card = cards.value.get(cardId ?? "");
  const lists = boards.value.find(({ id }) => id === boardId)?.lists;
  return card?.completed || lists?.find(({ id }) => id === card?.listId)?.stage === "done";
}

function Accept({ job }: { job: Job }): VNode {
  const { route } = useLocation();

  async function accept(): Promise<void> {
    await call("accept_job", { jobId: job.id });
    route(boardPath(job.boardId));
  }

  return (
    <Button small look="primary" icon={Check} onPress={accept}>
      Accept
    </Button>
  );
}
