import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, messageOf } from "../api/client";
import { Button } from "../design/Button";
import { Callout } from "../design/Status";

interface PhoneSwitch {
  /** By the best route, unless one is named. */
  turnOn: (routeId?: string) => Promise<void>;
  /** Why the last try failed, with the way on. */
  refusal: VNode | undefined;
}

const FILE_INSTEAD =
  "Nudge could not use this computer’s keychain, where it keeps the key that protects your phone’s connection. Unlock the keychain and try again, or keep the key in a file. Any program that you run can read that file.";

/** `share` is a folder to share once phone access is on. */
export function usePhoneSwitch(share?: string): PhoneSwitch {
  const [refused, setRefused] = useState<{ message: string; routeId?: string; offersFile: boolean }>();
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    notice.current?.scrollIntoView({ block: "nearest" });
  }, [refused]);

  async function turnOn(routeId?: string, insecureStorage?: true): Promise<void> {
    try {
      await call("set_phone_access", { enabled: true, routeId, insecureStorage });
    } catch (error) {
      const message = messageOf(error);
      return setRefused({ message, routeId, offersFile: !insecureStorage && message.includes("keychain") });
    }
    setRefused(undefined);
    if (share) await call("set_folder_shared", { path: share, shared: true });
  }

  const refusal = refused && (
    <div ref={notice} role="alert">
      <Callout tone="warn" text={refused.offersFile ? FILE_INSTEAD : refused.message}>
        {refused.offersFile && (
          <Button small onPress={() => turnOn(refused.routeId, true)}>
            Keep the key in a file
          </Button>
        )}
      </Callout>
    </div>
  );
  return { turnOn, refusal };
}
