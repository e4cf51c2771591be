import "./Approvals.css";
import { ShieldQuestionMark } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import type { Approval, ApprovalState } from "../api/types";
import { Button } from "../design/Button";
import { baseName } from "../design/format";
import { computer } from "../state/computer";

/** A request can appear under the pointer, as when a double click answers the one before it. */
const SETTLE_MILLISECONDS = 500;
const UNANSWERED = "Closed without an answer";
const OUTCOMES: Record<ApprovalState, string> = {
  open: UNANSWERED,
  closed: UNANSWERED,
  allowed: "Allowed",
  refused: "Refused",
};

/** The oldest request that waits for an answer. */
export function Approvals(): VNode | null {
  const [first, ...later] = computer.value.approvals;
  if (!first) return null;
  return (
    <section class="approvals" aria-label="Waiting for your answer">
      <ApprovalView key={first.id} approval={first} later={later.length} />
    </section>
  );
}

export function ApprovalView({ approval, later = 0 }: { approval: Approval; later?: number }): VNode {
  const { id, agentName, folder, title, detail, state } = approval;
  const open = computer.value.approvals.some((waiting) => waiting.id === id);
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  const answer = (allow: boolean): Promise<unknown> => call("answer_approval", { approvalId: id, allow });
  return (
    <article class="approval stack" data-tone={open ? "warn" : "neutral"} aria-label={`${agentName} asks: ${title}`}>
      <p class="approval-heading row" title={folder}>
        <ShieldQuestionMark />
        {agentName} {open ? "asks" : "asked"} for permission in “{baseName(folder)}”
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus. */}
      <div class="approval-request stack" tabIndex={0}>
        {title !== detail && <p>{title}</p>}
        {detail && <p class="exact">{detail}</p>}
      </div>
      {open && computer.value.isOwner ? (
        <div class="row">
          <Button look="primary" disabled={!settled} onPress={() => answer(true)}>
            Allow
          </Button>
          <Button onPress={() => answer(false)}>Refuse</Button>
          {later > 0 && <span class="soft">{later} more waiting</span>}
        </div>
      ) : (
        <p class="soft">{open ? "Answer this on your computer." : OUTCOMES[state]}</p>
      )}
    </article>
  );
}
