import "./Doorstep.css";
import type { ComponentChildren, VNode } from "preact";
import { wasUnpaired } from "../api/client";
import { isFromAfar, pairingError } from "../api/pairing";
import { Logo } from "../design/Logo";
import { Spinner } from "../design/Spinner";
import { Callout } from "../design/Status";
import { PasteLink } from "../phone/PasteLink";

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
  const device = isFromAfar ? "phone" : "browser";
  return (
    <Doorstep>
      <Logo size={56} />
      <h1>{wasUnpaired.value ? `This ${device} is no longer paired` : `Pair this ${device} with Nudge`}</h1>
      {pairingError.value && (
        <div role="alert">
          <Callout tone="warn" text={pairingError.value} />
        </div>
      )}
      <p>
        {wasUnpaired.value
          ? "It was unpaired on the computer. Your boards and chats are still there: pair it again to get back to them."
          : "Your board opens only in browsers that you have paired. Open a pairing link here once, and you are in."}
      </p>
      {isFromAfar ? <PhoneWays /> : <BrowserWays />}
    </Doorstep>
  );
}

function BrowserWays(): VNode {
  return (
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
  );
}

function PhoneWays(): VNode {
  return (
    <>
      <ul class="stack">
        <li>
          <h2>In a browser</h2>
          On your computer, open Nudge’s panel. Point your camera at the code under “Phone”, and open the link.
        </li>
        <li>
          <h2>From the home screen</h2>
          Point your camera at that code, but hold the link and copy it instead of opening it. Then paste it below.
        </li>
      </ul>
      <PasteLink />
    </>
  );
}
