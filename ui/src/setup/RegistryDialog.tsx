import "./setup.css";
import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { LineField } from "../design/LineField";
import { LoadFailure, Working } from "../design/Status";
import type { Closable } from "../design/showDialog";

export default function RegistryDialog({ onClose }: Closable): VNode {
  const loading = useLoad(() => call("list_registry_agents", {}), []);
  const [filter, setFilter] = useState("");
  const matches = loading.value?.agents.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <Dialog label="Add another agent" onClose={onClose}>
      <div class="stack">
        <p>These come from a public list of agents. Other people make them, and we have not tried them.</p>
        <LineField label="Filter" value={filter} onInput={setFilter} />
        <LoadFailure {...loading} />
        {!matches && !loading.error && <Working text="Fetching the list…" />}
        {matches?.length === 0 && <p class="soft">No agent matches.</p>}
        <ul class="setup-list" aria-label="Agents to add">
          {matches?.map(({ id, name, version, description }) => (
            <li key={id} class="row">
              <div class="grow">
                <strong>{name}</strong> <span class="soft">{version}</span>
                <p class="soft">{description}</p>
              </div>
              <Button
                small
                look="tinted"
                icon={Download}
                label={`Install ${name}`}
                onPress={() => call("install_agent", { agent: id }).then(onClose)}
              >
                Install
              </Button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
