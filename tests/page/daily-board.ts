import type { Card } from "../../ui/src/api/types.ts";
import type { Client } from "../support/client.ts";

/** Puts three cards on the first board, between them using every field. */
export async function fillBoard(nudge: Client): Promise<Record<"rent" | "trip" | "fence", Card>> {
  const boardId = (await nudge.board()).id;
  await nudge.call("create_label", { boardId, title: "Money", color: "green" });
  await nudge.call("create_label", { boardId, title: "Family", color: "yellow" });
  const { card: rent } = await nudge.call("create_card", {
    title: "Pay the rent",
    dueDate: "2020-03-01",
    priority: "urgent",
    labelIds: ["Money"],
    assigneeIds: ["me"],
  });
  const { card: trip } = await nudge.call("create_card", {
    title: "Plan the trip",
    icon: "🚂",
    description: "By night train.\n\n- [x] Dates\n- [ ] Tickets\n- [ ] Hotel",
    dueDate: "2099-01-01",
    priority: "low",
    labelIds: ["Money", "Family"],
    assigneeIds: ["me"],
  });
  await nudge.call("create_card", { title: "Renew the passport", parentCardId: trip.id });
  return { rent, trip, fence: await nudge.addCard("Paint the fence") };
}
