import { useState } from "preact/hooks";
import type { SlashCommand } from "../api/types";
import { type Suggestion, useSuggestions } from "../design/useSuggestions";
import { slashCommands } from "./conversation";
import { draft } from "./draft";

/** Completes the agent's commands while the draft is a slash and one word. `hint` says what may follow the one typed. */
export function useSlashCommands(): ReturnType<typeof useSuggestions> & { hint?: string } {
  const [dismissed, setDismissed] = useState<string>();
  const text = draft.value;
  const typed = text === dismissed ? undefined : text.match(/^\/(\S*)$/)?.[1]?.toLowerCase();
  const at = ({ name }: SlashCommand): number => (typed === undefined ? -1 : name.toLowerCase().indexOf(typed));
  const matching = slashCommands.value
    .filter((command) => at(command) >= 0)
    .sort((a, b) => at(a) - at(b) || a.name.localeCompare(b.name));
  const suggesting = useSuggestions("Commands", matching.map(suggest), () => setDismissed(text));
  if (dismissed !== undefined && dismissed !== text) setDismissed(undefined);
  return { ...suggesting, hint: slashCommands.value.find(({ name }) => text === `/${name} `)?.hint ?? undefined };
}

function suggest({ name, description }: SlashCommand): Suggestion {
  return {
    label: `/${name} ${description}`,
    content: (
      <>
        <span class="chat-command one-line">/{name}</span>
        <span class="soft one-line" title={description}>
          {description}
        </span>
      </>
    ),
    pick: () => {
      draft.value = `/${name} `;
    },
  };
}
