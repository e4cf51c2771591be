import type { Entry } from "../../ui/src/api/types.ts";
import { expect, script, test } from "../support/fixtures.ts";
import { Follower } from "../support/follow.ts";
import { agentText, streamedText, transcriptPage } from "../support/transcript.ts";

test("without a cursor, or with one it does not know, follow says to start afresh", async ({ nudge }) => {
  for (const cursor of [undefined, "nonsense"]) {
    expect(await nudge.call("follow", { cursor })).toEqual({ cursor: expect.any(String), reset: true, changes: [] });
  }
});

test("a dropped connection loses nothing and repeats nothing", async ({ nudge }) => {
  const follower = await Follower.fromNow(nudge);
  const titles: string[] = [];
  for (let round = 0; round < 10; round++) {
    const connection = new AbortController();
    const dropped = nudge.post("follow", { cursor: follower.cursor }, { signal: connection.signal });
    titles.push((await nudge.addCard(`Before drop ${round}`)).title);
    connection.abort();
    await Promise.allSettled([dropped]);
    titles.push((await nudge.addCard(`After drop ${round}`)).title);
    await follower.untilCard(`After drop ${round}`);
  }
  expect(follower.cardTitles()).toEqual(titles);
});

test("a cursor from before a crash gives what was missed, and only that", async ({ nudge }) => {
  await nudge.addCard("Seen");
  const { cursor } = await nudge.call("follow", {});
  const missed = await nudge.addCard("Missed");
  await nudge.kill();
  await nudge.start();
  const { changes } = await nudge.call("follow", { cursor });
  const cardIds = changes.flatMap((change) => (change.kind === "card" ? [change.card.id] : []));
  expect(cardIds).toEqual([missed.id]);
});

test("several changes to a card arrive as one, as it is now", async ({ nudge }) => {
  const follower = await Follower.fromNow(nudge);
  const { id: cardId } = await nudge.addCard("Draft");
  for (const title of ["Better", "Final"]) await nudge.call("update_card", { cardId, title });
  await follower.untilCard("Final");
  expect(follower.cardTitles()).toEqual(["Final"]);
});

test("a transcript read by revision while it streams adds up to the whole", async ({ nudge }) => {
  const follower = await Follower.fromNow(nudge);
  const { id: jobId } = await nudge.giveCard("Talk", script({ stream: 100, delay: 10 }));
  const entries = new Map<number, Entry>();
  const text = () => agentText([...entries.values()]);
  let since: number | undefined;
  let reads = 0;
  while (!text().includes("chunk 100")) {
    await follower.until(() => follower.of("jobTranscript").length > reads);
    reads = follower.of("jobTranscript").length;
    const page = await transcriptPage(nudge, { jobId }, { since });
    for (const entry of page.entries) entries.set(entry.index, entry);
    since = page.revision;
  }
  expect(text()).toBe(streamedText(100));
  expect(reads).toBeGreaterThan(2);
});
