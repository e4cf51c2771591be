import "./PanelScreen.css";
import { Bell, Folder, FolderX, Pause, Play, Stethoscope } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { JobBadge } from "../agents/JobBadge";
import { StopButton } from "../agents/StopButton";
import { browserNotificationPermission } from "../app/useNotifications";
import { useTitle } from "../app/useTitle";
import { WindowLink } from "../app/WindowLink";
import { Button } from "../design/Button";
import { Logo } from "../design/Logo";
import { showDialog } from "../design/showDialog";
import { ACCESS } from "../folder/access";
import { chooseFolder } from "../folder/chooseFolder";
import { FolderAccessButton } from "../folder/FolderAccessButton";
import { cardPath } from "../state/boards";
import { computer, setPaused } from "../state/computer";
import { isOpen, jobs, stopJob } from "../state/jobs";
import { AgentsSection } from "./AgentsSection";
import { PairingSection } from "./PairingSection";
import { Section } from "./Section";

export function PanelScreen(): VNode {
  useTitle("This computer");
  return (
    <div class="panel">
      <header class="panel-header row">
        <Logo size={28} />
        <h1 class="grow">This computer</h1>
        <WindowLink href="/" look="primary">
          Open board
        </WindowLink>
      </header>
      <main class="panel-sections">
        <AgentsSection />
        <FolderSection />
        <JobsSection />
        <PairingSection />
        <NotificationsSection />
        <div class="row">
          <p class="grow soft">Nudge {computer.value.version}. Something not working?</p>
          <Button small icon={Stethoscope} onPress={() => showDialog(import("../setup/ChecksDialog"), {})}>
            Check
          </Button>
        </div>
      </main>
    </div>
  );
}

function FolderSection(): VNode {
  const { workspace, confined } = computer.value;
  const gone = workspace?.exists === false;
  return (
    <Section title="Folder">
      <div class="row">
        {gone ? <FolderX /> : <Folder />}
        <div class="grow">
          <h3 class="one-line">{workspace?.name ?? "No folder yet"}</h3>
          <p class="soft">
            {workspace?.path ?? "Agents work on the files in the folder you choose."}
            {gone && " was moved, renamed or deleted."}
          </p>
        </div>
        <Button small look={workspace?.exists ? "plain" : "tinted"} onPress={chooseFolder}>
          {workspace?.exists ? "Change" : "Choose a folder"}
        </Button>
      </div>
      {workspace?.exists && (
        <div class="row">
          <p class="grow soft">
            <strong>{ACCESS[workspace.access].name}.</strong> {ACCESS[workspace.access].meaning}
          </p>
          <FolderAccessButton path={workspace.path}>Access</FolderAccessButton>
        </div>
      )}
      {!confined && <p class="soft">This computer cannot fence agents in, so they ask you first.</p>}
    </Section>
  );
}

function JobsSection(): VNode {
  const { paused } = computer.value;
  const open = jobs.value.filter(isOpen).reverse();
  const idle = open.length === 0 ? "Nothing is running." : "Pausing holds back new jobs.";
  return (
    <Section title="Jobs">
      <div class="row">
        <p class="grow soft">{paused ? "Paused. New jobs wait until you resume." : idle}</p>
        <Button
          small
          look={paused ? "tinted" : "plain"}
          icon={paused ? Play : Pause}
          onPress={() => setPaused(!paused)}
        >
          {paused ? "Resume" : "Pause"}
        </Button>
      </div>
      {open.map((job) => (
        <div key={job.id} class="row">
          <div class="panel-job grow">
            <WindowLink href={cardPath(job.boardId, job.cardId)} class="one-line">
              {job.cardTitle}
            </WindowLink>
            <JobBadge job={job} pending />
          </div>
          <StopButton stopping={job.stopping} onStop={() => stopJob(job.id)} />
        </div>
      ))}
    </Section>
  );
}

function NotificationsSection(): VNode | null {
  const [permission, setPermission] = useState(browserNotificationPermission);
  if (permission !== "default") return null;
  return (
    <Section title="Notifications">
      <div class="row">
        <p class="grow soft">Hear from this browser when a job ends while you are in another tab.</p>
        <Button small icon={Bell} onPress={() => Notification.requestPermission().then(setPermission)}>
          Turn on
        </Button>
      </div>
    </Section>
  );
}
