import { Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { MakeTask } from "../api/types";
import { Button, type ButtonProps } from "../design/Button";
import { announce, dismissToast } from "../design/notices";

export function MakeTaskButton({ task, look }: { task: MakeTask; look: ButtonProps["look"] }): VNode {
  async function make(): Promise<void> {
    // This button is about to go.
    const transcript = document.activeElement?.closest<HTMLElement>(".transcript-scroller");
    const { job } = await call("make_task", task);
    transcript?.focus({ preventScroll: true });
    // The one that announced the proposal.
    if (job.cardId) dismissToast(job.cardId);
    announce(`“${job.cardTitle}” was given to an agent.`);
  }

  return (
    <Button look={look} small icon={Sparkles} onPress={make}>
      Make this a task
    </Button>
  );
}
