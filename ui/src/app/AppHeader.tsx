import "./AppHeader.css";
import { type LucideIcon, Monitor, Server, Settings } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useLocation } from "preact-iso/router";
import type { Board } from "../api/types";
import { Logo } from "../design/Logo";
import { Bell } from "../inbox/Bell";
import { NeedsYou } from "../jobs/NeedsYou";
import { Search } from "../search/Search";
import { boardPath, canvasesPath, homeBoard } from "../state/boards";
import { computer } from "../state/computer";
import { BoardSwitcher } from "./BoardSwitcher";
import { WindowLink } from "./WindowLink";

interface AppHeaderProps {
  board?: Board;
  /** The name of a screen that belongs to no board. */
  title?: string;
  /** The screen's own buttons. */
  children?: ComponentChildren;
}

/** The top of every screen, with its h1. */
export function AppHeader({ board, title, children }: AppHeaderProps): VNode {
  const { path } = useLocation();
  const boardId = (board ?? homeBoard.value)?.id;
  const views = [
    ...(boardId
      ? [
          ["Board", boardPath(boardId)],
          ["Canvas", canvasesPath(boardId)],
        ]
      : []),
    ["My cards", "/my-cards"],
  ];
  const current = views.findLast(([, href]) => href && path.startsWith(href))?.[0];
  return (
    <header class="app-header">
      <div class="app-header-name row">
        <Logo size={28} />
        <h1 class="one-line" dir="auto">
          {board?.title ?? title}
        </h1>
        <BoardSwitcher board={board} />
      </div>
      <nav class="app-header-views row" aria-label="Screens">
        {views.map(([name, href]) => (
          <a
            key={name}
            class="button"
            data-look="quiet"
            href={href}
            aria-current={name === current ? "page" : undefined}
          >
            {name}
          </a>
        ))}
      </nav>
      <div class="app-header-tools row">
        <NeedsYou />
        {children}
        <Search />
        <Bell />
      </div>
      <div class="app-header-places row">
        <WindowLink href="/panel" look="quiet">
          <Monitor /> <span class="when-roomy">{computer.value.isOwner ? "This computer" : "Your computer"}</span>
        </WindowLink>
        <Place name="Machines" href="/machines" icon={Server} />
        <Place name="Settings" href="/settings" icon={Settings} />
      </div>
    </header>
  );
}

function Place({ name, href, icon: Icon }: { name: string; href: string; icon: LucideIcon }): VNode {
  const current = useLocation().path === href ? "page" : undefined;
  return (
    <a class="button" data-look="quiet" data-square href={href} title={name} aria-label={name} aria-current={current}>
      <Icon />
    </a>
  );
}
