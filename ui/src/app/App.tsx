import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import lazy from "preact-iso/lazy";
import { Route, Router } from "preact-iso/router";
import { Approvals } from "../agents/Approvals";
import { token } from "../api/client";
import { epoch, followChanges, isReachable } from "../api/follow";
import { isFromAfar, isPairing } from "../api/pairing";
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
import { loadMe } from "../state/me";
import { Opening, Unpaired } from "./Doorstep";
import { Home } from "./Home";
import { useNotifications } from "./useNotifications";

const CanvasScreen = lazy(() => import("../canvas/CanvasScreen").then((loaded) => loaded.CanvasScreen));
const MachinesScreen = lazy(() => import("../machines/MachinesScreen").then((loaded) => loaded.MachinesScreen));
const MyCardsScreen = lazy(() => import("../myCards/MyCardsScreen").then((loaded) => loaded.MyCardsScreen));
const SettingsScreen = lazy(() => import("../settings/SettingsScreen").then((loaded) => loaded.SettingsScreen));

const CHECK_FROM_AFAR = "Check your network, and that the computer is awake with “Use on my phone” on.";
const NOT_REACHABLE = {
  title: "Paired, not reachable.",
  text: `${isFromAfar ? CHECK_FROM_AFAR : "Check that Nudge is running."} This page reconnects by itself and keeps your drafts.`,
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
          <Route path="/boards/:boardId/canvases/:canvasId?" component={CanvasScreen} />
          <Route path="/my-cards" component={MyCardsScreen} />
          <Route path="/machines" component={MachinesScreen} />
          <Route path="/settings" component={SettingsScreen} />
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
  await Promise.all([loadBoards(), loadComputer(), loadOpenJobs(), loadChats(), loadMe()]);
}
