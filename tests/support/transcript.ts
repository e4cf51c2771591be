import type { Entry, Transcript, TranscriptRange } from "../../ui/src/api/types.ts";
import type { Client } from "./client.ts";

type Source = { jobId: string } | { chatId: string };

export function transcriptPage(client: Client, source: Source, range?: TranscriptRange): Promise<Transcript> {
  return "jobId" in source
    ? client.call("get_job_transcript", { ...source, range })
    : client.call("get_chat_transcript", { ...source, range });
}

/** Every entry, oldest first. */
export async function wholeTranscript(client: Client, source: Source, before?: number): Promise<Entry[]> {
  const { entries, more } = await transcriptPage(client, source, { before });
  return more ? [...(await wholeTranscript(client, source, entries[0].index)), ...entries] : entries;
}

export function agentText(entries: Entry[]): string {
  return entries.map((entry) => (entry.kind === "agent" ? entry.text : "")).join("");
}

/** What the step `{ stream: count }` says. */
export function streamedText(count: number): string {
  return Array.from({ length: count }, (_, index) => `chunk ${index + 1} `).join("");
}
