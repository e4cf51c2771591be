import { Bot, User } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { allPages } from "../api/allPages";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Comment } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { formatMoment } from "../design/format";
import { LoadFailure } from "../design/Status";
import { TextField } from "../design/TextField";
import { Markdown } from "../markdown/Markdown";
import { draftOf, sendDraft } from "../state/drafts";

const SHOWN_AT_A_TIME = 50;

export function Comments({ cardId }: { cardId: string }): VNode {
  const loading = useLoad(() => allPages((paging) => call("list_comments", { cardId, ...paging })), []);
  const viewerId = useLoad(() => call("whoami", {}), []).value?.user.id;
  useEffect(() => onChange("comments", (change) => change.cardId === cardId && loading.reload()), []);
  const [room, setRoom] = useState(SHOWN_AT_A_TIME);
  const comments = loading.value?.flatMap((page) => page.comments) ?? [];
  return (
    <section class="stack" aria-label="Comments">
      <h2 class="card-section-heading row">Comments</h2>
      <LoadFailure {...loading} />
      {comments.length > room && (
        <Button look="quiet" small onPress={() => setRoom(room + SHOWN_AT_A_TIME)}>
          Show earlier comments
        </Button>
      )}
      {comments.slice(-room).map((comment) => (
        <CommentView key={comment.id} comment={comment} viewerId={viewerId} />
      ))}
      <CommentComposer cardId={cardId} />
    </section>
  );
}

function CommentView({ comment, viewerId }: { comment: Comment; viewerId?: string }): VNode {
  const { author, body, createdAt } = comment;
  const forAnother = author.agent && viewerId && author.userId !== viewerId;
  return (
    <article class="comment">
      <span class="comment-avatar" data-tone={author.agent ? "accent" : "neutral"}>
        {author.agent ? <Bot /> : <User />}
      </span>
      <div class="grow">
        <p>
          <strong>{author.agent ?? author.name}</strong>{" "}
          <span class="soft">
            {forAnother && `for ${author.name} · `}
            <time dateTime={createdAt}>{formatMoment(createdAt)}</time>
          </span>
        </p>
        <Markdown text={body} />
      </div>
    </article>
  );
}

function CommentComposer({ cardId }: { cardId: string }): VNode {
  const draft = draftOf(`comment.${cardId}`);
  const send = (): Promise<unknown> => sendDraft(draft, (body) => call("add_comment", { cardId, body }));
  return (
    <div class="composer comment-composer">
      <TextField
        look="bare"
        label="New comment"
        placeholder="Write a comment"
        value={draft.value}
        onInput={(text) => (draft.value = text)}
        onSubmit={send}
      />
      <Button look="tinted" disabled={!draft.value.trim()} onPress={send}>
        Comment
      </Button>
    </div>
  );
}
