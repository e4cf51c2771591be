import { Square } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../design/Button";

export function StopButton({ stopping, onStop }: { stopping: boolean; onStop: () => Promise<unknown> }): VNode {
  return (
    <Button small icon={Square} busy={stopping} onPress={onStop}>
      Stop
    </Button>
  );
}
