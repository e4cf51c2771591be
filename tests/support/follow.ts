import type { Change } from "../../ui/src/api/types.ts";
import type { Client } from "./client.ts";

/** Follows changes as the page does. */
export class Follower {
  readonly seen: Change[] = [];
  readonly client: Client;
  cursor: string;

  constructor(client: Client, cursor: string) {
    this.client = client;
    this.cursor = cursor;
  }

  static async fromNow(client: Client): Promise<Follower> {
    return new Follower(client, (await client.call("follow", {})).cursor);
  }

  of<Kind extends Change["kind"]>(kind: Kind): Extract<Change, { kind: Kind }>[] {
    return this.seen.filter((change): change is Extract<Change, { kind: Kind }> => change.kind === kind);
  }

  cardTitles(): string[] {
    return this.of("card").map(({ card }) => card.title);
  }

  async until(done: () => unknown): Promise<void> {
    while (!done()) {
      const { cursor, reset, changes } = await this.client.call("follow", { cursor: this.cursor });
      if (reset) throw new Error("The server no longer knows the cursor.");
      this.cursor = cursor;
      this.seen.push(...changes);
    }
  }

  /** Well under the 50 s after which `follow` answers unwoken, so that only a real wake-up passes. */
  untilCard(title: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const late = setTimeout(() => reject(new Error(`Nothing woke follow for "${title}".`)), 20_000);
      this.until(() => this.cardTitles().includes(title))
        .then(resolve, reject)
        .finally(() => clearTimeout(late));
    });
  }
}
