import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import { Button } from "../design/Button";
import { Callout } from "../design/Status";

export interface PhoneChoices {
  routeId?: string;
  /** The folder to share once it is on. */
  share?: string;
}

interface PhoneSwitch {
  turnOn: (choices: PhoneChoices) => Promise<void>;
  turnOff: () => Promise<unknown>;
  /** Why the last try failed, with the way on. */
  refusal: VNode | undefined;
}

const FILE_INSTEAD =
  "Nudge could not use this computer’s keychain, where it keeps the key that protects your phone’s connection. Unlock the keychain and try again, or keep the key in a file. Any program that you run can read that file.";

export function usePhoneSwitch(): PhoneSwitch {
  const [refused, setRefused] = useState<{ message: string; choices: PhoneChoices; offersFile: boolean }>();

  async function turnOn(choices: PhoneChoices, insecureStorage?: true): Promise<void> {
    try {
      await call("set_phone_access", { enabled: true, routeId: choices.routeId, insecureStorage });
    } catch (error) {
      const message = messageOf(error);
      return setRefused({ message, choices, offersFile: !insecureStorage && message.includes("keychain") });
    }
    setRefused(undefined);
    if (choices.share) await call("set_folder_shared", { path: choices.share, shared: true });
  }

  function turnOff(): Promise<unknown> {
    setRefused(undefined);
    return call("set_phone_access", { enabled: false });
  }

  const refusal = refused && (
    <div role="alert">
      <Callout tone="warn" text={refused.offersFile ? FILE_INSTEAD : refused.message}>
        {refused.offersFile && (
          <Button small onPress={() => turnOn(refused.choices, true)}>
            Keep the key in a file
          </Button>
        )}
      </Callout>
    </div>
  );
  return { turnOn, turnOff, refusal };
}
