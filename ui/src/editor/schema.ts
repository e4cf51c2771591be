import { schema as common } from "prosemirror-markdown";
import { type Attrs, type MarkSpec, type NodeSpec, Schema } from "prosemirror-model";

/** Markdown's tight lists, which have no blank lines, become items without paragraphs. */
function isTight(list: HTMLElement): boolean {
  return list.hasAttribute("data-tight") || !list.querySelector(":scope > li > p");
}

function tickOf(item: HTMLElement): Attrs {
  const box = item.querySelector(":scope > [type=checkbox], :scope > p:first-child > [type=checkbox]");
  const copied = item.dataset.checked ? item.dataset.checked === "true" : null;
  return { checked: box ? box.hasAttribute("checked") : copied };
}

const commonNode = (name: string): NodeSpec => ({ ...common.spec.nodes.get(name) });
const commonMark = (name: string): MarkSpec => ({ ...common.spec.marks.get(name) });

export const schema = new Schema({
  nodes: {
    doc: commonNode("doc"),
    paragraph: commonNode("paragraph"),
    blockquote: commonNode("blockquote"),
    horizontal_rule: commonNode("horizontal_rule"),
    heading: { ...commonNode("heading"), content: "text*" },
    code_block: commonNode("code_block"),
    bullet_list: {
      ...commonNode("bullet_list"),
      attrs: { tight: { default: true }, bullet: { default: "-" } },
      parseDOM: [{ tag: "ul", getAttrs: (list) => ({ tight: isTight(list) }) }],
    },
    ordered_list: {
      ...commonNode("ordered_list"),
      attrs: { tight: { default: true }, order: { default: 1 } },
      parseDOM: [
        { tag: "ol", getAttrs: (list) => ({ tight: isTight(list), order: Number(list.getAttribute("start") ?? 1) }) },
      ],
    },
    list_item: {
      content: "paragraph block*",
      defining: true,
      // Null for an item without a tick box.
      attrs: { checked: { default: null } },
      parseDOM: [{ tag: "li", getAttrs: tickOf }],
      toDOM: ({ attrs }) => ["li", { "data-checked": attrs.checked }, 0],
    },
    text: commonNode("text"),
    hard_break: commonNode("hard_break"),
  },
  marks: {
    em: commonMark("em"),
    strong: commonMark("strong"),
    strike: { parseDOM: [{ tag: "del" }, { tag: "s" }], toDOM: () => ["del"] },
    link: commonMark("link"),
    code: commonMark("code"),
  },
});
