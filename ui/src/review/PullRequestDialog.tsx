import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Job } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { LineField } from "../design/LineField";
import type { Closable } from "../design/showDialog";

/** Asks first, because a push cannot be taken back. */
export default function PullRequestDialog({ job, onClose }: { job: Job } & Closable): VNode {
  const [message, setMessage] = useState(job.cardTitle);
  return (
    <ActionDialog
      title="Open a pull request"
      action="Push and open"
      disabled={!message.trim()}
      onAct={() => call("commit_job", { jobId: job.id, message: message.trim(), pullRequest: true })}
      onClose={onClose}
    >
      <p>This job’s changes go on a new branch, which is pushed to GitHub. Your own edits are left out.</p>
      <LineField label="Message" value={message} onInput={setMessage} />
    </ActionDialog>
  );
}
