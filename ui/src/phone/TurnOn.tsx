import { Smartphone } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PhoneRoute } from "../api/types";
import { Button } from "../design/Button";
import { computer } from "../state/computer";
import { isShared } from "./sharing";
import { usePhoneSwitch } from "./usePhoneSwitch";

const THROUGH_TAILSCALE = "Works through Tailscale, away from home too, while this computer is awake.";
const WITHOUT_TAILSCALE =
  "Works on this network only, while this computer is awake, and without notifications. With Tailscale on both, it works away from home too.";

/** Says what to expect and what will be shared, so that one press can lead to the code. */
export function TurnOn({ routes }: { routes: PhoneRoute[] }): VNode {
  const { workspace } = computer.value;
  const offered = workspace?.exists && !isShared(workspace.path) ? workspace : undefined;
  const [shares, setShares] = useState(true);
  const { turnOn, refusal } = usePhoneSwitch(shares ? offered?.path : undefined);
  return (
    <div class="stack">
      <p class="soft">{routes[0]?.isTailscale ? THROUGH_TAILSCALE : WITHOUT_TAILSCALE}</p>
      <div class="phone-switches row wrap">
        <Button small look="tinted" icon={Smartphone} onPress={() => turnOn()}>
          Use on my phone
        </Button>
        {offered && (
          <label class="phone-tick row" title={offered.path}>
            <input type="checkbox" checked={shares} onChange={() => setShares(!shares)} />
            <span class="one-line">Let it work in “{offered.name}”</span>
          </label>
        )}
      </div>
      {refusal}
    </div>
  );
}
