import "./ToolView.css";
import {
  Brain,
  FileText,
  FolderInput,
  Globe,
  type LucideIcon,
  Pencil,
  Search,
  SquareTerminal,
  Trash2,
  Wrench,
} from "lucide-preact";
import type { VNode } from "preact";
import type { FileEdit, ToolAction, ToolUse } from "../api/types";
import { Button } from "../design/Button";
import { Disclosure } from "../design/Disclosure";
import { baseName } from "../design/format";
import { Spinner } from "../design/Spinner";

const ICONS: Record<ToolAction, LucideIcon> = {
  read: FileText,
  edit: Pencil,
  delete: Trash2,
  move: FolderInput,
  search: Search,
  run: SquareTerminal,
  think: Brain,
  fetch: Globe,
  other: Wrench,
};

export function ToolView({ tool, loadWhole }: { tool: ToolUse; loadWhole: () => Promise<void> }): VNode {
  const Icon = ICONS[tool.action];
  const summary = (
    <>
      {tool.status === "running" ? <Spinner /> : <Icon />}
      <span class="one-line" title={tool.title}>
        {inWords(tool)}
      </span>
      {tool.status === "failed" && <span class="tool-failed">Failed</span>}
    </>
  );
  if (!tool.output && tool.edits.length === 0) return <p class="tool-line row soft">{summary}</p>;
  return (
    <Disclosure summary={summary}>
      {tool.edits.map((edit, index) => (
        <EditView key={index} edit={edit} />
      ))}
      {tool.output && <pre class="tool-output">{tool.output}</pre>}
      {tool.shortened && (
        <Button look="quiet" small onPress={loadWhole}>
          Show all of it
        </Button>
      )}
    </Disclosure>
  );
}

/** Some titles are only a tool's name in code, such as "nudge: create_card" or "ToolSearch". */
function inWords({ title, action }: ToolUse): string {
  const name = action === "other" && title.match(/^(?:nudge: |mcp__nudge__)?([a-z]+(?:_[a-z]+)*)$/i)?.[1];
  if (!name) return title;
  const words = name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function EditView({ edit }: { edit: FileEdit }): VNode {
  const { removed, added } = changedLines(edit);
  return (
    <figure class="tool-edit">
      <figcaption class="soft" title={edit.path}>
        {edit.before === null ? "Created" : "Changed"} {baseName(edit.path)}
      </figcaption>
      <pre>
        {removed.length > 0 && <del data-tone="bad">{removed.map((line) => `− ${line}`).join("\n")}</del>}
        {added.length > 0 && <ins data-tone="good">{added.map((line) => `+ ${line}`).join("\n")}</ins>}
      </pre>
    </figure>
  );
}

/** The lines between the start and the end that both versions share. */
function changedLines({ before, after }: FileEdit): { removed: string[]; added: string[] } {
  const lines = (text: string | null): string[] => (text ? text.replace(/\n$/, "").split("\n") : []);
  const [old, fresh] = [lines(before), lines(after)];
  const shortest = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === fresh[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  return { removed: old.slice(start, old.length - end), added: fresh.slice(start, fresh.length - end) };
}
