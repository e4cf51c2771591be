import type { Node } from "prosemirror-model";
import type { NodeViewConstructor } from "prosemirror-view";

/** A list item, with a real tick box if it has one. */
export const itemView: NodeViewConstructor = (item, view, positionOf) => {
  const dom = document.createElement("li");
  if (item.attrs.checked === null) return { dom, contentDOM: dom };

  const box = Object.assign(document.createElement("input"), { type: "checkbox", contentEditable: "false" });
  const contentDOM = document.createElement("div");
  dom.append(box, contentDOM);
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("change", () => {
    const position = positionOf();
    if (position !== undefined) view.dispatch(view.state.tr.setNodeAttribute(position, "checked", box.checked));
  });

  function update({ type, attrs, firstChild }: Node): boolean {
    if (type !== item.type || attrs.checked === null) return false;
    box.checked = attrs.checked;
    box.setAttribute("aria-label", firstChild?.textContent || "Empty item");
    return true;
  }

  update(item);
  return {
    dom,
    contentDOM,
    update,
    stopEvent: ({ target }) => target === box,
    ignoreMutation: ({ target }) => target === box,
  };
};
