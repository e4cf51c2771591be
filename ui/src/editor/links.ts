import type { Command, EditorState } from "prosemirror-state";
import { schema } from "./schema";

const { link } = schema.marks;

/** The whole link that the selection is in, or else the selection. */
export function linkAt({ selection }: EditorState): { from: number; to: number; href?: string } {
  const runs: { from: number; to: number; href: string }[] = [];
  selection.$from.parent.forEach((child, offset) => {
    const href = link.isInSet(child.marks)?.attrs.href;
    const from = selection.$from.start() + offset;
    const last = runs.at(-1);
    if (last?.to === from && last.href === href) last.to += child.nodeSize;
    else if (href) runs.push({ from, to: from + child.nodeSize, href });
  });
  const { from, to } = selection;
  return runs.find((run) => run.from <= from && to <= run.to) ?? { from, to };
}

/** An empty address removes the link. With nothing selected, the address is also the link's text. */
export function setLink(typed: string): Command {
  return (state, dispatch) => {
    const { from, to } = linkAt(state);
    const address = typed.trim();
    const change = state.tr.removeMark(from, to, link);
    if (address) {
      if (from === to) change.insertText(address);
      change.addMark(from, from === to ? to + address.length : to, link.create({ href: complete(address) }));
    }
    dispatch?.(change);
    return true;
  };
}

function complete(address: string): string {
  if (/^([a-z]+:\/\/|mailto:|\/)/i.test(address)) return address;
  return /^[^/\s]+@/.test(address) ? `mailto:${address}` : `https://${address}`;
}
