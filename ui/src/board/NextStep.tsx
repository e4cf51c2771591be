import { FolderOpen, FolderX, type LucideIcon, Pause, PencilLine } from "lucide-preact";
import type { VNode } from "preact";
import { isNoAgentReady, NoAgentReady } from "../agents/NoAgentReady";
import type { Board } from "../api/types";
import { changeFolderOf, folderOf } from "../boardSettings/boardFolder";
import { Button } from "../design/Button";
import { EmptyState } from "../design/EmptyState";
import { intakesIn } from "../jobs/intake/intakes";
import { cardsIn } from "../state/cards";
import { computer, setPaused } from "../state/computer";
import { isFiltered } from "../state/filters";
import { openComposer } from "./openComposer";

/** The one thing that stands between the user and getting work done, if there is one. */
export function NextStep({ board }: { board: Board }): VNode | null {
  if (isNoAgentReady()) return <NoAgentReady strip />;
  const step = nextStep(board);
  if (!step) return null;
  const { button, onPress, ...words } = step;
  return (
    <EmptyState strip {...words}>
      {onPress && (
        <Button look="primary" onPress={onPress}>
          {button}
        </Button>
      )}
    </EmptyState>
  );
}

interface Step {
  icon: LucideIcon;
  title: string;
  text: string;
  button?: string;
  onPress?: () => unknown;
}

function nextStep(board: Board): Step | undefined {
  const { paused, isOwner } = computer.value;
  const workspace = folderOf(board.id);
  const [firstList] = board.lists;
  const choose = { button: "Choose a folder", onPress: () => changeFolderOf(board.id) };
  if (!isOwner && !workspace?.exists) {
    return {
      icon: FolderX,
      title: "This phone cannot start jobs yet",
      text: "On your computer, choose a folder for agents and share it under “Phone”.",
    };
  }
  if (!workspace) {
    return {
      icon: FolderOpen,
      title: "Where should agents work?",
      text: "Pick the folder with the files that you want help with.",
      ...choose,
    };
  }
  if (!workspace.exists) {
    return {
      icon: FolderX,
      title: `The folder “${workspace.name}” is gone`,
      text: "It was moved, renamed or deleted.",
      ...choose,
    };
  }
  if (paused) {
    return {
      icon: Pause,
      title: "Nudge is paused",
      text: "Running jobs go on. New ones wait until you resume.",
      ...(isOwner && { button: "Resume", onPress: () => setPaused(false) }),
    };
  }
  if (workspace.advice && isOwner) {
    return { icon: FolderOpen, title: "A smaller folder would be better", text: workspace.advice, ...choose };
  }
  const isEmpty = board.lists.every(({ id }) => cardsIn(id).length + intakesIn(board, id).length === 0);
  if (firstList && !isFiltered(board.id) && isEmpty) {
    return {
      icon: PencilLine,
      title: "Hand over your first task",
      text: "Say what you want done in one line, then give it to an agent.",
      button: "Write a card",
      onPress: () => openComposer(firstList.id),
    };
  }
  return undefined;
}
