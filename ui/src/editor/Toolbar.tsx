import {
  Bold,
  Code,
  Heading,
  Italic,
  Link,
  List,
  ListChecks,
  ListOrdered,
  type LucideIcon,
  SquareCode,
  TextQuote,
} from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Command, EditorState } from "prosemirror-state";
import { blockFormat, type Format, listFormat, markFormat, quoteFormat } from "./commands";
import { linkAt } from "./links";
import { schema } from "./schema";

const { nodes, marks } = schema;

const FORMATS: [string, LucideIcon, Format][] = [
  ["Bold", Bold, markFormat(marks.strong)],
  ["Italic", Italic, markFormat(marks.em)],
  ["Heading", Heading, blockFormat(nodes.heading, { level: 2 })],
  ["Bulleted list", List, listFormat(nodes.bullet_list)],
  ["Numbered list", ListOrdered, listFormat(nodes.ordered_list)],
  ["Checklist", ListChecks, listFormat(nodes.bullet_list, { ticks: true })],
  ["Quote", TextQuote, quoteFormat],
  ["Code", Code, markFormat(marks.code)],
  ["Code block", SquareCode, blockFormat(nodes.code_block)],
];

interface ToolbarProps {
  state: EditorState;
  run: (command: Command) => void;
  askForLink: () => void;
}

/** One stop for the Tab key; the arrow keys move within it. */
export function Toolbar({ state, run, askForLink }: ToolbarProps): VNode {
  const [current, setCurrent] = useState(0);
  const tools = [
    ...FORMATS.map(([name, Icon, { isOn, toggle }]) => ({ name, Icon, on: isOn(state), press: () => run(toggle) })),
    { name: "Link", Icon: Link, on: Boolean(linkAt(state).href), press: askForLink },
  ];

  function onKeyDown(event: KeyboardEvent): void {
    const next = { ArrowRight: (current + 1) % tools.length, ArrowLeft: current - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    [...(event.currentTarget as HTMLElement).querySelectorAll("button")].at(next)?.focus();
  }

  return (
    <div
      class="editor-toolbar"
      role="toolbar"
      aria-label="Formatting"
      onKeyDown={onKeyDown}
      // The text keeps the focus, and so a phone keeps its keyboard up.
      onMouseDown={(event) => event.preventDefault()}
    >
      {tools.map(({ name, Icon, on, press }, index) => (
        <button
          key={name}
          type="button"
          title={name}
          aria-label={name}
          aria-pressed={on}
          tabIndex={index === current ? 0 : -1}
          onFocus={() => setCurrent(index)}
          onClick={press}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}
