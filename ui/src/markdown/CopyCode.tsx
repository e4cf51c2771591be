import { Check, Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { announce } from "../design/notices";

const CONFIRM_MILLISECONDS = 2000;

export function CopyCode({ code }: { code: () => string }): VNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), CONFIRM_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    // A line break at the end would run a command as soon as it is pasted.
    await navigator.clipboard.writeText(code().trimEnd());
    setCopied(true);
    announce("Code copied.");
  }

  return <Button look="quiet" small icon={copied ? Check : Copy} label="Copy code" onPress={copy} />;
}
