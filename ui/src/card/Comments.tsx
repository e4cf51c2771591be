import { Bot } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { allPages } from "../api/allPages";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { Comment, User } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Avatar } from "../design/Chips";
import { formatMoment } from "../design/format";
import { LoadFailure } from "../design/Status";
import { PendingAnswers } from "../jobs/CardJobs";
import { Markdown } from "../markdown/Markdown";
import { CommentComposer } from "./CommentComposer";

const SHOWN_AT_A_TIME = 50;

export function Comments({ cardId, members }: { cardId: string; members: User[] }): VNode {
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
      <PendingAnswers cardId={cardId} />
      <CommentComposer cardId={cardId} members={members} />
    </section>
  );
}

function CommentView({ comment, viewerId }: { comment: Comment; viewerId?: string }): VNode {
  const { author, body, createdAt } = comment;
  const forAnother = author.agent && viewerId && author.userId !== viewerId;
  return (
    <article class="comment">
      <span class="comment-avatar" data-tone="accent" aria-hidden="true">
        {author.agent ? <Bot /> : <Avatar name={author.name} />}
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
