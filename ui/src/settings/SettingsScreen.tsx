import "./SettingsScreen.css";
import type { VNode } from "preact";
import { AppHeader } from "../app/AppHeader";
import { useTitle } from "../app/useTitle";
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
        <Profile />
        <Apps />
        <Import />
        <Export />
        <Backups />
      </main>
    </div>
  );
}
