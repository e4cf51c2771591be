import "./FilterBar.css";
import { ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Board } from "../../api/types";
import { Button } from "../../design/Button";
import { PRIORITIES } from "../../design/Chips";
import { dayFromToday } from "../../design/days";
import { Menu, MenuItem } from "../../design/Menu";
import { TextField } from "../../design/TextField";
import { type Filter, filterOf, isFiltered } from "../../state/filters";

const DUE_WITHIN_DAYS = { Overdue: -1, "Due by today": 0, "Due within a week": 7, "Due within a month": 30 };

export function FilterBar({ board, onClose }: { board: Board; onClose: () => void }): VNode {
  const filter = filterOf(board.id);
  const [words, setWords] = useState(filter.value?.query ?? "");
  // Not when the user only comes back to a board that they left filtered.
  const [focus] = useState(!isFiltered(board.id));

  function type(text: string): void {
    setWords(text);
    filter.value = { ...filter.value, query: text.trim() || undefined };
  }

  function choice(name: string, field: keyof Filter, options: [value: string, text: string][]): VNode | null {
    const value = filter.value?.[field];
    if (options.length === 0 && !value) return null;
    const chosen = options.find(([option]) => option === value)?.[1];
    const items = (): VNode[] =>
      [[undefined, "Any"] as const, ...options].map(([option, text]) => (
        <MenuItem
          key={option}
          text={text}
          checked={option === value}
          onPress={() => (filter.value = { ...filter.value, [field]: option })}
        />
      ));
    return (
      <Menu look={value ? "tinted" : "plain"} small label={chosen && `${name}: ${chosen}`} items={items}>
        <span class="one-line">{chosen ?? name}</span> <ChevronDown />
      </Menu>
    );
  }

  const labels = board.labels.map(({ id, title }): [string, string] => [id, title]);
  const members = board.members.map(({ id, displayName }): [string, string] => [id, displayName]);
  const priorities = Object.entries(PRIORITIES).map(([priority, { text }]): [string, string] => [priority, text]);
  const days = Object.entries(DUE_WITHIN_DAYS).map(([text, count]): [string, string] => [dayFromToday(count), text]);
  return (
    <section class="filter-bar row wrap" aria-label="Filter">
      <TextField
        label="Filter by words"
        placeholder="Filter by words"
        focus={focus}
        value={words}
        onInput={type}
        onSubmit={() => type(words)}
        onEscape={onClose}
      />
      <div class="filter-choices row wrap">
        {choice("Label", "labelId", labels)}
        {choice("Assignee", "assigneeId", members)}
        {choice("Priority", "priority", priorities)}
        {choice("Due", "dueBy", days)}
      </div>
      {isFiltered(board.id) && (
        <Button look="quiet" small onPress={onClose}>
          Clear filter
        </Button>
      )}
    </section>
  );
}
