import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { User } from "../api/types";
import { Button } from "../design/Button";
import { Avatar } from "../design/Chips";
import { TextField } from "../design/TextField";
import { type Suggestion, useSuggestions } from "../design/useSuggestions";
import { draftOf, sendDraft } from "../state/drafts";

const MOST_SUGGESTIONS = 6;
/** An @ within a word belongs to an email address. */
const UNFINISHED_MENTION = /(?<![\p{L}\p{N}_])@([\p{L}\p{N}_.-]*)$/u;

export function CommentComposer({ cardId, members }: { cardId: string; members: User[] }): VNode {
  const draft = draftOf(`comment.${cardId}`);
  const box = useRef<HTMLDivElement>(null);
  /** Where the typing is; undefined while nothing should be suggested. */
  const [caret, setCaret] = useState<number>();
  const mention = caret === undefined ? null : UNFINISHED_MENTION.exec(draft.value.slice(0, caret));
  const suggested = mention ? matching(members, mention[1] ?? "") : [];
  const open = suggested.length > 0;
  const send = (): Promise<unknown> => sendDraft(draft, (body) => call("add_comment", { cardId, body }));
  const field = (): HTMLTextAreaElement | null | undefined => box.current?.querySelector("textarea");
  useLayoutEffect(() => {
    if (open) box.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  function type(text: string): void {
    draft.value = text;
    setCaret(field()?.selectionStart);
  }

  function complete(member: User): void {
    const textarea = field();
    if (!mention || !textarea) return;
    textarea.setRangeText(`@${member.username} `, mention.index, mention.index + mention[0].length, "end");
    type(textarea.value);
  }

  const suggest = (member: User): Suggestion => ({
    label: `${member.displayName} @${member.username}`,
    content: (
      <>
        <Avatar name={member.displayName} />
        <span class="one-line">{member.displayName}</span>
        <span class="soft one-line">@{member.username}</span>
      </>
    ),
    pick: () => complete(member),
  });
  const suggesting = useSuggestions("People to mention", suggested.map(suggest), () => setCaret(undefined));
  return (
    <div ref={box} class="comment-composer stack" onKeyDownCapture={suggesting.steer}>
      <div class="composer line-composer">
        <TextField
          look="bare"
          label="New comment"
          placeholder="Comment or @mention"
          attributes={suggesting.attributes}
          value={draft.value}
          onInput={type}
          onSubmit={send}
          onBlur={() => setCaret(undefined)}
        />
        <Button look="tinted" disabled={!draft.value.trim()} onPress={send}>
          Comment
        </Button>
      </div>
      {suggesting.list}
    </div>
  );
}

function matching(members: User[], start: string): User[] {
  const fits = (name: string): boolean => name.toLowerCase().startsWith(start.toLowerCase());
  return members
    .filter(({ username, displayName }) => [username, ...displayName.split(" ")].some(fits))
    .slice(0, MOST_SUGGESTIONS);
}
