import { Plus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Board, Card } from "../api/types";
import { Avatar, DueBadge, LabelChip, PRIORITIES, PriorityBadge } from "../design/Chips";
import { Menu, MenuItem } from "../design/Menu";
import { updateCard } from "../state/cards";
import { DueChoices } from "./DueChoices";
import { LabelChoices } from "./LabelChoices";
import { Picker, Tick, withChoice } from "./Picker";

export function Properties({ board, card }: { board: Board; card: Card }): VNode {
  const labels = board.labels.filter(({ id }) => card.labelIds.includes(id));
  const assignees = board.members.filter(({ id }) => card.assigneeIds.includes(id));
  return (
    <div class="card-properties">
      <Picker look="quiet" title="Labels" content={() => <LabelChoices board={board} card={card} />}>
        <Property name="Labels">
          {labels.length > 0 && labels.map((label) => <LabelChip key={label.id} label={label} />)}
        </Property>
      </Picker>
      <Menu look="quiet" items={() => <PriorityChoices card={card} />}>
        <Property name="Priority">{card.priority && <PriorityBadge priority={card.priority} />}</Property>
      </Menu>
      <Picker look="quiet" title="Due date" content={(close) => <DueChoices card={card} close={close} />}>
        <Property name="Due date">
          {card.dueDate && <DueBadge dueDate={card.dueDate} completed={card.completed} />}
        </Property>
      </Picker>
      <Picker look="quiet" title="Assigned to" content={() => <AssigneeChoices board={board} card={card} />}>
        <Property name="Assigned to">
          {assignees.length > 0 && assignees.map(({ id, displayName }) => <Avatar key={id} name={displayName} />)}
        </Property>
      </Picker>
    </div>
  );
}

function Property({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <>
      <span class="soft">{name}</span> <span class="card-property-value row wrap">{children || <Plus />}</span>
    </>
  );
}

function PriorityChoices({ card }: { card: Card }): VNode {
  return (
    <>
      {Object.entries({ ...PRIORITIES, none: { text: "No priority" } }).map(([priority, { text }]) => (
        <MenuItem
          key={priority}
          text={text}
          checked={priority === (card.priority ?? "none")}
          onPress={() => updateCard(card.id, { priority })}
        />
      ))}
    </>
  );
}

function AssigneeChoices({ board, card }: { board: Board; card: Card }): VNode {
  return (
    <div>
      {board.members.map(({ id, displayName, username }) => (
        <Tick
          key={id}
          checked={card.assigneeIds.includes(id)}
          onChange={(chosen) => updateCard(card.id, { assigneeIds: withChoice(card.assigneeIds, id, chosen) })}
        >
          <span class="one-line">{displayName}</span> <span class="soft one-line">@{username}</span>
        </Tick>
      ))}
    </div>
  );
}
