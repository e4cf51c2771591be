import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Devices } from "../api/types";
import { Disclosure } from "../design/Disclosure";
import { Callout, LoadFailure, Working } from "../design/Status";
import { CertificateHelp, NoPhoneHelp } from "./Help";
import { PairingLink } from "./PairingLink";
import { QrCode } from "./QrCode";
import { usePairing } from "./usePairing";

/** After this long without a first phone, the advice opens by itself. */
const PATIENCE_MILLISECONDS = 60_000;

export function PairPhone({ devices, justTurnedOn }: { devices: Devices; justTurnedOn: boolean }): VNode {
  const { fingerprint } = devices.phone;
  const pairing = usePairing(devices, true);
  const phones = devices.devices.filter(({ isPhone }) => isPhone);
  const [known] = useState(() => phones.map(({ id }) => id));
  const arrived = phones.findLast(({ id }) => !known.includes(id));
  const [overdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), PATIENCE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);

  const rows = pairing.value?.qr;
  const code = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone, and in the small panel the code would be below the edge.
  useEffect(() => {
    if (!justTurnedOn || !rows) return;
    code.current?.focus({ preventScroll: true });
    code.current?.scrollIntoView({ block: "center" });
  }, [Boolean(rows)]);

  return (
    <div class="stack">
      <LoadFailure {...pairing} />
      <div ref={code} class="phone-pairing row wrap" tabIndex={-1}>
        {rows && <QrCode rows={rows} label="QR code that pairs a phone" />}
        {!rows && !pairing.error && <Working text="Making a code…" />}
        <ol class="phone-steps stack">
          <li>{fingerprint ? "Put your phone on the same network." : "Turn on Tailscale on your phone."}</li>
          <li>Point its camera at this code, and open the link.</li>
          {fingerprint && <li>Its browser will show a warning. See below for how to go on.</li>}
        </ol>
      </div>
      <PairingLink label="Link for a phone" pairing={pairing} />
      <p class="soft">A code pairs one phone, once. Whoever scans it can use your boards.</p>
      <div class="phone-news" role="status">
        {arrived && <Callout tone="good" text={`${arrived.name} is paired.`} />}
      </div>
      {fingerprint && (
        <Disclosure summary="Getting past the browser’s warning" suggestOpen={phones.length === 0}>
          <CertificateHelp fingerprint={fingerprint} />
        </Disclosure>
      )}
      <Disclosure summary="If the page does not open" suggestOpen={overdue && phones.length === 0}>
        <NoPhoneHelp {...devices.phone} />
      </Disclosure>
    </div>
  );
}
