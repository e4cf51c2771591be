import { Check, Copy, RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { announce } from "../design/notices";
import { LoadFailure } from "../design/Status";
import { Section } from "./Section";

const CHECK_MILLISECONDS = 5000;

export function PairingSection(): VNode {
  const loading = useLoad(() => call("create_pairing", {}), []);
  const pairing = loading.value;
  const [copiedUrl, setCopiedUrl] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const copied = pairing !== undefined && pairing.url === copiedUrl;

  // Timers stand still while a computer sleeps, so one timer set to the expiry would be late.
  useEffect(() => {
    if (!pairing) return;
    const renewAt = Date.parse(pairing.expiresAt) - CHECK_MILLISECONDS;
    const timer = setInterval(() => Date.now() >= renewAt && loading.reload(), CHECK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [pairing]);

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(pairing?.url ?? "");
    } catch {
      throw new Error("The link could not be copied for you. It is selected: copy it with the keyboard.");
    }
    setCopiedUrl(pairing?.url);
    announce("The link is copied.");
  }

  return (
    <Section title="Open in a browser">
      <div class="stack">
        <LoadFailure {...loading} />
        <div class="row">
          <input
            ref={field}
            class="panel-link grow"
            aria-label="Pairing link"
            readOnly
            value={pairing?.url ?? ""}
            onFocus={(event) => event.currentTarget.select()}
          />
          <Button small icon={copied ? Check : Copy} disabled={!pairing} onPress={copy}>
            {copied ? "Copied" : "Copy"}
          </Button>
          <Button small look="quiet" icon={RefreshCw} label="New link" onPress={loading.reload} />
        </div>
        <p class="soft">This link pairs one browser on this computer, once.</p>
      </div>
    </Section>
  );
}
