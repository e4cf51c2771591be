import { signal } from "@preact/signals";
import { call } from "../api/client";

export const unreadCount = signal(0);

/** One notification, or without an id all of them. */
export async function markRead(notificationId?: string): Promise<void> {
  unreadCount.value = notificationId ? Math.max(0, unreadCount.value - 1) : 0;
  try {
    await call("mark_notifications_read", { notificationId });
  } finally {
    await loadUnreadCount();
  }
}

export async function loadUnreadCount(): Promise<void> {
  unreadCount.value = (await call("my_notifications", { limit: 1 })).unreadCount;
}
