import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Route, Router } from "preact-iso/router";
import { Approvals } from "../agents/Approvals";
import { token } from "../api/client";
import { epoch, followChanges, isReachable } from "../api/follow";
import { isPairing } from "../api/pairing";
import { BoardScreen } from "../board/BoardScreen";
import { openDialogs } from "../design/Dialog";
import { NoticeLayer } from "../design/NoticeLayer";
import { banner, pinned } from "../design/notices";
import { shownDialog } from "../design/showDialog";
import { FolderDialog } from "../folder/FolderDialog";
import { PanelScreen } from "../panel/PanelScreen";
import { loadBoards } from "../state/boards";
import { loadChats } from "../state/chats";
import { loadComputer } from "../state/computer";
import { loadOpenJobs } from "../state/jobs";
import { Opening, Unpaired } from "./Doorstep";
import { Home } from "./Home";
import { useNotifications } from "./useNotifications";

const NOT_REACHABLE = {
  title: "Paired, not reachable.",
  text: "Check that Nudge is running. This page reconnects by itself and keeps your drafts.",
};

export function App(): VNode {
  if (token.value) return <Paired />;
  return isPairing.value ? <Opening /> : <Unpaired />;
}

function Paired(): VNode {
  useEffect(() => followChanges(loadEssentials), [token.value]);
  useEffect(() => {
    banner.value = isReachable.value ? null : NOT_REACHABLE;
  }, [isReachable.value]);
  useEffect(() => {
    pinned.value = <Approvals />;
  }, []);
  useNotifications();
  return (
    <>
      {epoch.value === 0 ? (
        <Opening />
      ) : (
        <Router>
          <Route path="/panel" component={PanelScreen} />
          <Route path="/boards/:boardId" component={BoardScreen} />
          <Route path="/boards/:boardId/cards/:cardId" component={BoardScreen} />
          <Route default component={Home} />
        </Router>
      )}
      <FolderDialog />
      {shownDialog.value}
      {openDialogs.value.length === 0 && <NoticeLayer />}
    </>
  );
}

async function loadEssentials(): Promise<void> {
  await Promise.all([loadBoards(), loadComputer(), loadOpenJobs(), loadChats()]);
}
