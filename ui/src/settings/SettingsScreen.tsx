import "./SettingsScreen.css";
import type { VNode } from "preact";
import { AppHeader } from "../app/AppHeader";
import { useTitle } from "../app/useTitle";
import { LimitPlan } from "../jobs/LimitPlan";
import { DeviceTopics, ThisPhoneTopics } from "../phone/PhoneSettings";
import { computer } from "../state/computer";
import { Apps } from "./Apps";
import { Backups } from "./Backups";
import { Export } from "./Export";
import { Import } from "./Import";
import { Profile } from "./Profile";
import { Storage } from "./Storage";
import { Topic } from "./Topic";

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
            <Topic
              title="Usage limits"
              text="An agent’s plan allows only so much work at a time. Choose what becomes of its jobs after that."
            >
              <LimitPlan />
            </Topic>
            <Storage />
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
