import "./Doorstep.css";
import type { ComponentChildren, VNode } from "preact";
import { pairingError } from "../api/pairing";
import { Logo } from "../design/Logo";
import { Spinner } from "../design/Spinner";
import { Callout } from "../design/Status";

/** The frame of the screens that come before a board. */
export function Doorstep({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="doorstep">
      <div class="doorstep-content">{children}</div>
    </main>
  );
}

export function Opening(): VNode {
  return (
    <Doorstep>
      <p class="doorstep-opening row soft">
        <Spinner /> Opening Nudge…
      </p>
    </Doorstep>
  );
}

export function Unpaired(): VNode {
  return (
    <Doorstep>
      <Logo size={56} />
      <h1>Pair this browser with Nudge</h1>
      {pairingError.value && <Callout tone="warn" text={pairingError.value} />}
      <p>Your board opens only in browsers that you have paired. Open a pairing link here once, and you are in.</p>
      <ul class="stack">
        <li>
          <h2>If you use the Nudge app</h2>
          Open the panel from the Nudge icon in your tray or menu bar, and copy the link under “Open in a browser”.
        </li>
        <li>
          <h2>If you started it from a terminal</h2>
          Use the link that <code>nudge-mcp up</code> printed.
        </li>
      </ul>
    </Doorstep>
  );
}
