import { FolderInput, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { Button } from "../design/Button";
import { Confirm } from "../design/Confirm";
import { formatCount } from "../design/format";
import { Callout } from "../design/Status";
import { type Review, showPlan } from "./review";

export function HeldChanges(review: Review): VNode {
  const { job, changes } = review;
  const [asking, setAsking] = useState(false);
  return (
    <Callout tone="neutral" text="The agent worked in a private copy. These changes are not in your folder yet.">
      <Button small icon={FolderInput} onPress={() => showPlan(review, "keep_changes")}>
        Keep
      </Button>
      <Button small icon={Trash2} onPress={() => setAsking(true)}>
        Discard
      </Button>
      {asking && (
        <Confirm
          title={`Discard ${formatCount(changes.held, "change")}?`}
          text="The work in the agent’s private copy is thrown away for good. Your folder stays as it is."
          act="Discard for good"
          onConfirm={() => call("discard_changes", { jobId: job.id })}
          onClose={() => setAsking(false)}
        />
      )}
    </Callout>
  );
}
