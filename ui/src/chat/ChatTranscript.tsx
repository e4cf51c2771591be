import { FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import { isAboutReadiness, Remedy } from "../agents/Remedy";
import type { Chat, Entry, ProblemKind } from "../api/types";
import { Button } from "../design/Button";
import { findAgent } from "../state/computer";
import { MakeTaskButton } from "../transcript/MakeTaskButton";
import { TranscriptView } from "../transcript/TranscriptView";
import { chooseChatFolder, startOver } from "./conversation";

export function ChatTranscript({ chat, boardId }: { chat: Chat; boardId: string }): VNode {
  const working = chat.stopping ? "Stopping…" : `${chat.agentName} is working…`;

  function remedy(problem: ProblemKind): VNode {
    if (problem === "folderMissing") {
      return (
        <Button small icon={FolderOpen} onPress={() => chooseChatFolder()}>
          Choose a folder
        </Button>
      );
    }
    if (isAboutReadiness(problem) && findAgent(chat.agent)?.readiness === "ready") {
      return <strong role="status">{chat.agentName} is ready now. Send your message again.</strong>;
    }
    return <Remedy problem={problem} agent={chat.agent} onNewFolder={startOver} />;
  }

  const offerTask = (turn: Entry[]): VNode | false =>
    chat.state === "idle" &&
    invitesTask(turn) && (
      <div class="chat-offer row wrap">
        <MakeTaskButton task={{ chatId: chat.id, boardId }} look="tinted" />
        <span class="soft">to have files changed</span>
      </div>
    );
  return (
    <TranscriptView
      source={{ chatId: chat.id }}
      activity={chat.state === "running" ? working : undefined}
      remedy={remedy}
      ending={offerTask}
    />
  );
}

/** The agent has replied, and the turn has neither proposed a task, which has its own button, nor become one. */
function invitesTask(turn: Entry[]): boolean {
  return (
    turn.at(-1)?.kind === "turnEnd" &&
    turn.some(({ kind }) => kind === "agent") &&
    !turn.some((entry) => entry.kind === "created" && entry.proposed)
  );
}
