import "./phone.css";
import { Ellipsis, Monitor, Smartphone } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Device } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { formatMoment } from "../design/format";
import { Menu, MenuItem } from "../design/Menu";
import { NameDialog } from "../design/NameDialog";

export function DeviceList({ devices }: { devices: Device[] }): VNode {
  return (
    <ul class="stack">
      {devices.map((device) => (
        <DeviceRow key={device.id} device={device} />
      ))}
    </ul>
  );
}

function DeviceRow({ device }: { device: Device }): VNode {
  const { id: deviceId, name, isPhone, isThis, lastUsedAt } = device;
  const [open, setOpen] = useState<"rename" | "unpair">();
  const close = (): void => setOpen(undefined);
  const items = (): VNode => (
    <>
      <MenuItem text="Rename…" onPress={() => setOpen("rename")} />
      <MenuItem text="Unpair…" onPress={() => setOpen("unpair")} />
    </>
  );
  return (
    <li class="row">
      {isPhone ? <Smartphone /> : <Monitor />}
      <div class="grow">
        <h3 class="one-line">{name}</h3>
        <p class="soft">
          {isThis ? "This browser" : `Last used ${formatMoment(lastUsedAt)}`} ·{" "}
          {isPhone ? "Boards and shared folders" : "Can do everything"}
        </p>
      </div>
      <Menu look="quiet" small icon={Ellipsis} label={`More for ${name}`} items={items} />
      {open === "rename" && (
        <NameDialog
          title="Rename device"
          action="Rename"
          name={name}
          onSave={(name) => call("rename_device", { deviceId, name })}
          onClose={close}
        />
      )}
      {open === "unpair" && (
        <ActionDialog
          title={`Unpair “${name}”?`}
          action="Unpair"
          onAct={() => call("revoke_device", { deviceId })}
          onClose={close}
        >
          <p>
            {isThis ? "This is the browser that you are using. " : ""}It is cut off at once, and needs a new{" "}
            {isPhone ? "code" : "link"} to come back. Jobs that it started go on.
          </p>
        </ActionDialog>
      )}
    </li>
  );
}
