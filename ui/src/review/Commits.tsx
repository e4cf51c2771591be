import { GitCommitHorizontal } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { OutsideLink } from "../design/OutsideLink";
import { computer } from "../state/computer";
import type { Review } from "./review";

const REVERT = "A new commit takes back those of this job’s commits that are on the current branch. Nothing is pushed.";

/** What a job left in git's history, which undo does not touch. */
export function Commits({ job, changes: { commits, branch, pullRequestUrl } }: Review): VNode | null {
  const [asking, setAsking] = useState(false);
  if (commits.length === 0 && !branch && !pullRequestUrl) return null;
  const canRevert = computer.value.isOwner && job.state !== "running" && commits.some(({ reverted }) => !reverted);
  return (
    <section class="stack" aria-label="Commits">
      <h3>Commits</h3>
      <ul>
        {commits.map(({ id, subject, pushed, reverted }) => (
          <li key={id} class="row">
            <GitCommitHorizontal />
            <p class="grow">
              {subject}{" "}
              <span class="soft">
                {[id.slice(0, 7), pushed && "pushed", reverted && "reverted"].filter(Boolean).join(" · ")}
              </span>
            </p>
          </li>
        ))}
      </ul>
      {branch && <p class="soft">The agent’s commits are on the branch “{branch}”.</p>}
      <div class="row wrap">
        {pullRequestUrl?.startsWith("https://") && (
          <OutsideLink small href={pullRequestUrl}>
            Open the pull request
          </OutsideLink>
        )}
        {canRevert && (
          <Button small onPress={() => setAsking(true)}>
            Revert
          </Button>
        )}
      </div>
      {asking && (
        <Confirm
          title="Revert this job’s commits?"
          text={REVERT}
          act="Revert commits"
          onConfirm={() => call("revert_commits", { jobId: job.id })}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
