import { Ellipsis, MessagesSquare, SearchX } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import type { Chat } from "../api/types";
import { useChangeCount, usePages } from "../api/usePages";
import { Confirm } from "../design/Confirm";
import { Dialog } from "../design/Dialog";
import { EmptyState } from "../design/EmptyState";
import { formatCount } from "../design/format";
import { Menu, MenuItem } from "../design/Menu";
import { NameDialog } from "../design/NameDialog";
import { Rows } from "../design/Rows";
import type { Closable } from "../design/showDialog";
import { TextField } from "../design/TextField";
import { ChatRow } from "./ChatRow";

export default function HistoryDialog({ onClose }: Closable): VNode {
  const [typed, setTyped] = useState("");
  const [asking, setAsking] = useState<{ to: "rename" | "delete"; chat: Chat }>();
  const query = typed.trim() || undefined;
  const changes = [useChangeCount("chat"), useChangeCount("chatDeleted")];
  const paged = usePages((paging) => call("list_chats", { query, ...paging }), [query, ...changes]);
  const found = paged.value?.flatMap((page) => page.chats) ?? [];
  const stopAsking = (): void => setAsking(undefined);

  const actions = (chat: Chat): VNode => (
    <>
      <MenuItem text="Rename" onPress={() => setAsking({ to: "rename", chat })} />
      <MenuItem text="Delete" onPress={() => setAsking({ to: "delete", chat })} />
    </>
  );
  const field = (
    <TextField
      label="Search chats"
      placeholder="Search chats"
      value={typed}
      onInput={setTyped}
      onSubmit={paged.reload}
    />
  );
  const empty = query ? (
    <EmptyState icon={SearchX} title="No chat found" text="Try fewer words, or other ones." />
  ) : (
    <EmptyState icon={MessagesSquare} title="No chats yet" text="Each chat is kept here, on your computer." />
  );
  return (
    <>
      <Dialog forTyping={matchMedia("(pointer: fine)").matches} label="Past chats" heading={field} onClose={onClose}>
        <p class="unseen" role="status">
          {paged.value && `${formatCount(found.length, "chat")} shown`}
        </p>
        <Rows paged={paged} empty={empty}>
          {found.map((chat) => (
            <ChatRow key={chat.id} chat={chat} onOpen={onClose}>
              <Menu look="quiet" icon={Ellipsis} label={`More for ${chat.title}`} items={() => actions(chat)} />
            </ChatRow>
          ))}
        </Rows>
      </Dialog>
      {asking?.to === "rename" && (
        <NameDialog
          title="Rename the chat"
          action="Rename"
          name={asking.chat.title}
          onSave={(title) => call("rename_chat", { chatId: asking.chat.id, title })}
          onClose={stopAsking}
        />
      )}
      {asking?.to === "delete" && (
        <Confirm
          title={`Delete “${asking.chat.title}”?`}
          text="Its messages go for good, on every device. Cards that it made stay on the board."
          act="Delete the chat"
          onConfirm={() => call("delete_chat", { chatId: asking.chat.id })}
          onClose={stopAsking}
        />
      )}
    </>
  );
}
