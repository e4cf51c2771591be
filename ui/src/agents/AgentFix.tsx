import { Download, LogIn } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { AgentStatus } from "../api/types";
import { Button, type ButtonProps } from "../design/Button";
import { OutsideLink } from "../design/OutsideLink";
import { showDialog } from "../design/showDialog";
import { computer } from "../state/computer";
import { CheckAgain } from "./CheckAgain";
import { signIn } from "./setup";

interface AgentFixProps extends Pick<ButtonProps, "look" | "small"> {
  agent: AgentStatus;
  /** Says which agent it installs, where nothing beside it does. */
  named?: boolean;
}

/** The one button that takes an agent a step closer to working. */
export function AgentFix({ agent, named, look = "tinted", small }: AgentFixProps): VNode | null {
  const { readiness } = agent;
  const style = { look, small };
  const name = named && ` ${agent.name}`;
  // An agent from the public list has no offer of its own, yet its failed install can be tried again.
  const offer = agent.offer ?? (readiness === "notInstalled" && agent.installError ? "install" : null);
  const input = { agent: agent.id };
  const needsNothing = readiness === "ready" || readiness === "unknown";
  if (!computer.value.isOwner) return needsNothing ? null : <span class="soft">Fix this on your computer.</span>;
  if (agent.installing) {
    return (
      <Button small={small} onPress={() => call("cancel_install", input)}>
        Cancel{name}
      </Button>
    );
  }
  if (readiness === "signedOut") {
    return (
      <Button {...style} icon={LogIn} onPress={() => signIn(agent)}>
        Sign in
      </Button>
    );
  }
  if (readiness === "needsTrust") {
    return (
      <Button {...style} onPress={() => showDialog(import("../setup/TrustDialog"), { agent })}>
        Allow it anyway
      </Button>
    );
  }
  if (offer && readiness !== "outOfUsage") {
    return (
      <Button {...style} icon={Download} onPress={() => call("install_agent", input)}>
        {offer === "install" ? "Install" : "Update"}
        {name}
      </Button>
    );
  }
  if (readiness === "notInstalled" && agent.website) {
    return (
      <OutsideLink small={small} href={agent.website}>
        Get it
      </OutsideLink>
    );
  }
  return needsNothing ? null : <CheckAgain {...input} />;
}
