import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CanvasNode } from "../../api/types";
import { Button } from "../../design/Button";
import { Callout } from "../../design/Status";
import { nameOf } from "./kinds";

const DESIGNS = "https://www.canva.com/design/";

/** Nothing is asked of Canva until the user wants it. */
export function CanvaBody({ node }: { node: CanvasNode }): VNode {
  const [allowed, setAllowed] = useState<string>();
  const address = node.content ?? "";

  // `allow-same-origin` is safe only for an origin other than ours.
  if (node.unsupported || !address.startsWith(DESIGNS)) {
    return <Callout tone="warn" text={node.unsupported ?? "This is not a Canva design. Edit it and paste its link."} />;
  }
  if (allowed === address) {
    return (
      <iframe
        title={nameOf(node)}
        src={address}
        sandbox="allow-scripts allow-same-origin allow-popups"
        allow="fullscreen"
        referrerpolicy="no-referrer"
      />
    );
  }
  return (
    <div class="canvas-node-text canvas-node-offer stack">
      <Button look="tinted" onPress={() => setAllowed(address)}>
        Load from Canva
      </Button>
      <p class="soft">
        This connects to canva.com. Canva may refuse access if the design is private or its link has expired.
      </p>
    </div>
  );
}
