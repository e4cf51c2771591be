import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Job } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { LineField } from "../design/LineField";
import type { Closable } from "../design/showDialog";

export default function CommitDialog(props: { job: Job; pullRequest: boolean } & Closable): VNode {
  const { job, pullRequest, onClose } = props;
  const [message, setMessage] = useState(job.cardTitle);
  return (
    <ActionDialog
      title={pullRequest ? "Open a pull request" : "Commit these changes"}
      action={pullRequest ? "Push and open" : "Commit"}
      disabled={!message.trim()}
      onAct={() => call("commit_job", { jobId: job.id, message: message.trim(), pullRequest })}
      onClose={onClose}
    >
      <p>
        {pullRequest
          ? "This job’s changes go on a new branch, which is pushed to GitHub."
          : "This job’s changes are committed to the current branch."}{" "}
        Your own edits are left out.
      </p>
      <LineField label="Message" value={message} onInput={setMessage} />
    </ActionDialog>
  );
}
