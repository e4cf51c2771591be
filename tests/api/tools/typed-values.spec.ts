import { expect, test, titles, verdict } from "../board-fixtures.ts";

const SAME_DAY = [
  ...["2031-04-23", " 2031-4-23 ", "2031/04/23", "23/04/2031", "4/23/2031", "23.04.2031", "23-Apr-2031"],
  ...["23 April 2031", "April 23, 2031", "apr 23rd 2031", "Wednesday, 23 April 2031"],
  ...["2031-04-23T00:00:00Z", "2031-04-23T23:30:00-08:00", "2031-04-23 09:00"],
];

for (const zone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test(`a typed date is the day that it names, in ${zone}`, async ({ sandbox, mcp }) => {
    sandbox.env.TZ = zone;
    const tools = await mcp.stdio();
    const due = (dueDate: string) =>
      tools.call("create_card", { title: "Due", dueDate }).then(({ card }) => card.dueDate, String);
    for (const typed of SAME_DAY) expect.soft(await due(typed), typed).toBe("2031-04-23");
    expect(await due("04/04/2031")).toBe("2031-04-04");
    expect(await due("29 Feb 2032")).toBe("2032-02-29");
    expect(await due("5 Jan")).toMatch(/^\d{4}-01-05$/);
    expect(new Date(`${await due("next friday")}`).getUTCDay()).toBe(5);

    const dayThere = (days: number) => new Date(Date.now() + days * 864e5).toLocaleDateString("sv", { timeZone: zone });
    for (const [typed, days] of Object.entries({ today: 0, Tomorrow: 1, "in 3 days": 3 })) {
      // Read on both sides, in case midnight passes.
      const [before, day, after] = [dayThere(days), await due(typed), dayThere(days)];
      expect.soft([before, after], typed).toContain(day);
    }
  });
}

test("an ambiguous or impossible value is refused by name, and nothing is saved", async ({ tools, board, add }) => {
  const { id: cardId } = await add("Untouched");
  const values = {
    dueDate: ["03/04/2027", "31 Feb", "2027-02-29", "2027-13-01", "13/13/2027", "soonish"],
    priority: ["whenever"],
    icon: ["a paint brush"],
  };
  const mistakes = [
    ...Object.entries(values).flatMap(([field, list]) => list.map((value) => ({ value, fields: { [field]: value } }))),
    { value: "stranger", fields: { assigneeIds: ["me", "stranger"] } },
    { value: "Unknown label", fields: { labelIds: ["Unknown label"] } },
  ];
  for (const { value, fields } of mistakes) {
    expect.soft(await verdict(add("Refused", fields))).toContain(value);
    expect.soft(await verdict(tools.call("update_card", { cardId, title: "Touched", ...fields }))).toContain(value);
  }
  expect(await verdict(add("Which?", { dueDate: "03/04/2027" }))).toMatch(/2027-04-03|3 April|YYYY-MM-DD/);
  expect(await verdict(add("Which?", { priority: "whenever" }))).toMatch(/low.*urgent/);
  expect(titles((await tools.call("list_cards", { boardId: board.id })).cards)).toEqual(["Untouched"]);
});

test("priorities are read as people type them", async ({ add }) => {
  const typed = { " High ": "high", URGENT: "urgent", critical: "urgent", normal: "medium", med: "medium", none: null };
  for (const [priority, stored] of Object.entries(typed)) {
    expect.soft(await add("Card", { priority }).then((card) => card.priority, String), priority).toBe(stored);
  }
});

test("a label is named by id or title, on its own board only", async ({ tools, board, add }) => {
  const { label } = await tools.call("create_label", { boardId: board.id, title: "Größe" });
  for (const typed of [label.id, "Größe", " GRÖßE "]) {
    expect((await add("Card", { labelIds: [typed, label.id] })).labelIds, typed).toEqual([label.id]);
  }
  const boardId = (await tools.call("create_board", { title: "Other" })).board.id;
  await expect(add("Card", { boardId, labelIds: [label.id] })).rejects.toThrow(label.id);
});
