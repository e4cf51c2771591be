import { LoaderCircle } from "lucide-preact";
import type { VNode } from "preact";

export function Spinner(): VNode {
  return <LoaderCircle class="spin" />;
}
