import type { Card } from "../api/types";

/** What can be picked for a card, even before it exists. */
export type CardFields = Pick<Card, "labelIds" | "assigneeIds" | "priority" | "dueDate">;

export const NO_FIELDS: CardFields = { labelIds: [], assigneeIds: [], priority: null, dueDate: null };

export interface FieldsProps {
  card: CardFields;
  onChange: (fields: Partial<CardFields>) => unknown;
}
