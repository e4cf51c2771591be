import { lift, setBlockType, toggleMark, wrapIn } from "prosemirror-commands";
import type { Attrs, MarkType, Node, NodeType } from "prosemirror-model";
import { liftListItem, splitListItem, wrapRangeInList } from "prosemirror-schema-list";
import type { Command, EditorState, Transaction } from "prosemirror-state";
import { schema } from "./schema";

const { blockquote, bullet_list, list_item, ordered_list, paragraph } = schema.nodes;

/** Something that a toolbar button switches on and off. */
export interface Format {
  isOn: (state: EditorState) => boolean;
  toggle: Command;
}

/** The innermost node of these types around the start of the selection. */
export function around(
  { selection: { $from } }: EditorState | Transaction,
  ...types: NodeType[]
): { node: Node; position: number; depth: number } | undefined {
  for (let depth = $from.depth; depth > 0; depth--) {
    const node = $from.node(depth);
    if (types.includes(node.type)) return { node, position: $from.before(depth), depth };
  }
  return undefined;
}

function switching(isOn: Format["isOn"], on: Command, off: Command): Format {
  return { isOn, toggle: (state, dispatch) => (isOn(state) ? off : on)(state, dispatch) };
}

export function markFormat(type: MarkType): Format {
  return {
    isOn: ({ selection: { empty, $from, from, to }, storedMarks, doc }) =>
      empty ? Boolean(type.isInSet(storedMarks ?? $from.marks())) : doc.rangeHasMark(from, to, type),
    toggle: toggleMark(type),
  };
}

export function blockFormat(type: NodeType, attrs?: Attrs): Format {
  const isOn = (state: EditorState): boolean => state.selection.$from.parent.type === type;
  return switching(isOn, setBlockType(type, attrs), setBlockType(paragraph));
}

export const quoteFormat = switching((state) => Boolean(around(state, blockquote)), wrapIn(blockquote), lift);

/** Makes the selection a list of this type, with or without tick boxes, whatever list it was before. */
export function makeList(change: Transaction, type: NodeType, checked: boolean | null): boolean {
  const { $from, $to } = change.selection;
  const range = $from.blockRange($to);
  if (!around(change, list_item) && !(range && wrapRangeInList(change, range, type))) return false;
  const list = around(change, bullet_list, ordered_list);
  if (!list) return false;
  if (list.node.type !== type) change.setNodeMarkup(list.position, type, { tight: list.node.attrs.tight });
  const { from, to } = change.selection;
  list.node.forEach((item, offset) => {
    const position = list.position + 1 + offset;
    if (position < to && position + item.nodeSize > from) {
      change.setNodeAttribute(position, "checked", checked === null ? null : item.attrs.checked || checked);
    }
  });
  return true;
}

export function listFormat(type: NodeType, { ticks = false } = {}): Format {
  function isOn(state: EditorState): boolean {
    if (!around(state, list_item)) return false;
    return hasTickBox(state) ? ticks : !ticks && around(state, bullet_list, ordered_list)?.node.type === type;
  }
  const on: Command = ({ tr: change }, dispatch) => {
    const made = makeList(change, type, ticks ? false : null);
    if (made) dispatch?.(change);
    return made;
  };
  return switching(isOn, on, liftListItem(list_item));
}

function hasTickBox(state: EditorState): boolean {
  return typeof around(state, list_item)?.node.attrs.checked === "boolean";
}

export const nextItem: Command = (state, dispatch) =>
  splitListItem(list_item, { checked: hasTickBox(state) ? false : null })(state, dispatch);

/** Only in an inner list, so that Shift+Tab can still leave the editor. */
export const outdentItem: Command = (state, dispatch) => {
  const item = around(state, list_item);
  if (!item || state.selection.$from.node(item.depth - 2).type !== list_item) return false;
  return liftListItem(list_item)(state, dispatch);
};

export const leaveListAtStart: Command = (state, dispatch) => {
  const item = around(state, list_item);
  const { empty, from } = state.selection;
  return item !== undefined && empty && from === item.position + 2 && liftListItem(list_item)(state, dispatch);
};

export const breakLine: Command = (state, dispatch) => {
  if (state.selection.$from.parent.type !== paragraph) return false;
  dispatch?.(state.tr.replaceSelectionWith(schema.nodes.hard_break.create()).scrollIntoView());
  return true;
};

/** Enter on an empty last line ends a block of code, which a phone has no other key for. */
export const leaveCode: Command = (state, dispatch) => {
  const { empty, $from, from } = state.selection;
  if (!empty || !$from.parent.type.spec.code || from < $from.end()) return false;
  if (!$from.parent.textContent.endsWith("\n")) return false;
  dispatch?.(state.tr.delete(from - 1, from).split(from - 1, 1, [{ type: paragraph }]));
  return true;
};
