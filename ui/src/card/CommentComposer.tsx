import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { call } from "../api/client";
import type { User } from "../api/types";
import { Button } from "../design/Button";
import { TextField } from "../design/TextField";
import { draftOf, sendDraft } from "../state/drafts";
import { useMentions } from "./useMentions";

export function CommentComposer({ cardId, members }: { cardId: string; members: User[] }): VNode {
  const draft = draftOf(`comment.${cardId}`);
  const box = useRef<HTMLDivElement>(null);
  const mentions = useMentions(box, draft, members);
  const send = (): Promise<unknown> => sendDraft(draft, (body) => call("add_comment", { cardId, body }));
  return (
    <div ref={box} class="comment-composer stack" onKeyDownCapture={mentions.steer}>
      <div class="composer line-composer">
        <TextField
          look="bare"
          label="New comment"
          placeholder="Comment, or ask @agent"
          {...mentions.field}
          onSubmit={send}
        />
        <Button look="tinted" disabled={!draft.value.trim()} onPress={send}>
          Comment
        </Button>
      </div>
      {mentions.list}
    </div>
  );
}
