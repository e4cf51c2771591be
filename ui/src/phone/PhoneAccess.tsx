import "./phone.css";
import { ChevronDown, Wifi } from "lucide-preact";
import type { VNode } from "preact";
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
  const { enabled, url, routes, routeId, error } = devices.phone;
  const { turnOn, turnOff, refusal } = usePhoneSwitch();
  if (!enabled) {
    return (
      <TurnOn routes={routes} onTurnOn={turnOn}>
        {refusal}
      </TurnOn>
    );
  }

  const networks = (): VNode[] =>
    routes.map(({ id, name }) => (
      <MenuItem key={id} text={name} checked={id === routeId} onPress={() => turnOn({ routeId: id })} />
    ));
  const route = routes.find(({ id }) => id === routeId);
  return (
    <>
      {url ? (
        <PairPhone {...devices} />
      ) : (
        <div>
          <Callout tone="warn" text={error ?? "Phones cannot reach this computer. Check that it is on a network."}>
            <Button small onPress={() => turnOn({ routeId: route?.id })}>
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
          <Button small onPress={turnOff}>
            Turn off
          </Button>
        </div>
        {refusal}
      </div>
    </>
  );
}
