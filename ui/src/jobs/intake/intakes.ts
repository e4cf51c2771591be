import type { Signal } from "@preact/signals";
import type { AgentChoice } from "../../agents/choice";
import type { Board, Job } from "../../api/types";
import { openComposer } from "../../board/openComposer";
import { type CardFields, NO_FIELDS } from "../../card/fields";
import { firstLine } from "../../design/format";
import { showDialog } from "../../design/showDialog";
import { boards } from "../../state/boards";
import { draftOf } from "../../state/drafts";
import { dismissJob, isOpen, isUnsettled, jobs, startIntake, stopJob } from "../../state/jobs";
import { stored } from "../../state/stored";

const AGENT_MENTION = /(?<!\S)@agent(?![\p{L}\p{N}_-]|\.\S)[,:]? */iu;
const REMEMBERED = 20;

/** The fields of this browser's latest requests, to give back with their words. */
const sent = stored<{ jobId: string; fields: CardFields }[]>("intakes", []);

/** What a composer's text asks of an agent; undefined if it does not mention one. */
export function requestIn(text: string): string | undefined {
  return AGENT_MENTION.test(text) ? text.replace(AGENT_MENTION, "").trim() : undefined;
}

export function fieldsDraftOf(listId: string): Signal<CardFields> {
  return stored(`draft.fields.${listId}`, NO_FIELDS);
}

export async function requestCard(listId: string, request: string, choice: AgentChoice): Promise<void> {
  const draft = fieldsDraftOf(listId);
  const fields = draft.value;
  const title = firstLine(request);
  const description = request.slice(title.length).trim() || undefined;
  const given = { ...fields, dueDate: fields.dueDate ?? undefined, priority: fields.priority ?? undefined };
  const { id: jobId } = await startIntake({ ...given, listId, title, description }, choice);
  sent.value = [...sent.value, { jobId, fields }].slice(-REMEMBERED);
  draft.value = NO_FIELDS;
}

/** The requests of a list that have not become cards, oldest first. */
export function intakesIn(board: Board, listId: string): Job[] {
  const waiting = jobs.value.filter((job) => job.boardId === board.id && !job.cardId && isUnsettled(job));
  return waiting.filter((job) => listIdOf(job) === listId).reverse();
}

/** Its own list may have been deleted meanwhile. */
function listIdOf(job: Job): string | undefined {
  const lists = boards.value.find(({ id }) => id === job.boardId)?.lists ?? [];
  return (lists.find(({ id }) => id === job.listId) ?? lists[0])?.id;
}

/** Ends a request and puts its words back in the composer. */
export async function takeBack(job: Job): Promise<void> {
  const listId = listIdOf(job);
  if (!listId) throw new Error("This board has no list. Add one first.");
  await (isOpen(job) ? stopJob(job.id) : dismissJob(job.id));
  const draft = draftOf(`card.${listId}`);
  draft.value = [`@agent ${job.request}`, draft.value].filter(Boolean).join("\n");
  fieldsDraftOf(listId).value = sent.value.find(({ jobId }) => jobId === job.id)?.fields ?? NO_FIELDS;
  openComposer(listId);
}

export function openIntake(job: Job): Promise<void> {
  return showDialog(import("./IntakeDialog"), { job });
}
