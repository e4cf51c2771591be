import type { Signal } from "@preact/signals";
import { Sparkles } from "lucide-preact";
import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { User } from "../api/types";
import { Avatar } from "../design/Chips";
import { type Suggestion, useSuggestions } from "../design/useSuggestions";

const MOST_SUGGESTIONS = 6;
/** An @ within a word belongs to an email address. */
const UNFINISHED_MENTION = /(?<![\p{L}\p{N}_])@([\p{L}\p{N}_.-]*)$/u;
const AGENT = { username: "agent", displayName: "Agent" };

type Mentionable = Pick<User, "username" | "displayName">;

interface Mentioning extends Pick<ReturnType<typeof useSuggestions>, "steer" | "list"> {
  /** For the `TextField`. */
  field: Pick<ReturnType<typeof useSuggestions>, "attributes"> & {
    value: string;
    onInput: (text: string) => void;
    onBlur: () => void;
  };
}

/** Completes @agent and members' names in the field that is inside `box`. */
export function useMentions(box: RefObject<HTMLElement | null>, draft: Signal<string>, members: User[]): Mentioning {
  /** Where the typing is; undefined while nothing should be suggested. */
  const [caret, setCaret] = useState<number>();
  const mention = caret === undefined ? null : UNFINISHED_MENTION.exec(draft.value.slice(0, caret));
  const suggested = mention ? matching([...members, AGENT], mention[1] ?? "") : [];
  const open = suggested.length > 0;
  const field = (): HTMLTextAreaElement | null | undefined => box.current?.querySelector("textarea");
  const dismiss = (): void => setCaret(undefined);
  useLayoutEffect(() => {
    if (open) box.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  function type(text: string): void {
    draft.value = text;
    setCaret(field()?.selectionStart);
  }

  function complete({ username }: Mentionable): void {
    const textarea = field();
    if (!mention || !textarea) return;
    textarea.setRangeText(`@${username} `, mention.index, mention.index + mention[0].length, "end");
    type(textarea.value);
  }

  const suggest = (member: Mentionable): Suggestion => ({
    label: `${member.displayName} @${member.username}`,
    content: <Name member={member} />,
    pick: () => complete(member),
  });
  const { steer, list, attributes } = useSuggestions("People to mention", suggested.map(suggest), dismiss);
  return { steer, list, field: { attributes, value: draft.value, onInput: type, onBlur: dismiss } };
}

function Name({ member }: { member: Mentionable }): VNode {
  return (
    <>
      {member === AGENT ? <Sparkles /> : <Avatar name={member.displayName} />}
      <span class="one-line">{member.displayName}</span>
      <span class="soft one-line">@{member.username}</span>
    </>
  );
}

function matching(members: Mentionable[], start: string): Mentionable[] {
  const fits = (name: string): boolean => name.toLowerCase().startsWith(start.toLowerCase());
  return members
    .filter(({ username, displayName }) => [username, ...displayName.split(" ")].some(fits))
    .slice(0, MOST_SUGGESTIONS);
}
