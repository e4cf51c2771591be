import "./BoardSettingsDialog.css";
import { ChevronDown, FolderOpen, Shield } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { AgentChoices } from "../agents/AgentChoices";
import { type AgentChoice, describeAgent, pickedOn } from "../agents/choice";
import { call } from "../api/client";
import type { Board, BoardDefaults } from "../api/types";
import { ActionDialog } from "../design/ActionDialog";
import { Button } from "../design/Button";
import { LineField } from "../design/LineField";
import { Menu } from "../design/Menu";
import type { Closable } from "../design/showDialog";
import { TextField } from "../design/TextField";
import { ACCESS } from "../folder/access";
import AccessDialog from "../setup/AccessDialog";
import { rememberBoard } from "../state/boards";
import { findAgent } from "../state/computer";
import { chooseOwnFolder, folderOf, ownFolderOf } from "./boardFolder";

export default function BoardSettingsDialog({ board, onClose }: { board: Board } & Closable): VNode {
  const [defaults, setDefaults] = useState(board.defaults);
  const [accessOf, setAccessOf] = useState<string>();
  const change = (fields: Partial<BoardDefaults>): void => setDefaults({ ...defaults, ...fields });

  async function save(): Promise<void> {
    const wanted = { ...defaults, repository: defaults.repository?.trim() || null };
    rememberBoard((await call("set_board_defaults", { boardId: board.id, defaults: wanted })).board);
    // An earlier pick would hide the new default.
    if (wanted.agent !== board.defaults.agent || wanted.model !== board.defaults.model) pickedOn(board.id).value = {};
  }

  return (
    <>
      <ActionDialog title="Board settings" action="Save" onAct={save} onClose={onClose}>
        <Setting title="Folder" text="Where this board’s jobs work. A new folder takes effect at once.">
          <FolderSetting boardId={board.id} onAccess={setAccessOf} />
        </Setting>
        <Setting title="Agent and model" text="For this board’s jobs, unless you pick another.">
          <AgentSetting
            defaults={defaults}
            onChoose={({ agent, model }) => change({ agent: agent ?? null, model: model ?? null })}
          />
        </Setting>
        <Setting title="Standing instructions" text="Told to the agent of every job on this board.">
          <TextField
            label="Standing instructions"
            placeholder="Such as: Write in British English."
            rows={3}
            paragraphs
            value={defaults.instructions}
            onInput={(instructions) => change({ instructions })}
            onSubmit={() => save().then(onClose)}
          />
        </Setting>
        <Setting title="GitHub">
          <LineField
            label="Repository whose workflows jobs may run, as owner/name"
            value={defaults.repository ?? ""}
            onInput={(repository) => change({ repository })}
          />
        </Setting>
      </ActionDialog>
      {accessOf && <AccessDialog path={accessOf} onClose={() => setAccessOf(undefined)} />}
    </>
  );
}

function Setting({ title, text, children }: { title: string; text?: string; children: ComponentChildren }): VNode {
  return (
    <section class="board-setting stack" aria-label={title}>
      <h3>{title}</h3>
      {text && <p class="soft">{text}</p>}
      {children}
    </section>
  );
}

function FolderSetting({ boardId, onAccess }: { boardId: string; onAccess: (path: string) => void }): VNode {
  const own = ownFolderOf(boardId);
  const folder = folderOf(boardId);
  return (
    <>
      <p>
        {folder?.path ?? "None chosen yet"}{" "}
        {folder && <span class="soft">{!folder.exists ? "(gone)" : !own && "(this computer’s folder)"}</span>}
      </p>
      <div class="row wrap">
        <Button small icon={FolderOpen} onPress={() => chooseOwnFolder(boardId)}>
          Choose a folder
        </Button>
        {own?.exists && (
          <Button small icon={Shield} onPress={() => onAccess(own.path)}>
            Access: {ACCESS[own.access].name}
          </Button>
        )}
        {own && (
          <Button small look="quiet" onPress={() => call("set_board_folder", { boardId })}>
            Use this computer’s folder
          </Button>
        )}
      </div>
    </>
  );
}

function AgentSetting(props: { defaults: BoardDefaults; onChoose: (choice: AgentChoice) => void }): VNode {
  const { agent, model } = props.defaults;
  const choice = { agent: agent ?? undefined, model: model ?? undefined };
  return (
    <div class="row wrap">
      <Menu small items={() => <AgentChoices choice={choice} onChoose={props.onChoose} />}>
        {agent ? describeAgent(agent, findAgent(agent)?.name ?? agent, model) : "The first that is ready"}
        <ChevronDown />
      </Menu>
      {agent && (
        <Button small look="quiet" onPress={() => props.onChoose({})}>
          Use the first that is ready
        </Button>
      )}
    </div>
  );
}
