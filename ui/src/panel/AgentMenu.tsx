import { Ellipsis } from "lucide-preact";
import type { VNode } from "preact";
import { findProgram, signIn } from "../agents/setup";
import { call } from "../api/client";
import type { AgentStatus } from "../api/types";
import { Menu, MenuItem } from "../design/Menu";
import { showDialog } from "../design/showDialog";

export function AgentMenu({ agent }: { agent: AgentStatus }): VNode {
  const input = { agent: agent.id };
  const items = (): VNode => (
    <>
      <MenuItem text="Check again" onPress={() => call("check_agents", input)} />
      {agent.signInMethods.length > 0 && agent.readiness !== "signedOut" && (
        <MenuItem text="Sign in again" onPress={() => signIn(agent)} />
      )}
      {agent.takesApiKey && agent.readiness !== "notInstalled" && (
        <MenuItem
          text={agent.usesApiKey ? "Change the API key…" : "Pay by use with an API key…"}
          onPress={() => showDialog(import("../setup/ApiKeyDialog"), { agent })}
        />
      )}
      {agent.usesApiKey && <MenuItem text="Stop using the API key" onPress={() => call("set_api_key", input)} />}
      <MenuItem text="Find its program…" onPress={() => findProgram(agent)} />
      {agent.trusted && (
        <MenuItem text="Withdraw trust" onPress={() => call("trust_agent", { ...input, trusted: false })} />
      )}
    </>
  );
  return <Menu look="quiet" small icon={Ellipsis} label={`More for ${agent.name}`} items={items} />;
}
