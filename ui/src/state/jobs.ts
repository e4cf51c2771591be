import { computed, signal } from "@preact/signals";
import { allPages } from "../api/allPages";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { CardJob, Job } from "../api/types";
import { boardPath, cardPath } from "./boards";
import { withNewer } from "./revisions";

const known = signal<ReadonlyMap<string, Job>>(new Map());

/** Newest first. */
export const jobs = computed<Job[]>(() =>
  [...known.value.values()].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)),
);

export function isOpen(job: CardJob | null): boolean {
  return job?.state === "queued" || job?.state === "running" || job?.state === "waiting";
}

/** Where a job is shown: on its card, or on the board until it has made one. */
export function jobPath({ boardId, cardId }: Job): string {
  return cardId ? cardPath(boardId, cardId) : boardPath(boardId);
}

function rememberJobs(...fresh: Job[]): void {
  known.value = withNewer(known.value, fresh);
}

onChange("job", ({ job }) => rememberJobs(job));

async function readJobs(cardId?: string): Promise<Job[]> {
  return (await allPages((paging) => call("list_jobs", { cardId, ...paging }))).flatMap((page) => page.jobs);
}

/** Starts over: a job that ended while the page was cut off must not stay open here. */
export async function loadOpenJobs(): Promise<void> {
  known.value = withNewer(new Map(), await readJobs());
}

export async function loadJobsOf(cardId: string): Promise<void> {
  rememberJobs(...(await readJobs(cardId)));
}

export async function startJob(cardId: string, choice: { agent?: string; model?: string }): Promise<void> {
  rememberJobs((await call("start_job", { cardId, ...choice })).job);
}

export async function stopJob(jobId: string): Promise<void> {
  rememberJobs((await call("cancel_job", { jobId })).job);
}

export async function retryJob(jobId: string): Promise<void> {
  rememberJobs((await call("retry_job", { jobId })).job);
}
