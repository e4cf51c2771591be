import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { call, hasCode } from "../api/client";
import type { Card } from "../api/types";
import { rememberCards } from "../state/cards";
import { stored } from "../state/stored";

/** A description, and the revision that it is or that it started from. */
export interface Version {
  text: string;
  revision: number;
}

export interface DescriptionState {
  /** The newest that the server is known to have. */
  saved: Version;
  /** The saved text, with ticks that are still on their way. */
  shown: string;
  /** Null while the description is not being edited. */
  draft: Signal<Version | null>;
  /** Saving was refused, and the user has to choose between the draft and the saved text. */
  conflict: Signal<boolean>;
  /** Whether nothing is left unsaved. */
  save: () => Promise<boolean>;
  tick: (text: string) => Promise<void>;
}

const versionOf = (card: Card): Version => ({ text: card.description ?? "", revision: card.descriptionRevision });

/** `read` must come from `get_card`, so that its text and its revision belong together. */
export function useDescription(read: Card): DescriptionState {
  const cardId = read.id;
  const draft = stored<Version | null>(`draft.descriptionVersion.${cardId}`, null);
  const conflict = useSignal(false);
  const learned = useSignal<Version | null>(null);
  const ticked = useSignal<Version | null>(null);
  const writes = useRef<Promise<unknown>>(Promise.resolve());
  /** Which revision each of our own writes led to, so that a quick second one builds on the first. */
  const successors = useRef(new Map<number, number>());
  const saved = learned.value && learned.value.revision > read.descriptionRevision ? learned.value : versionOf(read);

  /** False if someone else has changed the text. */
  async function send({ text, revision }: Version): Promise<boolean> {
    try {
      const { card } = await call("update_card", { cardId, description: text, descriptionRevision: revision });
      if (card.descriptionRevision !== revision) successors.current.set(revision, card.descriptionRevision);
      learned.value = { text, revision: card.descriptionRevision };
      rememberCards({ ...card, description: undefined });
      return true;
    } catch (error) {
      if (!hasCode(error, "conflict")) throw error;
      learned.value = versionOf((await call("get_card", { cardId })).card);
      // The same words are no conflict: an earlier save may have arrived and lost its answer.
      return learned.value.text === text;
    }
  }

  function followed(revision: number): number {
    const next = successors.current.get(revision);
    return next === undefined ? revision : followed(next);
  }

  function write({ text, revision }: Version): Promise<boolean> {
    const inTurn = (): Promise<boolean> => send({ text, revision: followed(revision) });
    const written = writes.current.then(inTurn, inTurn);
    writes.current = written;
    return written;
  }

  async function save(): Promise<boolean> {
    const sent = draft.value;
    if (!sent) return true;
    conflict.value = !(await write(sent));
    // What was typed meanwhile stays in the editor.
    const now = draft.value;
    if (conflict.value || !now) return !conflict.value;
    draft.value = now.text === sent.text ? null : { ...now, revision: followed(now.revision) };
    return true;
  }

  async function tick(text: string): Promise<void> {
    const mine = { text, revision: (ticked.value ?? saved).revision };
    ticked.value = mine;
    try {
      if (!(await write(mine))) throw new Error("Someone else just changed the description. Look, then tick again.");
    } finally {
      if (ticked.value === mine) ticked.value = null;
    }
  }

  return { saved, shown: (ticked.value ?? saved).text, draft, conflict, save, tick };
}
