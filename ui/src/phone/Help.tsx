import type { VNode } from "preact";
import type { PhoneAccess } from "../api/types";

export function CertificateHelp({ fingerprint }: { fingerprint: string }): VNode {
  return (
    <>
      <p class="soft">
        The connection is encrypted, but with a certificate that Nudge made itself, so the browser calls it “not
        private”. To be sure that it is this computer, view the certificate and compare its SHA-256 fingerprint:
      </p>
      <p class="exact">{fingerprint.replaceAll(":", " ")}</p>
      <ul class="phone-bullets soft">
        <li>
          <strong>Safari:</strong> tap Show Details, then “visit this website”.
        </li>
        <li>
          <strong>Chrome:</strong> tap Advanced, then Proceed.
        </li>
        <li>If the fingerprint differs, do not go on.</li>
      </ul>
    </>
  );
}

export function NoPhoneHelp({ url, routes, routeId }: PhoneAccess): VNode {
  const throughTailscale = routes.some(({ id, isTailscale }) => isTailscale && id === routeId);
  const advice = throughTailscale
    ? [
        "Check that Tailscale is connected on the phone, with the same account as here.",
        "The first visit can take a minute, while Tailscale gets a certificate.",
      ]
    : [
        "Use the same Wi-Fi as this computer, not mobile data, and turn off any VPN.",
        "Guest, hotel and office networks often keep devices apart. Try your phone’s hotspot, or Tailscale.",
        `If this computer has a firewall, let Nudge accept connections (port ${url && new URL(url).port}).`,
        "If the phone asks whether its browser may use the local network, allow it.",
      ];
  if (routes.length > 1) advice.push("This computer is on several networks. Choose another one below.");
  return (
    <ul class="phone-bullets soft">
      {advice.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
