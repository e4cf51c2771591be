import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { pairFromLink } from "../api/pairing";
import { Button } from "../design/Button";
import { LineField } from "../design/LineField";

/** A home-screen app on iOS has storage of its own, and a scanned link never opens in it. */
export function PasteLink(): VNode {
  const [link, setLink] = useState("");

  function pair(event?: Event): void {
    event?.preventDefault();
    if (link.trim()) void pairFromLink(link.trim());
  }

  return (
    <form class="stack" onSubmit={pair}>
      <LineField label="Pairing link" value={link} onInput={setLink} />
      <Button look="primary" disabled={!link.trim()} onPress={pair}>
        Pair
      </Button>
    </form>
  );
}
