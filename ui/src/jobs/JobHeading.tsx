import type { VNode } from "preact";
import { describeAgent } from "../agents/choice";
import { JobBadge } from "../agents/JobBadge";
import type { Job } from "../api/types";
import { baseName, formatCount, formatDuration, formatMoment } from "../design/format";
import { isOpen } from "../state/jobs";
import { DismissJob, StopJob, TryAgain } from "./JobButtons";
import { offersRetry } from "./JobNotice";
import type { JobProps } from "./JobView";

export function JobHeading({ job, current }: JobProps): VNode {
  return (
    <div class="row wrap">
      <span role="status" class="row">
        <JobBadge job={job} pending={job.needsYou} />
      </span>
      <p class="job-facts soft">{factsOf(job).join(" · ")}</p>
      <div class="job-buttons row">
        {current && !offersRetry(job) && <TryAgain job={job} look={job.state === "cancelled" ? "plain" : "quiet"} />}
        {isOpen(job) && <StopJob job={job} />}
        {job.state === "failed" && job.needsYou && <DismissJob job={job} />}
      </div>
    </div>
  );
}

function unbroken(text: string): string {
  return text.replaceAll(" ", "\u00a0");
}

function factsOf({ agent, agentName, model, folder, milliseconds, usage, finishedAt, createdAt }: Job): string[] {
  return [
    agentName && describeAgent(agent, agentName, model),
    folder && `in ${baseName(folder)}`,
    formatMoment(finishedAt ?? createdAt),
    milliseconds > 0 && unbroken(`worked ${formatDuration(milliseconds)}`),
    usage && unbroken(formatCount(usage.inputTokens + usage.outputTokens, "token")),
  ].filter((fact) => typeof fact === "string");
}
