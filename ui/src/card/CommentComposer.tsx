import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { User } from "../api/types";
import { Button } from "../design/Button";
import { Avatar } from "../design/Chips";
import { TextField } from "../design/TextField";
import { draftOf, sendDraft } from "../state/drafts";

const MOST_SUGGESTIONS = 6;
/** An @ within a word belongs to an email address. */
const UNFINISHED_MENTION = /(?<![\p{L}\p{N}_])@([\p{L}\p{N}_.-]*)$/u;

export function CommentComposer({ cardId, members }: { cardId: string; members: User[] }): VNode {
  const draft = draftOf(`comment.${cardId}`);
  const listId = useId();
  const box = useRef<HTMLDivElement>(null);
  /** Where the typing is; undefined while nothing should be suggested. */
  const [caret, setCaret] = useState<number>();
  const [active, setActive] = useState(0);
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
    setActive(0);
  }

  function complete(member?: User): void {
    const textarea = field();
    if (!member || !mention || !textarea) return;
    textarea.setRangeText(`@${member.username} `, mention.index, mention.index + mention[0].length, "end");
    type(textarea.value);
  }

  function steer(event: KeyboardEvent): void {
    if (!open || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: suggested.length - 1 }[event.key];
    if (step !== undefined) setActive((active + step) % suggested.length);
    else if (["Enter", "Tab"].includes(event.key) && !event.shiftKey) complete(suggested[active]);
    else if (/^(Escape|ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) setCaret(undefined);
    if (!/^(ArrowDown|ArrowUp|Enter|Tab|Escape)$/.test(event.key) || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Not a combobox: a field of several lines may not have that role.
  const suggesting = { "aria-controls": listId, "aria-activedescendant": `${listId}-${active}` };
  return (
    <div ref={box} class="comment-composer stack" onKeyDownCapture={steer}>
      <div class="composer line-composer">
        <TextField
          look="bare"
          label="New comment"
          placeholder="Comment or @mention"
          attributes={{ "aria-autocomplete": "list", onClick: () => setCaret(undefined), ...(open && suggesting) }}
          value={draft.value}
          onInput={type}
          onSubmit={send}
          onBlur={() => setCaret(undefined)}
        />
        <Button look="tinted" disabled={!draft.value.trim()} onPress={send}>
          Comment
        </Button>
      </div>
      {open && (
        <div id={listId} class="mentions" role="listbox" aria-label="People to mention">
          {suggested.map((member, index) => (
            <button
              key={member.id}
              id={`${listId}-${index}`}
              type="button"
              class="menu-item row"
              role="option"
              tabIndex={-1}
              aria-label={`${member.displayName} @${member.username}`}
              aria-selected={index === active}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => complete(member)}
            >
              <Avatar name={member.displayName} />
              <span class="one-line">{member.displayName}</span>
              <span class="soft one-line">@{member.username}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

function matching(members: User[], start: string): User[] {
  const fits = (name: string): boolean => name.toLowerCase().startsWith(start.toLowerCase());
  return members
    .filter(({ username, displayName }) => [username, ...displayName.split(" ")].some(fits))
    .slice(0, MOST_SUGGESTIONS);
}
