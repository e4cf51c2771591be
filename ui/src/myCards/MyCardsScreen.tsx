import "./MyCardsScreen.css";
import { Circle, CircleCheck, UserRoundCheck } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Card } from "../api/types";
import { useChangeCount, usePages } from "../api/usePages";
import { AppHeader } from "../app/AppHeader";
import { useTitle } from "../app/useTitle";
import { CardRow } from "../board/CardRow";
import { Button } from "../design/Button";
import { daysUntil } from "../design/days";
import { EmptyState } from "../design/EmptyState";
import { Rows } from "../design/Rows";
import { cards, rememberCards, setCompleted } from "../state/cards";
import { stored } from "../state/stored";

const withCompleted = stored("myCardsCompleted", false);
const GROUPS = ["Overdue", "Today", "Next 7 days", "Later", "No due date", "Completed"] as const;

export function MyCardsScreen(): VNode {
  useTitle("My cards");
  const includeCompleted = withCompleted.value;
  const changes = useChangeCount("card");
  const paged = usePages(
    async (paging) => {
      const page = await call("my_cards", { includeCompleted, ...paging });
      rememberCards(...page.cards);
      return page;
    },
    [includeCompleted, changes],
  );
  const mine = paged.value?.flatMap((page) => page.cards) ?? [];
  const rows = GROUPS.flatMap((group) => {
    const members = mine.filter((card) => groupOf(card) === group);
    if (members.length === 0) return [];
    const heading = (
      <li key={group} class="my-cards-group">
        <h2>{group}</h2> <span class="soft">{members.length}</span>
      </li>
    );
    return [heading, ...members.map((card) => <MyCard key={card.id} card={cards.value.get(card.id) ?? card} />)];
  });
  const empty = (
    <EmptyState
      icon={UserRoundCheck}
      title="Nothing is waiting for you"
      text="Cards that are assigned to you, on any board, show up here."
    >
      <a class="button" data-look="primary" href="/">
        Open my board
      </a>
    </EmptyState>
  );
  return (
    <div class="my-cards-screen">
      <AppHeader title="My cards" />
      <main class="my-cards stack">
        <label class="my-cards-option row soft">
          <input
            type="checkbox"
            checked={includeCompleted}
            onChange={() => (withCompleted.value = !includeCompleted)}
          />
          Show completed
        </label>
        <Rows paged={paged} empty={empty}>
          {rows}
        </Rows>
      </main>
    </div>
  );
}

function MyCard({ card }: { card: Card }): VNode {
  return (
    <CardRow card={card}>
      <Button
        look="quiet"
        small
        icon={card.completed ? CircleCheck : Circle}
        label={`${card.completed ? "Reopen" : "Complete"} ${card.title}`}
        onPress={() => setCompleted(card.id, !card.completed)}
      />
    </CardRow>
  );
}

function groupOf({ completed, dueDate }: Card): (typeof GROUPS)[number] {
  if (completed) return "Completed";
  if (!dueDate) return "No due date";
  const left = daysUntil(dueDate);
  if (left <= 0) return left < 0 ? "Overdue" : "Today";
  return left <= 7 ? "Next 7 days" : "Later";
}
