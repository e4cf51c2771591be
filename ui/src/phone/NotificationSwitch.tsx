import { Bell } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../design/Button";
import { browserNotificationPermission } from "./browserNotifications";

const WORDS: Record<NotificationPermission | "impossible", string> = {
  default: "Hear from this browser when a job ends while Nudge is open in the background.",
  granted: "On. They arrive while Nudge is open in the background.",
  denied: "Blocked. Allow them for this page in the browser’s settings.",
  impossible: "Not available here. They need Tailscale and, on an iPhone, Nudge on the home screen.",
};

export function NotificationSwitch(): VNode {
  const [answer, setAnswer] = useState<NotificationPermission>();
  const permission = answer ?? browserNotificationPermission();
  return (
    <div class="row">
      <p class="grow soft">{WORDS[permission ?? "impossible"]}</p>
      {permission === "default" && (
        <Button small icon={Bell} onPress={() => Notification.requestPermission().then(setAnswer)}>
          Turn on
        </Button>
      )}
    </div>
  );
}
