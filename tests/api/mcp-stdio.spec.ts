import { expect, test } from "../support/fixtures.ts";
import { Follower } from "../support/follow.ts";

test("works alone on a new computer, and starts nothing in the background", async ({ mcp, sandbox }) => {
  const client = await mcp.stdio();
  const [board] = (await client.call("list_boards", {})).boards;
  expect(board.lists.map(({ title }) => title)).toEqual(["Backlog", "In progress", "Review", "Done"]);
  const created = await client.call("create_card", { title: "Water the plants" });
  expect(created).toMatchObject({
    card: { listId: board.lists[0].id },
    schema: "nudge.tool-result/v1",
    entities: [{ kind: "card", id: created.card.id, title: "Water the plants", boardId: board.id }],
  });
  expect(sandbox.processes().map(({ pid }) => pid)).toEqual([client.pid]);
});

test("ends when its input closes", async ({ sandbox }) => {
  const server = sandbox.start(sandbox.nudgeMcp);
  server.process.stdin.end();
  expect((await server.exited).stdout).toBe("");
});

test("shares the board with a running Nudge, and wakes its pages", async ({ nudge, mcp }) => {
  const client = await mcp.stdio();
  const follower = await Follower.fromNow(nudge);
  for (const title of ["First", "Second", "Third"]) {
    await Promise.all([follower.untilCard(title), client.call("create_card", { title })]);
  }
  const card = await nudge.addCard("From the page", "With *details*");
  expect((await client.call("get_card", { cardId: card.id })).card.description).toBe("With *details*");
});

test("wakes a Nudge that started after it", async ({ nudge, mcp }) => {
  await nudge.kill();
  const client = await mcp.stdio();
  await client.call("create_card", { title: "While away" });
  await nudge.start();
  const follower = await Follower.fromNow(nudge);
  await Promise.all([follower.untilCard("Once back"), client.call("create_card", { title: "Once back" })]);
  expect(await nudge.cardTitles()).toEqual(["While away", "Once back"]);
});

test("several clients that start at once on a new computer share one board", async ({ mcp }) => {
  const clients = await Promise.all(Array.from({ length: 6 }, () => mcp.stdio()));
  const results = await Promise.all(clients.map((client) => client.call("list_boards", {})));
  expect(results[0].boards).toHaveLength(1);
  for (const result of results) expect(result).toEqual(results[0]);
});

test("several processes write at once, and a page sees each card once", async ({ nudge, mcp }) => {
  const follower = await Follower.fromNow(nudge);
  const writers = [nudge, ...(await Promise.all([mcp.stdio(), mcp.stdio(), mcp.stdio()]))];
  const titles = Array.from({ length: 200 }, (_, index) => `Card ${index}`).sort();
  await Promise.all([
    follower.until(() => follower.cardTitles().length >= titles.length),
    ...titles.map((title, index) => writers[index % writers.length].call("create_card", { title })),
  ]);
  expect(follower.cardTitles().sort()).toEqual(titles);
  expect((await nudge.cardTitles()).sort()).toEqual(titles);
});
