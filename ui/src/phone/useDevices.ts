import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Devices } from "../api/types";
import { type Loaded, useLoad } from "../api/useLoad";

/** The paired devices and the state of phone access, kept current. For the owner only. */
export function useDevices(): Loaded<Devices> {
  const loading = useLoad(() => call("list_devices", {}), []);
  useEffect(() => onChange("devices", loading.reload), []);
  // Nothing announces a new network, or that Tailscale was just set up in another window.
  useEffect(() => {
    addEventListener("focus", loading.reload);
    return () => removeEventListener("focus", loading.reload);
  }, []);
  return loading;
}
