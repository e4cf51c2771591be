import "./SettingsScreen.css";
import type { VNode } from "preact";
import { AppHeader } from "../app/AppHeader";
import { useTitle } from "../app/useTitle";
import { DeviceTopics, ThisPhoneTopics } from "../phone/PhoneSettings";
import { computer } from "../state/computer";
import { Apps } from "./Apps";
import { Backups } from "./Backups";
import { Export } from "./Export";
import { Import } from "./Import";
import { Profile } from "./Profile";

export function SettingsScreen(): VNode {
  useTitle("Settings");
  return (
    <div>
      <AppHeader title="Settings" />
      <main class="settings-topics">
        {computer.value.isOwner ? (
          <>
            <Profile />
            <DeviceTopics />
            <Apps />
            <Import />
            <Export />
            <Backups />
          </>
        ) : (
          <ThisPhoneTopics />
        )}
      </main>
    </div>
  );
}
