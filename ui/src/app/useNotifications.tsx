import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { onChange } from "../api/follow";
import type { NotificationKind } from "../api/types";
import { announce, attempt, dismissToast, showToast, type Tone } from "../design/notices";
import { browserNotificationPermission, showBrowserNotification } from "../phone/browserNotifications";
import { cardPath } from "../state/boards";
import { markRead } from "../state/notifications";
import { WindowLink } from "./WindowLink";

const TONES: Partial<Record<NotificationKind, Tone>> = { jobSucceeded: "good", jobNeedsYou: "warn" };

export function useNotifications(): void {
  const { route } = useLocation();
  useEffect(
    () =>
      onChange("notification", ({ notification: { id, kind, boardId, cardId, cardTitle, text, read } }) => {
        if (read) return;
        const toastId = cardId ?? id;
        const seen = (): void => {
          dismissToast(toastId);
          void attempt(() => markRead(id));
        };
        const path = cardPath(boardId, cardId);
        if (location.pathname === path) {
          // The open card or board shows the news already.
          announce(text);
          if (!document.hidden) seen();
        } else {
          const action = (
            <WindowLink href={path} class="toast-action" onFollow={seen}>
              {cardId ? "Open card" : "Open board"}
            </WindowLink>
          );
          showToast({ id: toastId, tone: TONES[kind] ?? "accent", title: cardTitle, text, action });
        }
        if (document.hidden && browserNotificationPermission() === "granted") {
          const onOpen = (): void => {
            window.focus();
            seen();
            route(path);
          };
          showBrowserNotification({ id, title: cardTitle, text, path, onOpen });
        }
      }),
    [],
  );
}
