import "./Chips.css";
import { ArrowDown, ArrowUp, CalendarDays, ChevronsUp, Equal } from "lucide-preact";
import type { VNode } from "preact";
import type { Color, Label, Priority, User } from "../api/types";
import { daysUntil, formatDay } from "./days";
import type { BadgeProps } from "./Status";

export const COLORS: Color[] = ["gray", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"];

/** Most pressing first. */
export const PRIORITIES: Record<Priority, Required<BadgeProps>> = {
  urgent: { text: "Urgent", tone: "bad", icon: ChevronsUp },
  high: { text: "High", tone: "warn", icon: ArrowUp },
  medium: { text: "Medium", tone: "neutral", icon: Equal },
  low: { text: "Low", tone: "neutral", icon: ArrowDown },
};

export function LabelChip({ label }: { label: Pick<Label, "title" | "color"> }): VNode {
  return (
    <span class="chip one-line" data-color={label.color} dir="auto">
      {label.title}
    </span>
  );
}

export function PriorityBadge({ priority }: { priority: Priority }): VNode {
  const { text, tone, icon: Icon } = PRIORITIES[priority];
  return (
    <span class="fact" data-tone={tone} role="img" aria-label={`${text} priority`}>
      <Icon /> {text}
    </span>
  );
}

export function DueBadge({ dueDate, completed }: { dueDate: string; completed: boolean }): VNode {
  const left = completed ? Number.POSITIVE_INFINITY : daysUntil(dueDate);
  const [tone, words] = left < 0 ? ["bad", "Overdue"] : left <= 1 ? ["warn", "Due soon"] : ["neutral", "Due"];
  const day = formatDay(dueDate);
  return (
    <span class="fact" data-tone={tone} role="img" aria-label={`${words}: ${day}`} title={words}>
      <CalendarDays /> {day}
    </span>
  );
}

export function Avatar({ name }: { name: User["displayName"] }): VNode {
  const initials = name
    .trim()
    .split(/\s+/, 2)
    .map(([first]) => first?.toUpperCase());
  const hash = [...name].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0);
  return (
    <span class="avatar" data-color={COLORS[hash % COLORS.length]} role="img" aria-label={name} title={name}>
      {initials}
    </span>
  );
}
