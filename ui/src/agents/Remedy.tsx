import { FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import type { ProblemKind } from "../api/types";
import { WindowLink } from "../app/WindowLink";
import { Button } from "../design/Button";
import { chooseFolder } from "../folder/chooseFolder";
import { CheckAgain } from "./CheckAgain";

interface RemedyProps {
  problem: ProblemKind | null;
  agent: string | null;
  onNewFolder: () => unknown;
}

/** The button that removes a problem's cause. A crash has none: trying again is all there is to do. */
export function Remedy({ problem, agent, onNewFolder }: RemedyProps): VNode | null {
  switch (problem) {
    case "agentMissing":
      return (
        <WindowLink href="/panel" look="plain" small>
          Set up an agent
        </WindowLink>
      );
    case "signedOut":
      return <CheckAgain agent={agent ?? undefined} />;
    case "folderMissing":
      return (
        <Button small icon={FolderOpen} onPress={async () => (await chooseFolder()) && onNewFolder()}>
          Choose a folder
        </Button>
      );
    case "agentFailed":
    case null:
      return null;
  }
}
