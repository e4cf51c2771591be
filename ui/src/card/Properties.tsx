import { Plus } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Board, Priority } from "../api/types";
import { Avatar, DueBadge, LabelChip, PRIORITIES, PriorityBadge } from "../design/Chips";
import { Menu, MenuItem } from "../design/Menu";
import { DueChoices } from "./DueChoices";
import type { FieldsProps } from "./fields";
import { LabelChoices } from "./LabelChoices";
import { Picker, Tick, withChoice } from "./Picker";

export function Properties({
  board,
  completed = false,
  ...fields
}: FieldsProps & { board: Board; completed?: boolean }): VNode {
  const { card } = fields;
  const labels = board.labels.filter(({ id }) => card.labelIds.includes(id));
  const assignees = board.members.filter(({ id }) => card.assigneeIds.includes(id));
  return (
    <div class="card-properties">
      <Picker look="quiet" title="Labels" content={() => <LabelChoices board={board} {...fields} />}>
        <Property name="Labels">
          {labels.length > 0 && labels.map((label) => <LabelChip key={label.id} label={label} />)}
        </Property>
      </Picker>
      <Menu look="quiet" items={() => <PriorityChoices {...fields} />}>
        <Property name="Priority">{card.priority && <PriorityBadge priority={card.priority} />}</Property>
      </Menu>
      <Picker look="quiet" title="Due date" content={(close) => <DueChoices {...fields} close={close} />}>
        <Property name="Due date">{card.dueDate && <DueBadge dueDate={card.dueDate} completed={completed} />}</Property>
      </Picker>
      <Picker look="quiet" title="Assigned to" content={() => <AssigneeChoices board={board} {...fields} />}>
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

function PriorityChoices({ card, onChange }: FieldsProps): VNode {
  return (
    <>
      {Object.entries({ ...PRIORITIES, none: { text: "No priority" } }).map(([priority, { text }]) => (
        <MenuItem
          key={priority}
          text={text}
          checked={priority === (card.priority ?? "none")}
          onPress={() => onChange({ priority: priority === "none" ? null : (priority as Priority) })}
        />
      ))}
    </>
  );
}

function AssigneeChoices({ board, card, onChange }: FieldsProps & { board: Board }): VNode {
  return (
    <div>
      {board.members.map(({ id, displayName, username }) => (
        <Tick
          key={id}
          checked={card.assigneeIds.includes(id)}
          onChange={(chosen) => onChange({ assigneeIds: withChoice(card.assigneeIds, id, chosen) })}
        >
          <span class="one-line">{displayName}</span> <span class="soft one-line">@{username}</span>
        </Tick>
      ))}
    </div>
  );
}
