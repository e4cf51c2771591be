import "../settings/SettingsScreen.css";
import "./MachinesScreen.css";
import { Server } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { useChangeCount } from "../api/usePages";
import { AppHeader } from "../app/AppHeader";
import { useTitle } from "../app/useTitle";
import { EmptyState } from "../design/EmptyState";
import { LoadFailure, Working } from "../design/Status";
import { useNow } from "../design/useNow";
import { computer } from "../state/computer";
import { Connection } from "./Connection";
import { MachineView } from "./MachineView";

/** No change tells of a machine that falls silent. */
const REREAD_MILLISECONDS = 30_000;

export function MachinesScreen(): VNode {
  useTitle("Machines");
  const changes = useChangeCount("machine") + useChangeCount("job");
  const loading = useLoad(() => call("list_machines", {}), [changes, useNow(REREAD_MILLISECONDS)]);
  const machines = loading.value?.machines;
  return (
    <div>
      <AppHeader title="Machines" />
      <main class="settings-topics">
        <LoadFailure {...loading} />
        {!machines && !loading.error && <Working text="Loading…" />}
        {machines?.map((machine) => (
          <MachineView key={machine.id} machine={machine} onForgotten={loading.reload} />
        ))}
        {machines?.length === 0 && (
          <EmptyState icon={Server} title="No machine works your jobs" text="Open the Nudge app on your computer." />
        )}
        <Connection recoveryCommand={machines?.find(({ id }) => id === computer.value.machineId)?.recoveryCommand} />
      </main>
    </div>
  );
}
