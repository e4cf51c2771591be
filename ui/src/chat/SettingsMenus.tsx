import { ChevronDown, Folder, Gauge } from "lucide-preact";
import type { VNode } from "preact";
import { AgentChoices } from "../agents/AgentChoices";
import { type AgentChoice, describeAgent } from "../agents/choice";
import { Button } from "../design/Button";
import { baseName } from "../design/format";
import { Menu, MenuGroup, MenuItem } from "../design/Menu";
import { findAgent } from "../state/computer";
import { changeSettings, chooseChatFolder, currentSettings } from "./conversation";

export function AgentMenu({ agentName }: { agentName?: string }): VNode {
  const settings = currentSettings.value;
  const choose = ({ agent, model }: AgentChoice): void =>
    changeSettings({ agent, model, effort: agent === settings.agent ? settings.effort : undefined });
  return (
    <Menu look="quiet" small items={() => <AgentChoices choice={settings} onChoose={choose} />}>
      <span class="unseen">Chat with </span>
      <span class="one-line">{describeAgent(settings.agent ?? null, agentName ?? "No agent", settings.model)}</span>
      <ChevronDown />
    </Menu>
  );
}

export function EffortMenu(): VNode | null {
  const { agent, effort } = currentSettings.value;
  const efforts = findAgent(agent ?? null)?.efforts ?? [];
  if (efforts.length === 0) return null;
  const chosen = efforts.find(({ id }) => id === effort)?.name ?? effort;
  const items = (): VNode => (
    <MenuGroup title="How hard it thinks">
      <MenuItem text="Let Nudge choose" checked={!effort} onPress={() => changeSettings({ effort: undefined })} />
      {efforts.map(({ id, name }) => (
        <MenuItem key={id} text={name} checked={id === effort} onPress={() => changeSettings({ effort: id })} />
      ))}
    </MenuGroup>
  );
  return (
    <Menu look="quiet" small icon={Gauge} label={chosen ? `Effort: ${chosen}` : "Effort"} items={items}>
      <span class="one-line">{chosen ?? "Effort"}</span>
    </Menu>
  );
}

export function FolderButton(): VNode {
  const { workspace } = currentSettings.value;
  return (
    <Button
      look="quiet"
      small
      icon={Folder}
      label={workspace ? `Chat folder: ${workspace}` : "Chat folder: none yet"}
      aria-haspopup="dialog"
      onPress={() => chooseChatFolder(workspace)}
    >
      <span class="one-line">{workspace ? baseName(workspace) : "None yet"}</span>
    </Button>
  );
}
