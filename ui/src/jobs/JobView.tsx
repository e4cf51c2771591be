import "./jobs.css";
import type { VNode } from "preact";
import type { Job } from "../api/types";
import { Markdown } from "../markdown/Markdown";
import { Changes } from "../review/Changes";
import { OutputFiles } from "./files/OutputFiles";
import { JobHeading } from "./JobHeading";
import { JobQuestion, Steering } from "./JobMessages";
import { JobNotice } from "./JobNotice";
import { JobTranscript } from "./JobTranscript";
import { Pipelines } from "./Pipelines";

export interface JobProps {
  job: Job;
  /** It can be steered and tried again. Otherwise it is history. */
  current: boolean;
}

export function JobView({ job, current, label }: JobProps & { label: string }): VNode {
  return (
    <article class="job stack" aria-label={label}>
      <JobHeading job={job} current={current} />
      {job.request && (job.kind === "intake" || !current) && (
        <blockquote class="job-request plain-text" dir="auto">
          {job.request}
        </blockquote>
      )}
      <JobNotice job={job} current={current} />
      <JobQuestion job={job} />
      {job.answer && job.state !== "waiting" && (
        <section aria-label="Answer">
          <Markdown text={job.answer} />
        </section>
      )}
      {job.kind === "work" && <Changes job={job} current={current} />}
      <Pipelines pipelines={job.pipelines} />
      <OutputFiles files={job.artifacts} />
      <JobTranscript job={job} current={current} />
      {current && <Steering job={job} />}
    </article>
  );
}
