import "./setup.css";
import { Check, CircleX, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Verdict } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Dialog } from "../design/Dialog";
import { Badge, type BadgeProps, LoadFailure, Working } from "../design/Status";
import type { Closable } from "../design/showDialog";
import { Words } from "../design/Words";

const VERDICTS: Record<Verdict, BadgeProps> = {
  good: { tone: "good", text: "Good", icon: Check },
  limited: { tone: "warn", text: "Limited", icon: TriangleAlert },
  failed: { tone: "bad", text: "Failed", icon: CircleX },
};

export default function ChecksDialog({ onClose }: Closable): VNode {
  const loading = useLoad(() => call("run_checks", {}), []);
  return (
    <Dialog label="Check this computer" onClose={onClose}>
      <div aria-live="polite">
        <LoadFailure {...loading} />
        {!loading.value && !loading.error && <Working text="Trying each agent. This can take a minute…" />}
        <ul class="setup-list" aria-label="Checks">
          {loading.value?.checks.map(({ name, verdict, detail }) => (
            <li key={name}>
              <div class="row">
                <strong class="grow">{name}</strong>
                <Badge {...VERDICTS[verdict]} />
              </div>
              <div class="soft">
                <Words text={detail} />
              </div>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
