import { computer } from "../state/computer";
import { worker } from "./serviceWorker";

/** Undefined where the browser has no notifications, or where the tray app shows its own. */
export function browserNotificationPermission(): NotificationPermission | undefined {
  const { isOwner, desktop } = computer.value;
  const possible = "Notification" in window && (isOwner ? !desktop : worker.value);
  return possible ? Notification.permission : undefined;
}

interface News {
  id: string;
  title: string;
  text: string;
  path: string;
  onOpen: () => void;
}

export function showBrowserNotification({ id, title, text, path, onOpen }: News): void {
  const options = { body: text, tag: id, icon: "/icon-192.png", data: path };
  // Phones show notifications only through a service worker, which then opens the path.
  if (worker.value) void worker.value.showNotification(title, options);
  else new Notification(title, options).addEventListener("click", onOpen);
}
