import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import type { User } from "../api/types";
import { Button } from "../design/Button";
import type { Tone } from "../design/notices";
import { Callout } from "../design/Status";
import { TextField } from "../design/TextField";
import { me } from "../state/me";
import { Topic } from "./Topic";

const LABELS = { displayName: "Name", username: "Username", email: "Email" };

type Fields = Record<keyof typeof LABELS, string>;

function fieldsOf({ displayName, username, email }: User): Fields {
  return { displayName, username, email: email ?? "" };
}

export function Profile(): VNode {
  const [typed, setTyped] = useState<Partial<Fields>>({});
  const [outcome, setOutcome] = useState<{ tone: Tone; text: string }>();
  const fields = { ...fieldsOf(me.value), ...typed };

  async function save(): Promise<void> {
    try {
      const saved = await call("update_profile", { ...fields, email: fields.email.trim() || "none" });
      me.value = saved.user;
      setTyped((latest) => (latest === typed ? {} : latest));
      setOutcome({ tone: "good", text: "Your profile is saved." });
    } catch (error) {
      setOutcome({ tone: "bad", text: messageOf(error) });
    }
  }

  function change(name: string, value: string): void {
    setTyped((earlier) => ({ ...earlier, [name]: value }));
    setOutcome(undefined);
  }

  return (
    <Topic title="Profile" text="How you appear in comments and activity. Your username follows the @ in a mention.">
      <div class="settings-fields">
        {Object.entries(LABELS).map(([name, label]) => (
          <div class="stack" key={name}>
            <span class="soft" aria-hidden="true">
              {label}
            </span>
            <TextField
              label={label}
              value={fields[name as keyof Fields]}
              onInput={(value) => change(name, value)}
              onSubmit={save}
            />
          </div>
        ))}
      </div>
      <div aria-live="polite">{outcome && <Callout {...outcome} />}</div>
      <div>
        <Button onPress={save}>Save profile</Button>
      </div>
    </Topic>
  );
}
