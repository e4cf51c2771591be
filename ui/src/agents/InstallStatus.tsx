import "./InstallStatus.css";
import type { VNode } from "preact";
import type { AgentStatus } from "../api/types";
import { Words } from "../design/Words";

/** How far an install has come, or why it failed. */
export function InstallStatus({ agent: { installing, installError } }: { agent: AgentStatus }): VNode | null {
  if (!installing) {
    if (!installError) return null;
    return (
      <div class="install-status install-error soft" role="alert">
        <Words text={installError} />
      </div>
    );
  }
  const { step, done, total } = installing;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);
  return (
    <div class="install-status soft">
      <p class="row">
        <span class="grow one-line">{step}…</span>
        {done >= 1e6 && `${megabytes(done)}${total ? ` of ${megabytes(total)}` : ""} MB`}
      </p>
      {total ? <progress key="known" aria-label={step} max={total} value={done} /> : <progress aria-label={step} />}
    </div>
  );
}
