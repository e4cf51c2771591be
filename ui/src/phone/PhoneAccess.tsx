import "./phone.css";
import { ChevronDown, Wifi } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { call } from "../api/client";
import type { Devices } from "../api/types";
import { Button } from "../design/Button";
import { Menu, MenuItem } from "../design/Menu";
import { Callout } from "../design/Status";
import { PairPhone } from "./PairPhone";
import { SharedFolders } from "./SharedFolders";
import { TurnOn } from "./TurnOn";
import { usePhoneSwitch } from "./usePhoneSwitch";

/** "Use on my phone", as blocks for the panel or Settings to lay out. */
export function PhoneAccess(devices: Devices): VNode {
  const { enabled, routes } = devices.phone;
  const wasOff = useRef(false);
  wasOff.current ||= !enabled;
  return enabled ? <WhileOn devices={devices} justTurnedOn={wasOff.current} /> : <TurnOn routes={routes} />;
}

function WhileOn({ devices, justTurnedOn }: { devices: Devices; justTurnedOn: boolean }): VNode {
  const { url, routes, routeId, error } = devices.phone;
  const { turnOn, refusal } = usePhoneSwitch();
  const networks = (): VNode[] =>
    routes.map(({ id, name }) => <MenuItem key={id} text={name} checked={id === routeId} onPress={() => turnOn(id)} />);
  const route = routes.find(({ id }) => id === routeId);
  return (
    <>
      {url ? (
        <PairPhone devices={devices} justTurnedOn={justTurnedOn} />
      ) : (
        <div>
          <Callout tone="warn" text={error ?? "Phones cannot reach this computer. Check that it is on a network."}>
            <Button small onPress={() => turnOn(route?.id)}>
              Try again
            </Button>
          </Callout>
        </div>
      )}
      <SharedFolders />
      <div class="stack">
        <div class="phone-switches row wrap">
          <Menu small icon={Wifi} disabled={routes.length === 0} items={networks}>
            <span class="unseen">Network: </span>
            <span class="one-line">{route?.name ?? "Choose a network"}</span>
            <ChevronDown />
          </Menu>
          <Button small onPress={() => call("set_phone_access", { enabled: false })}>
            Turn off
          </Button>
        </div>
        {refusal}
      </div>
    </>
  );
}
