import "./Inbox.css";
import { Bell as BellIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { useChangeCount } from "../api/usePages";
import { Button } from "../design/Button";
import { loadUnreadCount, unreadCount } from "../state/notifications";
import { InboxDialog } from "./InboxDialog";

export function Bell(): VNode {
  const [open, setOpen] = useState(false);
  // A card takes its notifications along to the trash and back.
  const changes = useChangeCount("notification") + useChangeCount("card");
  useLoad(loadUnreadCount, [changes]);
  const unread = unreadCount.value;
  return (
    <div class="bell">
      <Button
        look="quiet"
        icon={BellIcon}
        label={unread ? `Notifications, ${unread} unread` : "Notifications"}
        aria-haspopup="dialog"
        onPress={() => setOpen(true)}
      />
      {unread > 0 && (
        <span class="bell-count" aria-hidden="true">
          {unread > 99 ? "99+" : unread}
        </span>
      )}
      {open && <InboxDialog changes={changes} onClose={() => setOpen(false)} />}
    </div>
  );
}
