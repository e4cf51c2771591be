import type { VNode } from "preact";
import { JobBadge } from "../../agents/JobBadge";
import { StopButton } from "../../agents/StopButton";
import type { Board, Job } from "../../api/types";
import { Button } from "../../design/Button";
import { firstLine } from "../../design/format";
import { isOpen } from "../../state/jobs";
import { TryAgain } from "../JobButtons";
import { intakesIn, openIntake, takeBack } from "./intakes";

/** Stand-ins for the cards that agents are still writing. */
export function IntakeTiles({ board, listId }: { board: Board; listId: string }): VNode | null {
  const intakes = intakesIn(board, listId);
  if (intakes.length === 0) return null;
  return (
    <div class="intakes stack">
      {intakes.map((job) => (
        <IntakeTile key={job.id} job={job} />
      ))}
    </div>
  );
}

function IntakeTile({ job }: { job: Job }): VNode {
  const asks = job.state === "waiting";
  const news = asks ? job.question : job.error;
  return (
    <article class="stack" aria-label={`Request: ${job.cardTitle}`}>
      <p dir="auto">{job.cardTitle}</p>
      <span role="status" class="row">
        <JobBadge job={job} pending />
      </span>
      {news && <p class="tile-preview soft">{firstLine(news)}</p>}
      <div class="row wrap">
        {isOpen(job) ? (
          <StopButton stopping={job.stopping} onStop={() => takeBack(job)} />
        ) : (
          <>
            <TryAgain job={job} />
            <Button small onPress={() => takeBack(job)}>
              Edit
            </Button>
          </>
        )}
        <Button small look={asks ? "primary" : "quiet"} aria-haspopup="dialog" onPress={() => openIntake(job)}>
          {asks ? "Answer" : "Details"}
        </Button>
      </div>
    </article>
  );
}
