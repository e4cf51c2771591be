import "./phone.css";
import type { VNode } from "preact";
import { LoadFailure } from "../design/Status";
import { Topic } from "../settings/Topic";
import { computer } from "../state/computer";
import { DeviceList } from "./DeviceList";
import { NotificationSwitch } from "./NotificationSwitch";
import { PhoneAccess } from "./PhoneAccess";
import { useDevices } from "./useDevices";

/** The owner's topics about phones and other devices. */
export function DeviceTopics(): VNode {
  const loading = useDevices();
  const devices = loading.value;
  if (!devices) return <LoadFailure {...loading} />;
  return (
    <>
      <Topic title="Phone" text="Follow your boards, chat and start jobs from your phone.">
        <PhoneAccess {...devices} />
      </Topic>
      {devices.devices.length > 0 && (
        <Topic title="Paired devices" text="Unpair any that you have lost or do not know.">
          <DeviceList devices={devices.devices} />
        </Topic>
      )}
    </>
  );
}

/** All that Settings holds on a phone. */
export function ThisPhoneTopics(): VNode {
  const { name, sharedFolders } = computer.value;
  const folders = sharedFolders.map((folder) => `“${folder.name}”`).join(", ");
  return (
    <>
      <Topic title="This phone" text={`Paired with ${name}. Agents, folders and all other settings are changed there.`}>
        <p>{folders ? `You can chat and start jobs in ${folders}.` : "No folder is shared with phones yet."}</p>
      </Topic>
      {!matchMedia("(display-mode: standalone)").matches && (
        <Topic title="Add to the home screen" text="Open Nudge like an app.">
          <ul class="phone-bullets">
            <li>
              <strong>Android:</strong> open the browser’s menu, and tap Add to Home screen.
            </li>
            <li>
              <strong>iPhone:</strong> tap Share, then Add to Home Screen. The new icon is paired separately, and tells
              you how when you open it.
            </li>
          </ul>
        </Topic>
      )}
      <Topic title="Job notifications" text="A phone may put Nudge to sleep. What you missed is under the bell.">
        <NotificationSwitch />
      </Topic>
    </>
  );
}
