import DOMPurify from "dompurify";
import { Marked } from "marked";

const TICKED = "☑ ";
const ALLOWED = {
  ALLOWED_TAGS: "a blockquote br code del em h3 h4 hr li ol p pre span strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "title", "start", "align"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const marked = new Marked({
  breaks: true,
  tokenizer: {
    // Raw HTML is never recognised, so it stays the text that was written.
    html: () => undefined,
    tag: () => undefined,
  },
  renderer: {
    // Loading an image would tell its server that the text was read, and could carry data out in its address.
    image: ({ href, text }) => `<a href="${escaped(href)}">Image: ${escaped(text || href)}</a>`,
    checkbox: ({ checked }) => `<span>${checked ? TICKED : "☐ "}</span>`,
    heading({ tokens, depth }) {
      const tag = depth <= 2 ? "h3" : "h4";
      return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
    },
  },
});

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName !== "A") return;
  if (/^(https?:\/\/|mailto:|\/boards\/)/i.test(node.getAttribute("href") ?? "")) {
    node.setAttribute("target", "_blank");
    node.setAttribute("rel", "noopener noreferrer");
  } else {
    // Agents often link to files by path, which a page cannot open.
    node.removeAttribute("href");
  }
});

/** One string of unchecked HTML for each block, so that streamed text redraws only its last block. */
export function toBlocks(markdown: string): string[] {
  return marked
    .lexer(markdown)
    .map((token) => marked.parser([token]))
    .filter(Boolean);
}

export function sanitize(html: string): DocumentFragment {
  return DOMPurify.sanitize(html, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
}

/** Turns the signs of a checklist, which are the only spans there are, into real tick boxes. */
export function withTickBoxes(block: DocumentFragment): DocumentFragment {
  for (const sign of block.querySelectorAll("span")) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    box.checked = sign.textContent === TICKED;
    const item = sign.closest("li");
    sign.remove();
    const words = [...(item?.childNodes ?? [])].filter(({ nodeName }) => !["UL", "OL"].includes(nodeName));
    box.setAttribute("aria-label", words.map(({ textContent }) => textContent).join(""));
    item?.prepend(box);
  }
  return block;
}

/** Ticks or unticks one box, counted from 0, and leaves every other character as it is. */
export function withTick(markdown: string, index: number, ticked: boolean): string {
  const ticksIn = (text: string): string[] => toBlocks(text).join("").split("<span>").slice(1);
  // Code can look like a box too, so the right one is found by trying.
  for (const match of [...markdown.matchAll(/\[[ xX]\](?=\s)/g)].slice(index)) {
    const changed = `${markdown.slice(0, match.index)}[${ticked ? "x" : " "}]${markdown.slice(match.index + 3)}`;
    if (ticksIn(changed)[index]?.startsWith(TICKED) === ticked) return changed;
  }
  return markdown;
}
