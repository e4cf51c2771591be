import "./phone.css";
import { Check, Copy, RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Pairing } from "../api/types";
import type { Loaded } from "../api/useLoad";
import { Button } from "../design/Button";
import { announce } from "../design/notices";

export function PairingLink({ label, pairing }: { label: string; pairing: Loaded<Pairing> }): VNode {
  const url = pairing.value?.url ?? "";
  const [copiedUrl, setCopiedUrl] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const copied = url === copiedUrl;

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      throw new Error("The link could not be copied for you. It is selected: copy it with the keyboard.");
    }
    setCopiedUrl(url);
    announce("The link is copied.");
  }

  return (
    <div class="row">
      <input
        ref={field}
        class="pairing-link grow"
        aria-label={label}
        readOnly
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button small icon={copied ? Check : Copy} disabled={!url} onPress={copy}>
        {copied ? "Copied" : "Copy"}
      </Button>
      <Button small look="quiet" icon={RefreshCw} label="New link" onPress={pairing.reload} />
    </div>
  );
}
