import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import type { Devices, Pairing } from "../api/types";
import { type Loaded, useLoad } from "../api/useLoad";

const CHECK_MILLISECONDS = 5000;

/** A link that works: it is replaced when a device has used it, when the address changes, and before it expires. */
export function usePairing({ devices, phone: access }: Devices, phone: boolean): Loaded<Pairing> {
  const paired = devices.flatMap(({ id, isPhone }) => (isPhone === phone ? [id] : []));
  const loading = useLoad(() => call("create_pairing", { phone }), [paired.sort().join(), phone && access.url]);
  const pairing = loading.value;

  // Timers stand still while a computer sleeps, so one timer set to the expiry would be late.
  useEffect(() => {
    if (!pairing) return;
    const renewAt = Date.parse(pairing.expiresAt) - CHECK_MILLISECONDS;
    const timer = setInterval(() => Date.now() >= renewAt && loading.reload(), CHECK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [pairing]);
  return loading;
}
