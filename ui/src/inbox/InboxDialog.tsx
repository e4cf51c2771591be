import { Bell, Check } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Notification } from "../api/types";
import { usePages } from "../api/usePages";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { EmptyState } from "../design/EmptyState";
import { formatMoment } from "../design/format";
import { attempt } from "../design/notices";
import { Rows } from "../design/Rows";
import { cardPath } from "../state/boards";
import { markRead, unreadCount } from "../state/notifications";

export function InboxDialog({ changes, onClose }: { changes: number; onClose: () => void }): VNode {
  const paged = usePages((paging) => call("my_notifications", paging), [changes]);
  const notifications = paged.value?.flatMap((page) => page.notifications) ?? [];

  function open({ id, read }: Notification): void {
    if (!read) void attempt(() => markRead(id));
    onClose();
  }

  const heading = (
    <div class="row">
      <h2 class="grow">Notifications</h2>
      {notifications.length > 0 && (
        <Button look="quiet" small disabled={unreadCount.value === 0} onPress={() => markRead().then(paged.reload)}>
          Mark all read
        </Button>
      )}
    </div>
  );
  const empty = (
    <EmptyState
      icon={Bell}
      title="Nothing new"
      text="Finished work, mentions and cards assigned to you show up here."
    />
  );
  return (
    <Dialog label="Notifications" heading={heading} onClose={onClose}>
      <Rows paged={paged} empty={empty}>
        {notifications.map((notification) => {
          const { id, boardId, cardId, cardTitle, text, read, createdAt } = notification;
          return (
            <li key={id} class="inbox-item" data-read={read}>
              <div class="grow">
                <a
                  class="stretched-link"
                  href={cardPath(boardId, cardId)}
                  dir="auto"
                  onClick={() => open(notification)}
                >
                  {cardTitle}
                </a>
                <p>{text}</p>
                <p class="soft">{formatMoment(createdAt)}</p>
              </div>
              {!read && (
                <Button
                  look="quiet"
                  small
                  icon={Check}
                  label="Mark read"
                  onPress={() => markRead(id).then(paged.reload)}
                />
              )}
            </li>
          );
        })}
      </Rows>
    </Dialog>
  );
}
