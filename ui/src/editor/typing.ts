import { baseKeymap, chainCommands, newlineInCode, toggleMark } from "prosemirror-commands";
import { history, redo, undo } from "prosemirror-history";
import {
  InputRule,
  inputRules,
  textblockTypeInputRule,
  undoInputRule,
  wrappingInputRule,
} from "prosemirror-inputrules";
import { keymap } from "prosemirror-keymap";
import type { Attrs, MarkType } from "prosemirror-model";
import { sinkListItem } from "prosemirror-schema-list";
import type { Plugin } from "prosemirror-state";
import { breakLine, leaveCode, leaveListAtStart, makeList, nextItem, outdentItem } from "./commands";
import { schema } from "./schema";

const { nodes, marks } = schema;

/** The pattern's first group is the opening sign, and its second the text to mark. */
function markRule(pattern: RegExp, type: MarkType, attrs?: (match: RegExpMatchArray) => Attrs): InputRule {
  return new InputRule(
    pattern,
    (state, match, start, end) => {
      const [, sign = "", text = ""] = match;
      const textStart = start + sign.length;
      if (textStart + text.length > end) return null;
      return state.tr
        .delete(textStart + text.length, end)
        .addMark(textStart, textStart + text.length, type.create(attrs?.(match)))
        .delete(start, textStart)
        .removeStoredMark(type);
    },
    { inCodeMark: false },
  );
}

const checklistRule = new InputRule(/^\[([ x]?)\]\s$/i, (state, [, tick], start, end) => {
  const change = state.tr.delete(start, end);
  return makeList(change, nodes.bullet_list, tick?.toLowerCase() === "x") ? change : null;
});

const rules = [
  textblockTypeInputRule(/^(#{1,6})\s$/, nodes.heading, ([, signs = ""]) => ({ level: signs.length })),
  textblockTypeInputRule(/^```$/, nodes.code_block),
  wrappingInputRule(/^>\s$/, nodes.blockquote),
  wrappingInputRule(/^[-+*]\s$/, nodes.bullet_list),
  wrappingInputRule(
    /^(\d{1,9})\.\s$/,
    nodes.ordered_list,
    ([, order]) => ({ order: Number(order) }),
    ([, order], list) => list.childCount + list.attrs.order === Number(order),
  ),
  checklistRule,
  markRule(/(`)([^`]+)`$/, marks.code),
  markRule(/(?<![\w*`])(\*\*)([^*\s](?:[^*]*[^*\s])?)\*\*$/, marks.strong),
  markRule(/(?<![\w*`/])(\*)([^*\s](?:[^*]*[^*\s])?)\*$/, marks.em),
  markRule(/(?<!\S)(_)([^_\s](?:[^_]*[^_\s])?)_$/, marks.em),
  markRule(/(~~)([^~\s](?:[^~]*[^~\s])?)~~$/, marks.strike),
  markRule(/(?<![!\w])(\[)([^\]]+)\]\(([^()\s]+)\)$/, marks.link, ([, , , href]) => ({ href })),
];

/** Markdown's signs as they are typed, and the usual keys. */
export function typing(actions: { submit: () => void; askForLink: () => void }): Plugin[] {
  const handled = (action: () => void) => (): boolean => {
    action();
    return true;
  };
  return [
    inputRules({ rules }),
    keymap({
      "Mod-Enter": handled(actions.submit),
      "Mod-k": handled(actions.askForLink),
      "Mod-b": toggleMark(marks.strong),
      "Mod-i": toggleMark(marks.em),
      "Mod-e": toggleMark(marks.code),
      "Mod-z": undo,
      "Mod-y": redo,
      "Mod-Shift-z": redo,
      Enter: chainCommands(leaveCode, newlineInCode, nextItem),
      "Shift-Enter": chainCommands(newlineInCode, breakLine),
      Backspace: chainCommands(undoInputRule, leaveListAtStart),
      Tab: sinkListItem(nodes.list_item),
      "Shift-Tab": outdentItem,
    }),
    keymap(baseKeymap),
    history(),
  ];
}
