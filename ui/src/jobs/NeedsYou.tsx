import { Hand } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../design/Button";
import { showDialog } from "../design/showDialog";
import { computer } from "../state/computer";
import { jobsNeedingYou } from "../state/jobs";

/** The header's way to all that waits for the user. It is there only when something does. */
export function NeedsYou(): VNode | null {
  const count = jobsNeedingYou.value.length + computer.value.approvals.length;
  if (count === 0) return null;
  return (
    <div class="needs-you">
      <Button
        look="quiet"
        icon={Hand}
        label={`Needs you: ${count}`}
        aria-haspopup="dialog"
        onPress={() => showDialog(import("./NeedsYouDialog"), {})}
      >
        <span class="when-roomy">Needs you</span> {count > 99 ? "99+" : count}
      </Button>
    </div>
  );
}
