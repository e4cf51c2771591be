import type { VNode } from "preact";
import type { Job } from "../api/types";
import { Disclosure } from "../design/Disclosure";
import { formatCount } from "../design/format";
import { isUnsettled, jobs } from "../state/jobs";
import { JobView } from "./JobView";

/** The latest work on a card, and its history. */
export function CardJobs({ cardId }: { cardId: string }): VNode {
  const all = jobsOf(cardId);
  const latest = all.find(({ kind }) => kind === "work");
  const writing = all.find((job) => job.kind === "intake" && isUnsettled(job));
  const earlier = all.filter((job) => job !== latest && (job.kind === "work" || !isUnsettled(job)));
  return (
    <>
      {latest && <JobView key={latest.id} job={latest} current label="Latest job" />}
      {writing && <JobView job={writing} current label="Writing this card" />}
      {earlier.length > 0 && (
        <Disclosure summary={`History: ${formatCount(earlier.length, "job")}`}>
          {earlier.map((job) => (
            <JobView key={job.id} job={job} current={isUnanswered(job)} label="Earlier job" />
          ))}
        </Disclosure>
      )}
    </>
  );
}

/** The comments to @agent that have no answer yet, oldest first. */
export function PendingAnswers({ cardId }: { cardId: string }): VNode {
  const pending = jobsOf(cardId).filter((job) => isUnanswered(job) && isUnsettled(job));
  return (
    <>
      {pending.reverse().map((job) => (
        <JobView key={job.id} job={job} current label="The agent’s reply" />
      ))}
    </>
  );
}

function jobsOf(cardId: string): Job[] {
  return jobs.value.filter((job) => job.cardId === cardId);
}

function isUnanswered({ kind, state }: Job): boolean {
  return kind === "question" && state !== "succeeded";
}
