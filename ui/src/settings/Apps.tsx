import { Check } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import type { McpApp } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import type { Tone } from "../design/notices";
import { Badge, Callout, LoadFailure } from "../design/Status";
import { Topic } from "./Topic";

export function Apps(): VNode {
  const { value, ...loading } = useLoad(() => call("list_apps", {}), []);
  return (
    <Topic
      title="Connected apps"
      text="Let an assistant read and change your boards. Nudge adds itself to the app’s settings and leaves the rest as it is."
    >
      <LoadFailure {...loading} />
      <ul class="settings-rows">
        {value?.apps.map((app) => (
          <AppRow key={app.id} app={app} onConnected={loading.reload} />
        ))}
      </ul>
    </Topic>
  );
}

function AppRow({ app, onConnected }: { app: McpApp; onConnected: () => void }): VNode {
  const [outcome, setOutcome] = useState<{ tone: Tone; text: string }>();

  async function connect(): Promise<void> {
    try {
      await call("connect_app", { app: app.id });
      setOutcome({ tone: "good", text: `Restart ${app.name} to finish. It can then use your boards.` });
      onConnected();
    } catch (error) {
      setOutcome({ tone: "bad", text: messageOf(error) });
    }
  }

  return (
    <li>
      <div class="row">
        <div class="grow">
          <h3>{app.name}</h3>
          <p class="soft">{app.found || app.connected ? app.file : "Not found on this computer"}</p>
        </div>
        {app.connected ? (
          <Badge tone="good" icon={Check} text="Connected" />
        ) : (
          <Button small look={app.found ? "tinted" : "plain"} label={`Connect ${app.name}`} onPress={connect}>
            Connect
          </Button>
        )}
      </div>
      <div aria-live="polite">{outcome && <Callout {...outcome} />}</div>
    </li>
  );
}
