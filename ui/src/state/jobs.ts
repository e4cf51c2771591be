import { computed, signal } from "@preact/signals";
import { allPages } from "../api/allPages";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { CardJob, CreateCard, Job, StartJob } from "../api/types";
import { cardPath } from "./boards";
import { withNewer } from "./revisions";

type Choice = Pick<StartJob, "agent" | "model">;

const known = signal<ReadonlyMap<string, Job>>(new Map());

/** Newest first. */
export const jobs = computed<Job[]>(() =>
  [...known.value.values()].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)),
);

export const jobsNeedingYou = computed<Job[]>(() => jobs.value.filter((job) => job.needsYou));

export function needsYou(jobId: string): boolean {
  return known.value.get(jobId)?.needsYou ?? false;
}

/** It has not ended, or its end waits for the user. */
export function isUnsettled(job: Job): boolean {
  return isOpen(job) || job.needsYou;
}

export function isOpen(job: CardJob | null): boolean {
  return job?.state === "queued" || job?.state === "running" || job?.state === "waiting";
}

/** Where a job is shown: on its card, or on the board until it has made one. */
export function jobPath({ boardId, cardId }: Job): string {
  return cardPath(boardId, cardId);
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
  const [open, waiting] = await Promise.all([readJobs(), allPages((paging) => call("list_needs_you", paging))]);
  known.value = withNewer(new Map(), [...open, ...waiting.flatMap((page) => page.jobs)]);
}

export async function loadJobsOf(cardId: string): Promise<void> {
  rememberJobs(...(await readJobs(cardId)));
}

export async function startJob(cardId: string, choice: Choice): Promise<void> {
  rememberJobs((await call("start_job", { cardId, ...choice })).job);
}

export async function startIntake(card: CreateCard, choice: Choice): Promise<Job> {
  const { job } = await call("start_intake", { card, ...choice });
  rememberJobs(job);
  return job;
}

export async function answerJob(jobId: string, text: string): Promise<void> {
  rememberJobs((await call("answer_job", { jobId, text })).job);
}

export async function steerJob(jobId: string, text: string): Promise<void> {
  rememberJobs((await call("steer_job", { jobId, text })).job);
}

export async function dismissJob(jobId: string): Promise<void> {
  rememberJobs((await call("dismiss_job", { jobId })).job);
}

export async function stopJob(jobId: string): Promise<void> {
  rememberJobs((await call("cancel_job", { jobId })).job);
}

export async function retryJob(jobId: string): Promise<void> {
  rememberJobs((await call("retry_job", { jobId })).job);
}
