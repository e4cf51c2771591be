import { FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import type { AgentStatus, ProblemKind } from "../api/types";
import { WindowLink } from "../app/WindowLink";
import { changeFolderOf } from "../boardSettings/boardFolder";
import { Button } from "../design/Button";
import { showDialog } from "../design/showDialog";
import { FolderAccessButton } from "../folder/FolderAccessButton";
import { computer, findAgent } from "../state/computer";
import { AgentFix } from "./AgentFix";
import { InstallStatus } from "./InstallStatus";
import { SuggestedInstall } from "./SuggestedInstall";

interface RemedyProps {
  problem: ProblemKind | null;
  agent: string | null;
  /** Where a job worked. A chat gives none: it only ever reads, whatever its folder allows. */
  folder?: string | null;
  /** A job's board, which may have a folder of its own. */
  boardId?: string;
  onNewFolder: () => unknown;
}

/** The button that removes a problem's cause. A crash has none: trying again is all there is to do. */
export function Remedy({ problem, agent: agentId, folder, boardId, onNewFolder }: RemedyProps): VNode | null {
  if (isAboutReadiness(problem)) return <AgentRemedy agent={findAgent(agentId)} />;
  if (!computer.value.isOwner) return null;
  if (problem === "blocked" && folder) {
    return <FolderAccessButton path={folder}>Change folder access</FolderAccessButton>;
  }
  if (problem === "folderTooLarge" && folder) {
    const props = { path: folder, onSaved: onNewFolder };
    return (
      <Button small look="primary" onPress={() => showDialog(import("../review/FolderUndoDialog"), props)}>
        Choose what undo covers
      </Button>
    );
  }
  if (problem !== "folderMissing") return null;
  return (
    <Button small icon={FolderOpen} onPress={async () => (await changeFolderOf(boardId)) && onNewFolder()}>
      Choose a folder
    </Button>
  );
}

/** Such a problem is over once its agent is ready. */
export function isAboutReadiness(problem: ProblemKind | null): boolean {
  return problem === "agentMissing" || problem === "signedOut" || problem === "outOfUsage" || problem === "needsTrust";
}

/** Follows the agent as it is now, so Install turns into Sign in, and then goes. */
function AgentRemedy({ agent }: { agent?: AgentStatus }): VNode | null {
  if (!agent || agent.readiness === "outOfUsage") {
    return (
      <>
        <SuggestedInstall look="primary" small />
        <WindowLink href="/panel" look="plain" small>
          See all agents
        </WindowLink>
      </>
    );
  }
  if (agent.readiness === "ready") return null;
  return (
    <>
      <InstallStatus agent={agent} />
      <AgentFix agent={agent} look="primary" small />
    </>
  );
}
