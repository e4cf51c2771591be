import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Client } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { prompts } from "../../support/jobs.ts";
import type { Sandbox } from "../../support/sandbox.ts";

const HOUR = 3_600_000;

function makeDue(sandbox: Sandbox, cardId: string, hoursAgo = 0): void {
  const update = `UPDATE cards SET starts_at = ${Date.now() - hoursAgo * HOUR} WHERE id = '${cardId}'`;
  execFileSync("sqlite3", ["-cmd", ".timeout 5000", join(sandbox.nudgeHome, "private/board.db"), update]);
}

const jobsOf = async (client: Client, cardId: string) => (await client.call("list_jobs", { cardId })).jobs;
const autoStartOf = async (client: Client, cardId: string) =>
  (await client.call("get_card", { cardId })).card.autoStart;

async function ranTimes(client: Client, cardId: string, times: number): Promise<void> {
  const succeeded = async () => (await jobsOf(client, cardId)).filter(({ state }) => state === "succeeded").length;
  await expect.poll(succeeded).toBe(times);
  await drain(client);
  expect(await jobsOf(client, cardId)).toHaveLength(times);
}

/** Once a new job has been worked, the runner has had its chance to start whatever was due. */
async function drain(client: Client): Promise<void> {
  await client.waitForJob((await client.giveCard("Anything")).id, "succeeded");
}

test("plain words give the next times on the local clock, across daylight saving", async ({ nudge }) => {
  const preview = (when: string, timeZone = "Europe/Berlin") => nudge.call("preview_schedule", { when, timeZone });
  const clocks = {
    "tomorrow at 9": /09:00/,
    "friday 5pm": /Fri.*17:00/,
    "every day at 9": /09:00/,
    "every weekday at 8:30": /(Mon|Tue|Wed|Thu|Fri).*08:30/,
    "every monday and thursday at 17:00": /(Mon|Thu).*17:00/,
    "every month on the 1st at 9": /\b1\b.*09:00/,
  };
  for (const timeZone of ["Europe/Berlin", "America/Santiago"]) {
    const { format } = new Intl.DateTimeFormat("en-GB", {
      timeZone,
      weekday: "short",
      day: "numeric",
      hour: "2-digit",
      minute: "2-digit",
    });
    for (const [words, clock] of Object.entries(clocks)) {
      const { when, times } = await preview(words, timeZone);
      expect(new Set(times).size, words).toBe(words.startsWith("every") ? 5 : 1);
      for (const time of times) expect(format(new Date(time)), words).toMatch(clock);
      expect(await preview(when, timeZone), "its own wording is read the same").toEqual({ when, times });
    }
  }
  const instants = {
    "2091-03-24 09:00": "2091-03-24T08:00Z",
    "2091-03-25 09:00": "2091-03-25T07:00Z",
    // The clocks skip this time, and show the next one twice.
    "2091-03-25 02:30": "2091-03-25T01:30Z",
    "2091-10-28 02:30": "2091-10-28T00:30Z",
  };
  for (const [words, instant] of Object.entries(instants)) {
    expect((await preview(words)).times.map(Date.parse), words).toEqual([Date.parse(instant)]);
  }
  const [first, second] = (await preview("every 15 minutes")).times.map(Date.parse);
  expect(second - first).toBe(HOUR / 4);

  const unreadable = [
    "",
    "whenever",
    "every 0 minutes",
    "tomorrow at 25",
    "2020-01-01 9:00",
    "in 99999999999 days",
    "every day at 9 except sunday",
  ];
  for (const when of unreadable) expect.soft((await nudge.post("preview_schedule", { when })).status, when).toBe(400);
  expect((await nudge.refusal("preview_schedule", { when: "every hour", timeZone: "Mars/Base" })).status).toBe(400);
});

test("missed runs catch up once; a repeat goes on, and a single run is over", async ({ nudge, mock, sandbox }) => {
  const [hourly, single, deleted] = [
    await nudge.addCard("Hourly"),
    await nudge.addCard("Single"),
    await nudge.addCard("Deleted"),
  ];
  await nudge.call("set_auto_start", { cardId: hourly.id, when: "every hour" });
  for (const { id } of [single, deleted]) await nudge.call("set_auto_start", { cardId: id, when: "in 10 minutes" });
  await nudge.call("delete_card", { cardId: deleted.id });
  await ranTimes(nudge, hourly.id, 0);

  await nudge.stop();
  for (const { id } of [hourly, single, deleted]) makeDue(sandbox, id, 3);
  await nudge.start();
  for (const { id } of [hourly, single]) await ranTimes(nudge, id, 1);
  expect(Date.parse((await autoStartOf(nudge, hourly.id))?.nextAt ?? "")).toBeGreaterThan(Date.now());
  expect(await autoStartOf(nudge, single.id)).toBeNull();
  expect(prompts(mock).join()).not.toContain("Deleted");

  makeDue(sandbox, hourly.id);
  await nudge.restart();
  await ranTimes(nudge, hourly.id, 2);
  expect((await nudge.call("set_auto_start", { cardId: hourly.id })).card.autoStart).toBeNull();
});

test("a card starts when those it waits for are done, and a cycle is refused", async ({ nudge }) => {
  const first = await nudge.giveCard("First", script({ fail: "No paint" }));
  const [second, last] = [await nudge.addCard("Second"), await nudge.addCard("Last")];
  await nudge.call("set_auto_start", { cardId: second.id, waitsFor: [first.cardId] });
  await nudge.call("set_auto_start", { cardId: last.id, waitsFor: [first.cardId, second.id] });
  for (const id of [first.cardId, last.id]) {
    expect((await nudge.refusal("set_auto_start", { cardId: first.cardId, waitsFor: [id] })).status).toBe(400);
  }
  await nudge.waitForJob(first.id, "failed");
  await ranTimes(nudge, second.id, 0);

  await nudge.call("steer_job", { jobId: first.id, text: script({ say: "Done." }) });
  await nudge.waitForJob(first.id, "succeeded");
  await nudge.call("accept_job", { jobId: first.id });
  await ranTimes(nudge, second.id, 1);
  expect(await jobsOf(nudge, last.id)).toEqual([]);
  await nudge.call("set_card_completed", { cardId: second.id, completed: true });
  await ranTimes(nudge, last.id, 1);
});

test("a card that was ticked off before its job failed holds others until that is seen", async ({ nudge, mock }) => {
  const first = await nudge.giveCard("First", script({ wait: "end" }, { fail: "No paint" }));
  const second = await nudge.addCard("Second");
  await nudge.call("set_auto_start", { cardId: second.id, waitsFor: [first.cardId] });
  await mock.reached("end");
  await nudge.call("set_card_completed", { cardId: first.cardId, completed: true });
  mock.open("end");
  await nudge.waitForJob(first.id, "failed");
  await ranTimes(nudge, second.id, 0);
  await nudge.call("dismiss_job", { jobId: first.id });
  await ranTimes(nudge, second.id, 1);
});

test("after an agent's edit, a card starts only once a person has confirmed it", async ({ nudge, mcp }) => {
  const { id: cardId } = await nudge.addCard("Report");
  const first = await nudge.addCard("First");
  await nudge.call("set_auto_start", { cardId, waitsFor: [first.id] });
  await nudge.call("update_card", { cardId, description: "My own words" });
  expect(await autoStartOf(nudge, cardId)).toMatchObject({ needsConfirming: false });

  const tools = await mcp.stdio();
  expect((await tools.toolNames()).join()).not.toContain("auto_start");
  await tools.call("update_card", { cardId, description: "An agent's words" });
  expect(await autoStartOf(nudge, cardId)).toMatchObject({ needsConfirming: true });
  await nudge.call("set_card_completed", { cardId: first.id, completed: true });
  await ranTimes(nudge, cardId, 0);
  await nudge.call("confirm_auto_start", { cardId });
  await ranTimes(nudge, cardId, 1);
});
