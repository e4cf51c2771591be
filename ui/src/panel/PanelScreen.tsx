import "./PanelScreen.css";
import { Folder, FolderX, Pause, Play, Stethoscope } from "lucide-preact";
import type { VNode } from "preact";
import { JobBadge } from "../agents/JobBadge";
import { StopButton } from "../agents/StopButton";
import { useTitle } from "../app/useTitle";
import { WindowLink } from "../app/WindowLink";
import { Button } from "../design/Button";
import { formatCount } from "../design/format";
import { Logo } from "../design/Logo";
import { showDialog } from "../design/showDialog";
import { ACCESS } from "../folder/access";
import { chooseFolder } from "../folder/chooseFolder";
import { FolderAccessButton } from "../folder/FolderAccessButton";
import { browserNotificationPermission } from "../phone/browserNotifications";
import { NotificationSwitch } from "../phone/NotificationSwitch";
import { computer, setPaused } from "../state/computer";
import { isOpen, jobPath, jobs, stopJob } from "../state/jobs";
import { AgentsSection } from "./AgentsSection";
import { PairingSections } from "./PairingSections";
import { Section } from "./Section";

export function PanelScreen(): VNode {
  const { isOwner, name, version } = computer.value;
  const title = isOwner ? "This computer" : name;
  useTitle(title);
  return (
    <div class="panel">
      <header class="panel-header row">
        <Logo size={28} />
        <h1 class="grow one-line">{title}</h1>
        <WindowLink href="/" look="primary">
          Open board
        </WindowLink>
      </header>
      <main class="panel-sections">
        <AgentsSection />
        {isOwner && <FolderSection />}
        <JobsSection />
        {isOwner && <PairingSections />}
        <NotificationsSection />
        {isOwner ? (
          <div class="row">
            <p class="grow soft">Nudge {version}. Something not working?</p>
            <Button small icon={Stethoscope} onPress={() => showDialog(import("../setup/ChecksDialog"), {})}>
              Check
            </Button>
          </div>
        ) : (
          <p class="soft">Nudge {version}. Agents, folders and pausing are set on the computer.</p>
        )}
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
  const { paused, isOwner } = computer.value;
  const open = jobs.value.filter(isOpen).reverse();
  const busy = isOwner ? "Pausing holds back new jobs." : `${formatCount(open.length, "job")} under way.`;
  const idle = open.length === 0 ? "Nothing is running." : busy;
  return (
    <Section title="Jobs">
      <div class="row">
        <p class="grow soft">{paused ? "Paused. New jobs wait until you resume." : idle}</p>
        {isOwner && (
          <Button
            small
            look={paused ? "tinted" : "plain"}
            icon={paused ? Play : Pause}
            onPress={() => setPaused(!paused)}
          >
            {paused ? "Resume" : "Pause"}
          </Button>
        )}
      </div>
      {open.map((job) => (
        <div key={job.id} class="row">
          <div class="panel-job grow">
            <WindowLink href={jobPath(job)} class="one-line">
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
  if (browserNotificationPermission() !== "default") return null;
  return (
    <Section title="Notifications">
      <NotificationSwitch />
    </Section>
  );
}
