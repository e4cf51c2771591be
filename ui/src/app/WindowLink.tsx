import type { ComponentChildren, VNode } from "preact";
import { call } from "../api/client";
import type { AppWindow } from "../api/types";
import type { ButtonProps } from "../design/Button";
import { attempt } from "../design/notices";

declare global {
  interface Window {
    /** Set by the tray app in its own windows. */
    nudgeWindow?: AppWindow;
  }
}

interface WindowLinkProps {
  href: string;
  /** Draws the link as a button. */
  look?: ButtonProps["look"];
  small?: boolean;
  class?: string;
  onFollow?: () => void;
  children: ComponentChildren;
}

/** A link between the panel and the board. In the tray app each has its own window, which is raised instead. */
export function WindowLink({ href, look, small, class: className, onFollow, children }: WindowLinkProps): VNode {
  const target: AppWindow = href === "/panel" ? "panel" : "board";

  function follow(event: MouseEvent): void {
    onFollow?.();
    if (!window.nudgeWindow || window.nudgeWindow === target) return;
    event.preventDefault();
    event.stopPropagation();
    // Without a path the window is only raised, and keeps what it shows.
    const path = href.startsWith("/boards/") ? href : undefined;
    void attempt(() => call("open_window", { window: target, path }));
  }

  return (
    <a
      href={href}
      class={look ? "button" : className}
      data-look={look}
      data-small={small || undefined}
      onClick={follow}
    >
      {children}
    </a>
  );
}
