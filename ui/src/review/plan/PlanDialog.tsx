import "./plan.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../api/client";
import type { Commit } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { ActionDialog } from "../../design/ActionDialog";
import { baseName, formatCount } from "../../design/format";
import { announce } from "../../design/notices";
import { Callout, LoadFailure, Working } from "../../design/Status";
import type { Closable } from "../../design/showDialog";
import { NotCovered } from "../NotCovered";
import type { FolderOperation, Review } from "../review";
import { Conflicts, type Decisions, decisionOn } from "./Conflicts";
import { LeftAlone } from "./LeftAlone";
import { Steps } from "./Steps";
import { WORDING } from "./wording";

interface PlanProps extends Review, Closable {
  operation: FolderOperation;
  /** The one file to deal with; otherwise all. */
  path?: string;
}

/** Says what undoing, redoing or keeping would do to the folder, collects the decisions, and does it. */
export default function PlanDialog({ job, changes, files, operation, path, onClose }: PlanProps): VNode {
  const { verb, promise, replace, done } = WORDING[operation];
  const [include, setInclude] = useState<string[]>([]);
  const [decisions, setDecisions] = useState<Decisions>(new Map());
  const scope = { jobId: job.id, ...(path ? { paths: [path] } : { include }) };
  const preview = useLoad(
    async () => ({ ...(await call(operation, { ...scope, preview: true })), include }),
    [include],
  );
  const plan = preview.value;
  const conflicts = plan?.conflicts ?? [];
  const decided = (decision?: string): string[] =>
    conflicts.filter((conflict) => decisionOn(conflict, decisions) === decision).map((conflict) => conflict.path);
  const isReady = plan?.include === include && decided(undefined).length === 0;

  async function act(): Promise<void> {
    const { applied } = await call(operation, { ...scope, replace: decided("replace"), keep: decided("keep") });
    if (applied) return announce(done);
    preview.reload();
    throw new Error("A file was edited just now, so nothing was done. Look at the list again and choose.");
  }

  return (
    <ActionDialog
      title={path ? `${verb} “${baseName(path)}”?` : `${verb} this job’s changes?`}
      action={verb}
      disabled={!isReady || (!plan?.stepCount && conflicts.length === 0 && plan?.leftAlone.length !== 0)}
      onAct={act}
      onClose={onClose}
    >
      <div class="folder-plan stack">
        <p>{promise}</p>
        <LoadFailure {...preview} />
        {!plan && !preview.error && <Working text="Comparing with your folder…" />}
        {plan && (
          <>
            <Conflicts conflicts={conflicts} replace={replace} decisions={decisions} onDecide={setDecisions} />
            <Steps operation={operation} plan={plan} />
            <LeftAlone
              paths={[...plan.leftAlone, ...plan.include]}
              files={files}
              ticked={include}
              onTick={setInclude}
            />
          </>
        )}
        {operation === "undo_job" && <StayingCommits commits={changes.commits.filter(({ reverted }) => !reverted)} />}
        {operation === "undo_job" && !path && <NotCovered open sentences={changes.notCovered} />}
      </div>
    </ActionDialog>
  );
}

function StayingCommits({ commits }: { commits: Commit[] }): VNode | null {
  if (commits.length === 0) return null;
  const names = commits.map(({ subject, pushed }) => `“${subject}”${pushed ? " (pushed)" : ""}`).join(", ");
  const text = `Undo leaves ${formatCount(commits.length, "commit")} in the history: ${names}. To take commits back, use Revert instead.`;
  return <Callout tone="neutral" text={text} />;
}
