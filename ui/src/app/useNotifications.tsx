import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { onChange } from "../api/follow";
import { announce, dismissToast, showToast } from "../design/notices";
import { cardPath } from "../state/boards";
import { computer } from "../state/computer";
import { WindowLink } from "./WindowLink";

/** Undefined where the browser has no notifications, or where the tray app shows its own. */
export function browserNotificationPermission(): NotificationPermission | undefined {
  return computer.value.desktop || !("Notification" in window) ? undefined : Notification.permission;
}

export function useNotifications(): void {
  const { route } = useLocation();
  useEffect(
    () =>
      onChange("notification", ({ notification: { id, kind, boardId, cardId, cardTitle, text } }) => {
        const path = cardPath(boardId, cardId);
        if (location.pathname === path) {
          // The open card shows the news already.
          announce(text);
        } else {
          const action = (
            <WindowLink href={path} class="toast-action" onFollow={() => dismissToast(cardId)}>
              Open card
            </WindowLink>
          );
          showToast({ id: cardId, tone: kind === "jobSucceeded" ? "good" : "warn", title: cardTitle, text, action });
        }
        if (document.hidden && browserNotificationPermission() === "granted") {
          new Notification(cardTitle, { body: text, tag: id }).addEventListener("click", () => {
            window.focus();
            route(path);
          });
        }
      }),
    [],
  );
}
