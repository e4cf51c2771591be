import type { VNode } from "preact";
import type { Devices } from "../api/types";
import { LoadFailure } from "../design/Status";
import { DeviceList } from "../phone/DeviceList";
import { PairingLink } from "../phone/PairingLink";
import { PhoneAccess } from "../phone/PhoneAccess";
import { useDevices } from "../phone/useDevices";
import { usePairing } from "../phone/usePairing";
import { Section } from "./Section";

/** The ways in from a phone and from a browser, and what has come in by them. */
export function PairingSections(): VNode {
  const loading = useDevices();
  const devices = loading.value;
  if (!devices) return <LoadFailure {...loading} />;
  return (
    <>
      <Section title="Phone">
        <PhoneAccess {...devices} />
      </Section>
      <BrowserSection {...devices} />
      {devices.devices.length > 0 && (
        <Section title="Paired devices">
          <DeviceList devices={devices.devices} />
        </Section>
      )}
    </>
  );
}

function BrowserSection(devices: Devices): VNode {
  const pairing = usePairing(devices, false);
  return (
    <Section title="Open in a browser">
      <div class="stack">
        <LoadFailure {...pairing} />
        <PairingLink label="Pairing link" pairing={pairing} />
        <p class="soft">This link pairs one browser on this computer, once.</p>
      </div>
    </Section>
  );
}
