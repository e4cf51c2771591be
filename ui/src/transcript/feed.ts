import { signal } from "@preact/signals";
import { call, messageOf } from "../api/client";
import { onChange } from "../api/follow";
import type { Entry, Transcript, TranscriptRange } from "../api/types";

/** How many entries are held and drawn at once, however long the conversation is. */
const MOST_ENTRIES = 300;

export type Source = { jobId: string } | { chatId: string };

interface Held {
  entries: Entry[];
  hasEarlier: boolean;
  /** The newest entries were dropped to make room for those that the user is reading. */
  hasLater: boolean;
}

/** A moving window on the transcript of one job or chat. */
export class Feed {
  readonly held = signal<Held>({ entries: [], hasEarlier: false, hasLater: false });
  readonly error = signal<string | undefined>(undefined);
  /** Whether the user is at the bottom. It decides which end goes when the window is full. */
  readonly following = signal(true);
  private revision: number | undefined;
  private wanted: "changes" | "latest" | undefined;
  private reading = false;

  constructor(readonly source: Source) {}

  /** Reads the latest entries, then every change until the returned function is called. */
  start(): () => void {
    const { source } = this;
    void this.refresh("latest");
    return "jobId" in source
      ? onChange("jobTranscript", ({ jobId }) => jobId === source.jobId && this.refresh("changes"))
      : onChange("chatTranscript", ({ chatId }) => chatId === source.chatId && this.refresh("changes"));
  }

  /** One request is in flight at a time; whatever is asked for meanwhile becomes one more. */
  async refresh(what: "changes" | "latest"): Promise<void> {
    if (this.wanted !== "latest") this.wanted = what;
    if (this.reading) return;
    this.reading = true;
    while (this.wanted) {
      const since = this.wanted === "changes" ? this.revision : undefined;
      this.wanted = undefined;
      try {
        this.take(await this.read({ since }), since === undefined);
        this.error.value = undefined;
      } catch (error) {
        this.error.value = messageOf(error);
      }
    }
    this.reading = false;
  }

  async loadEarlier(): Promise<void> {
    const before = this.held.value.entries[0]?.index;
    const page = await this.read({ before });
    const held = this.held.value;
    if (held.entries[0]?.index !== before) return;
    this.following.value = false;
    this.hold({ ...held, entries: [...page.entries, ...held.entries], hasEarlier: page.more });
  }

  async loadWhole(index: number): Promise<void> {
    this.merge((await this.read({ before: index + 1, whole: true })).entries);
  }

  private take(page: Transcript, fresh: boolean): void {
    this.revision = page.revision;
    // With `more`, too much changed for one page: merging would leave a gap.
    if (fresh || page.more) this.hold({ entries: page.entries, hasEarlier: page.more, hasLater: false });
    else this.merge(page.entries);
  }

  private merge(changed: Entry[]): void {
    const held = this.held.value;
    const first = held.hasEarlier ? (held.entries[0]?.index ?? 0) : -Infinity;
    const last = held.hasLater ? (held.entries.at(-1)?.index ?? 0) : Infinity;
    const inside = changed.filter(({ index }) => first <= index && index <= last);
    const byIndex = new Map([...held.entries, ...inside].map((entry) => [entry.index, entry]));
    this.hold({ ...held, entries: [...byIndex.values()].sort((a, b) => a.index - b.index) });
  }

  private hold(held: Held): void {
    const { entries } = held;
    if (entries.length <= MOST_ENTRIES) this.held.value = held;
    else if (this.following.value)
      this.held.value = { ...held, entries: entries.slice(-MOST_ENTRIES), hasEarlier: true };
    else this.held.value = { ...held, entries: entries.slice(0, MOST_ENTRIES), hasLater: true };
  }

  private read(range: TranscriptRange): Promise<Transcript> {
    return "jobId" in this.source
      ? call("get_job_transcript", { ...this.source, range })
      : call("get_chat_transcript", { ...this.source, range });
  }
}

/** A long message is stored in pieces, which are read as one. */
export function joinContinued(entries: Entry[]): Entry[] {
  const joined: Entry[] = [];
  for (const entry of entries) {
    const previous = joined.at(-1);
    if ("continues" in entry && entry.continues && previous?.kind === entry.kind) {
      joined[joined.length - 1] = { ...previous, text: previous.text + entry.text };
    } else {
      joined.push(entry);
    }
  }
  return joined;
}

/** A thing is recorded when it is made, proposed or given to an agent. It is shown once, at the latest of those. */
export function onceEach(entries: Entry[]): Entry[] {
  const latest = new Map<string, Entry>();
  for (const entry of entries) if (entry.kind === "created") latest.set(entry.entity.id, entry);
  return entries.filter((entry) => entry.kind !== "created" || latest.get(entry.entity.id) === entry);
}
